//! Colours as people type them, and as a display shows them.

use std::fmt;

use embedded_graphics::pixelcolor::{BinaryColor, Gray2, Gray4, IntoStorage, Rgb888, RgbColor};

/// An 8-bit sRGB colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Rgb(pub [u8; 3]);

impl Rgb {
    /// Reads `#RRGGBB`, `#RGB`, `RRGGBB` or `0xRRGGBB`, in any letter case.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let prefixed = ["#", "0x", "0X"].iter().find_map(|p| text.strip_prefix(p));
        let digits: Vec<u8> = (prefixed.unwrap_or(text).chars())
            .map(|digit| Some(digit.to_digit(16)? as u8))
            .collect::<Option<_>>()?;
        match digits[..] {
            [r, g, b] if text.starts_with('#') => Some(Self([r * 17, g * 17, b * 17])),
            [a, b, c, d, e, f] => Some(Self([a << 4 | b, c << 4 | d, e << 4 | f])),
            _ => None,
        }
    }

    pub fn to_rgb565(self) -> u16 {
        let [r, g, b] = self.0.map(u16::from);
        rescale(r, 255, 31) << 11 | rescale(g, 255, 63) << 5 | rescale(b, 255, 31)
    }

    pub fn from_rgb565(packed: u16) -> Self {
        Self::expand([(packed >> 11, 31), (packed >> 5 & 63, 63), (packed & 31, 31)])
    }

    /// Stretches each `(value, maximum)` channel to 8 bits.
    fn expand(channels: [(u16, u16); 3]) -> Self {
        Self(channels.map(|(value, max)| rescale(value, max, 255) as u8))
    }

    /// Euclidean distance in 8-bit RGB.
    pub fn distance(self, other: Self) -> f64 {
        let square = |i: usize| u32::from(self.0[i].abs_diff(other.0[i])).pow(2);
        f64::from(square(0) + square(1) + square(2)).sqrt()
    }
}

/// Moves `value` from the range `0..=from` to `0..=to`, rounding to nearest.
fn rescale(value: u16, from: u16, to: u16) -> u16 {
    (value * to + from / 2) / from
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, g, b] = self.0;
        write!(f, "#{r:02X}{g:02X}{b:02X}")
    }
}

impl From<Rgb> for Rgb888 {
    fn from(Rgb([r, g, b]): Rgb) -> Self {
        Self::new(r, g, b)
    }
}

impl From<Rgb888> for Rgb {
    fn from(color: Rgb888) -> Self {
        Self([color.r(), color.g(), color.b()])
    }
}

/// The kind of panel, which decides what is left of a colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Display {
    #[default]
    Rgb565,
    Rgb332,
    Gray4,
    Gray2,
    Mono,
}

impl Display {
    pub const NAMES: [(&str, Self); 5] = [
        ("rgb565", Self::Rgb565),
        ("rgb332", Self::Rgb332),
        ("gray4", Self::Gray4),
        ("gray2", Self::Gray2),
        ("mono", Self::Mono),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// The bits in a pixel.
    pub fn bits(self) -> u8 {
        [16, 8, 4, 2, 1][self as usize]
    }

    /// The colour packed for this display.
    pub fn level(self, color: Rgb) -> u16 {
        let (packed, full) = (color.to_rgb565(), Rgb888::from(color));
        match self {
            Self::Rgb565 => packed,
            Self::Rgb332 => packed >> 13 << 5 | (packed >> 8 & 7) << 2 | packed >> 3 & 3,
            Self::Gray4 => Gray4::from(full).into_storage().into(),
            Self::Gray2 => Gray2::from(full).into_storage().into(),
            Self::Mono => BinaryColor::from(full).into_storage().into(),
        }
    }

    /// The colour packed for this display, then unpacked.
    pub fn show(self, color: Rgb) -> Rgb {
        let level = self.level(color);
        match self {
            Self::Rgb565 => Rgb::from_rgb565(level),
            Self::Rgb332 => Rgb::expand([(level >> 5, 7), (level >> 2 & 7, 7), (level & 3, 3)]),
            Self::Gray4 | Self::Gray2 | Self::Mono => {
                Rgb::expand([(level, (1 << self.bits()) - 1); 3])
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use embedded_graphics::pixelcolor::{Rgb565, raw::RawU16};

    use super::*;

    #[test]
    fn every_rgb565_value_round_trips_and_agrees_with_embedded_graphics() {
        for packed in 0..=u16::MAX {
            let unpacked = Rgb::from_rgb565(packed);
            assert_eq!(unpacked.to_rgb565(), packed);
            let theirs = Rgb888::from(Rgb565::from(RawU16::new(packed)));
            assert_eq!(unpacked, theirs.into());
        }
    }

    #[test]
    fn packing_agrees_with_embedded_graphics_at_every_channel_level() {
        for level in 0..=255 {
            let color = Rgb([level; 3]);
            let theirs = Rgb565::from(Rgb888::from(color));
            assert_eq!(color.to_rgb565(), theirs.into_storage());
        }
    }

    #[test]
    fn every_spelling_gives_the_same_colour() {
        for text in ["#11AAFF", "#1af", "11aaFF", "0x11AAFF", "0X11aaff", " #1AF "] {
            assert_eq!(Rgb::parse(text), Some(Rgb([0x11, 0xAA, 0xFF])), "{text}");
        }
    }

    #[test]
    fn near_misses_are_not_colours() {
        for text in ["", "#", "1af", "0x1af", "#12345", "#11223344", "+12345", "#ééé"] {
            assert_eq!(Rgb::parse(text), None, "{text}");
        }
    }

    #[test]
    fn what_a_display_shows_survives_being_stored_as_rgb565() {
        for packed in (0..=u16::MAX).step_by(7) {
            let color = Rgb::from_rgb565(packed);
            let stored = |display: Display| Rgb::from_rgb565(display.show(color).to_rgb565());
            for (_, display) in Display::NAMES {
                assert_eq!(display.level(stored(display)), display.level(color));
            }
            let runtime = Gray4::from(Rgb565::from(Rgb888::from(stored(Display::Gray4))));
            assert_eq!(Rgb::from(Rgb888::from(runtime)), Display::Gray4.show(color));
        }
    }

    #[test]
    fn each_display_keeps_what_it_can() {
        let orange = Rgb([0xFF, 0x9F, 0x1C]);
        let shown = Display::NAMES.map(|(_, display)| display.show(orange).to_string());
        assert_eq!(shown, ["#FF9E19", "#FF9200", "#AAAAAA", "#AAAAAA", "#FFFFFF"]);
        for (name, display) in Display::NAMES {
            assert_eq!(display.name(), name);
        }
    }
}
