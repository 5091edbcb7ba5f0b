//! Draws what surrounds the pictures on a sheet: its background, chequers and labels.

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::iso_8859_1::FONT_6X10;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, Text};

use super::canvas::Canvas;

pub(super) const PAPER: Rgb888 = Rgb888::new(0x1E, 0x1E, 0x24);
pub(super) const HEADING: Rgb888 = Rgb888::WHITE;
pub(super) const CAPTION: Rgb888 = Rgb888::new(0xB8, 0xB8, 0xC0);
/// The chequered background of sprites. It is mid grey, so that both dark and light inks show.
pub(super) const CHECKS: [Rgb888; 2] =
    [Rgb888::new(0x60, 0x60, 0x68), Rgb888::new(0x6C, 0x6C, 0x74)];

/// The height of a line of text.
pub(super) const LINE: u32 = 11;
const LONGEST_LABEL: usize = 64;

pub(super) fn draw_checks(area: Rectangle, side: i32, canvas: &mut Canvas) {
    let check = |at: Point| CHECKS[((at.x / side + at.y / side) % 2) as usize];
    let Ok(()) = canvas.fill_contiguous(&area, area.points().map(|at| check(at - area.top_left)));
}

pub(super) fn draw_text(text: &str, color: Rgb888, corner: Point, canvas: &mut Canvas) {
    let style = MonoTextStyle::new(&FONT_6X10, color);
    let Ok(_) = Text::with_baseline(text, corner, style, Baseline::Top).draw(canvas);
}

/// Makes text fit to be a label. The font has only Latin-1, so other scripts are transliterated.
pub(super) fn label(text: &str) -> String {
    let is_latin = text.chars().all(|character| u32::from(character) < 0x100);
    let text = if is_latin { text.to_owned() } else { deunicode::deunicode(text) };
    text.chars().filter(|character| !character.is_control()).take(LONGEST_LABEL).collect()
}

pub(super) fn text_width(text: &str) -> u32 {
    text.chars().count() as u32 * FONT_6X10.character_size.width
}
