//! A display in, and its colours as embedded-graphics spells them out.

use gridsprite_model::color::Rgb;
use gridsprite_model::depth::Depth;
use gridsprite_model::display::{Channels, Display};

/// embedded-graphics has no RGB332 type; drivers for such panels take RGB565 and drop bits.
/// Drivers for e-paper each have a type of their own, which they convert from RGB888.
pub(super) fn color_type(display: Display) -> &'static str {
    match display.channels {
        Channels::Rgb { .. } => "Rgb565",
        Channels::True | Channels::Pigments(_) => "Rgb888",
        Channels::Gray(Depth::One) => "BinaryColor",
        Channels::Gray(Depth::Two) => "Gray2",
        Channels::Gray(Depth::Four) => "Gray4",
        Channels::Gray(Depth::Eight) => "Gray8",
    }
}

pub(super) fn color_bytes(display: Display) -> usize {
    match display.channels {
        Channels::Rgb { .. } => 2,
        Channels::True | Channels::Pigments(_) => 4,
        Channels::Gray(_) => 1,
    }
}

/// The expression for a colour that `display` shows as `shown`.
pub(super) fn color(display: Display, shown: Rgb) -> String {
    match (display.channels, display.code(shown)) {
        (Channels::Rgb { .. }, _) => format!("rgb565(0x{:04X})", shown.to_rgb565()),
        (Channels::True | Channels::Pigments(_), _) => {
            let Rgb([red, green, blue]) = display.nominal(shown);
            format!("Color::new({red}, {green}, {blue})")
        }
        (Channels::Gray(Depth::One), 0) => "Color::Off".to_owned(),
        (Channels::Gray(Depth::One), _) => "Color::On".to_owned(),
        (Channels::Gray(_), level) => format!("Color::new({level})"),
    }
}
