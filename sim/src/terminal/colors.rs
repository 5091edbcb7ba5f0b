//! Decides which colours and characters the terminal can show, and converts a frame to fit.

use std::collections::HashMap;
use std::io;

use anstyle::{Ansi256Color, RgbColor};
use assets::board::PieceSet;
use assets::{Role, Theme};
use embedded_graphics::pixelcolor::{Rgb888, RgbColor as _};
use palette::{IntoColor, Oklab, Srgb};
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};
use termprofile::{DetectorSettings, TermProfile};

/// How many times as much a change of hue counts as one of lightness or chroma.
const HUE_WEIGHT: f32 = 2.0;

pub enum Colors {
    /// No colour. Sixteen colours count as none: users redefine them, and they merge a theme's
    /// squares.
    None,
    /// 256 colours, with a cache of the nearest index for each RGB colour, since searching is slow.
    Ansi256(HashMap<RgbColor, u8>),
    Rgb,
}

impl Colors {
    pub fn detect() -> Self {
        if anstyle_query::no_color() {
            return Self::None;
        }
        let is_modern_windows = anstyle_query::windows::enable_ansi_colors() == Some(true);
        if is_modern_windows || anstyle_query::truecolor() {
            return Self::Rgb;
        }
        // Asking tmux would start a process.
        match TermProfile::detect(&io::stdout(), DetectorSettings::new().enable_tmux_info(false)) {
            TermProfile::TrueColor => Self::Rgb,
            TermProfile::Ansi256 => Self::Ansi256(HashMap::new()),
            TermProfile::Ansi16 | TermProfile::NoColor | TermProfile::NoTty => Self::None,
        }
    }

    pub fn can_show_a_theme(&self) -> bool {
        !matches!(self, Self::None)
    }

    pub fn reduce(&mut self, buffer: &mut Buffer) {
        let Self::Ansi256(found) = self else { return };
        for color in buffer.content.iter_mut().flat_map(|cell| [&mut cell.fg, &mut cell.bg]) {
            if let Color::Rgb(r, g, b) = *color {
                let exact = RgbColor(r, g, b);
                let nearest = || nearest_of_256(exact);
                *color = Color::Indexed(*found.entry(exact).or_insert_with(nearest));
            }
        }
    }
}

/// Finds the terminal's colour that looks most like `exact`. The first sixteen are left out, since
/// users redefine them.
///
/// The table is coarse, and its nearest colour in RGB often has another hue: a brown comes out pink.
/// So distance is measured in Oklab, and a colour gets lighter or darker before it changes tint.
fn nearest_of_256(exact: RgbColor) -> u8 {
    let wanted = oklab(exact);
    let distance = |index: u8| {
        let shown = oklab(anstyle_lossy::xterm_to_rgb(Ansi256Color(index), Default::default()));
        let chroma = (wanted.a.hypot(wanted.b) - shown.a.hypot(shown.b)).powi(2);
        let hue = (wanted.a - shown.a).powi(2) + (wanted.b - shown.b).powi(2) - chroma;
        (wanted.l - shown.l).powi(2) + chroma + HUE_WEIGHT.powi(2) * hue
    };
    (16..=u8::MAX).min_by(|a, b| distance(*a).total_cmp(&distance(*b))).unwrap_or_default()
}

fn oklab(RgbColor(r, g, b): RgbColor) -> Oklab {
    Srgb::new(r, g, b).into_linear::<f32>().into_color()
}

/// How to draw: in which theme, and with which characters.
#[derive(Clone, Copy)]
pub struct Look {
    /// `None` under `NO_COLOR`, and in a terminal with too few colours.
    pub theme: Option<Theme>,
    pub pieces: PieceSet,
    pub is_ascii: bool,
}

impl Look {
    pub fn can_draw_sprites(self) -> bool {
        self.theme.is_some() && !self.is_ascii
    }

    /// Returns the style for something that is selected or must not be missed.
    pub fn highlight(self) -> Style {
        self.style(Role::ButtonText, Role::Button).bold()
    }

    pub fn style(self, ink: Role, paper: Role) -> Style {
        let style =
            |theme: Theme| Style::new().fg(color(theme.color(ink))).bg(color(theme.color(paper)));
        self.theme.map_or(Style::new(), style)
    }
}

pub fn color(color: assets::Color) -> Color {
    let full = Rgb888::from(color);
    Color::Rgb(full.r(), full.g(), full.b())
}
