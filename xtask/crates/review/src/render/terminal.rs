//! Draws a picture in a terminal with half blocks, so each character is two pixels high.

use std::fmt::Write;

use annotate_snippets::renderer::{Color, RgbColor, Style};
use anstyle_lossy::palette::Palette;
use embedded_graphics::prelude::*;
use gridsprite_model::color::Rgb;
use gridsprite_model::display::Display;

use super::canvas::{Canvas, TooLarge};

/// The colours that a terminal has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TerminalColors {
    None,
    Ansi16,
    Ansi256,
    Rgb,
}

impl TerminalColors {
    /// Returns the nearest colour that the terminal has, if it has any.
    pub fn nearest(self, Rgb([r, g, b]): Rgb) -> Option<Color> {
        let exact = RgbColor(r, g, b);
        match self {
            Self::None => None,
            Self::Ansi16 => Some(anstyle_lossy::rgb_to_ansi(exact, Palette::default()).into()),
            Self::Ansi256 => Some(anstyle_lossy::rgb_to_xterm(exact).into()),
            Self::Rgb => Some(exact.into()),
        }
    }

    /// Draws a canvas as lines of half blocks, one character to a pixel's width.
    pub fn half_blocks(self, canvas: &Canvas) -> Result<String, TooLarge> {
        let Size { width, height } = canvas.size();
        TooLarge::check_room(canvas.size(), 8)?;
        let mut text = String::new();
        for y in (0..height).step_by(2) {
            let mut pen = (None, None);
            for x in 0..width {
                let (block, wanted) = self.cell(canvas.get(x, y), canvas.get(x, y + 1));
                if pen != wanted {
                    pen = wanted;
                    self.set_pen(&mut text, wanted);
                }
                text.push(block);
            }
            if pen != (None, None) {
                self.set_pen(&mut text, (None, None));
            }
            text.push('\n');
        }
        Ok(text)
    }

    /// Returns the character for two pixels, with its foreground and background colours.
    fn cell(self, top: Option<Rgb>, bottom: Option<Rgb>) -> (char, (Option<Rgb>, Option<Rgb>)) {
        if self == Self::None {
            let is_lit = |pixel: Option<Rgb>| {
                pixel.is_some_and(|color| Display::MONO.show(color) != Rgb([0; 3]))
            };
            let block = match (is_lit(top), is_lit(bottom)) {
                (false, false) => ' ',
                (false, true) => '▄',
                (true, false) => '▀',
                (true, true) => '█',
            };
            return (block, (None, None));
        }
        match (top, bottom) {
            (None, None) => (' ', (None, None)),
            (None, _) => ('▄', (bottom, None)),
            _ => ('▀', (top, bottom)),
        }
    }

    fn set_pen(self, text: &mut String, (foreground, background): (Option<Rgb>, Option<Rgb>)) {
        let nearest = |color: Option<Rgb>| self.nearest(color?);
        let style = Style::new().fg_color(nearest(foreground)).bg_color(nearest(background));
        let _ = write!(text, "\x1B[0m{style}");
    }
}
