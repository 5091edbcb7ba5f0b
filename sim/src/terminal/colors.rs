//! Decides which colours and characters the terminal can show, and converts a frame to fit.

use std::collections::HashMap;
use std::io;

use anstyle::RgbColor;
use assets::{Role, Theme};
use embedded_graphics::pixelcolor::{Rgb888, RgbColor as _};
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};
use termprofile::{DetectorSettings, TermProfile};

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
                let nearest = || anstyle_lossy::rgb_to_xterm(exact).index();
                *color = Color::Indexed(*found.entry(exact).or_insert_with(nearest));
            }
        }
    }
}

/// How to draw: in which theme, and with which characters.
#[derive(Clone, Copy)]
pub struct Look {
    /// `None` under `NO_COLOR`, and in a terminal with too few colours.
    pub theme: Option<Theme>,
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
