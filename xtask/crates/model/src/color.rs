//! Defines 8-bit sRGB colours, and converts them to and from text and RGB565.

use std::fmt;

use embedded_graphics::pixelcolor::{Gray8, GrayColor, Rgb888, RgbColor};

use super::color_space;

/// An 8-bit sRGB colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rgb(pub [u8; 3]);

/// 8-bit sRGB and straight alpha. It is a plain array, so that decoders can write into a buffer
/// of them.
pub type Rgba = [u8; 4];

pub const TRANSPARENT: Rgba = [0; 4];

impl Rgb {
    /// Reads `#RRGGBB`, `#RGB`, `RRGGBB` or `0xRRGGBB`, or an opaque colour in one of CSS's
    /// functions, such as `oklch()`. Letter case does not matter.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        if text.ends_with(')') {
            return Self::if_opaque(color_space::parse_css(text)?);
        }
        let prefixed = ["#", "0x", "0X"].iter().find_map(|prefix| text.strip_prefix(prefix));
        let mut digits: Vec<u8> = Vec::new();
        for digit in prefixed.unwrap_or(text).chars() {
            digits.push(digit.to_digit(16)? as u8);
        }
        match digits[..] {
            [r, g, b] if text.starts_with('#') => Some(Self([r * 17, g * 17, b * 17])),
            [a, b, c, d, e, f] => Some(Self([a << 4 | b, c << 4 | d, e << 4 | f])),
            _ => None,
        }
    }

    /// Makes a colour from a number written as `0xRRGGBB`.
    pub const fn from_hex(hex: u32) -> Self {
        let [_, r, g, b] = hex.to_be_bytes();
        Self([r, g, b])
    }

    /// Returns the grey level that embedded-graphics converts this colour to.
    pub fn luma(self) -> u8 {
        Gray8::from(Rgb888::from(self)).luma()
    }

    /// Measures how far the colour is from grey, as the gap between its highest and lowest channel.
    pub fn chroma(self) -> u8 {
        let [r, g, b] = self.0;
        r.max(g).max(b) - r.min(g).min(b)
    }

    /// Returns the largest difference between the two colours in any one channel.
    pub fn widest_difference(self, other: Self) -> u8 {
        let [r, g, b] = std::array::from_fn(|channel| self.0[channel].abs_diff(other.0[channel]));
        r.max(g).max(b)
    }

    pub fn without_alpha([r, g, b, _]: Rgba) -> Self {
        Self([r, g, b])
    }

    /// Returns a pixel's colour, or `None` if the pixel is fully transparent.
    pub fn if_drawn([r, g, b, alpha]: Rgba) -> Option<Self> {
        (alpha != 0).then_some(Self([r, g, b]))
    }

    /// Returns a colour without its alpha, or `None` if it is at all translucent.
    pub fn if_opaque([r, g, b, alpha]: Rgba) -> Option<Self> {
        (alpha == u8::MAX).then_some(Self([r, g, b]))
    }

    pub fn opaque(self) -> Rgba {
        self.with_alpha(u8::MAX)
    }

    pub fn with_alpha(self, alpha: u8) -> Rgba {
        let [r, g, b] = self.0;
        [r, g, b, alpha]
    }

    pub fn to_rgb565(self) -> u16 {
        let [r, g, b] = self.0.map(u16::from);
        rescale(r, 255, 31) << 11 | rescale(g, 255, 63) << 5 | rescale(b, 255, 31)
    }

    pub fn from_rgb565(packed: u16) -> Self {
        let red = rescale(packed >> 11, 31, 255);
        let green = rescale(packed >> 5 & 63, 63, 255);
        let blue = rescale(packed & 31, 31, 255);
        Self([red as u8, green as u8, blue as u8])
    }

    /// Returns the Euclidean distance in 8-bit RGB.
    pub fn distance(self, other: Self) -> f64 {
        let square = |i: usize| u32::from(self.0[i].abs_diff(other.0[i])).pow(2);
        f64::from(square(0) + square(1) + square(2)).sqrt()
    }
}

/// Moves `value` from the range `0..=from` to `0..=to`, rounding to nearest.
pub(crate) fn rescale(value: u16, from: u16, to: u16) -> u16 {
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

#[cfg(test)]
mod tests {
    use embedded_graphics::pixelcolor::raw::RawU16;
    use embedded_graphics::pixelcolor::{IntoStorage, Rgb565};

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
    fn css_functions_are_colours_unless_they_are_translucent() {
        assert_eq!(Rgb::parse("RGB(17 170 255 / 100%)"), Some(Rgb([0x11, 0xAA, 0xFF])));
        for text in ["rgb(17 170 255 / 99%)", "rgb(1 2)", "red", "red)", "oklch(1e99 1e99 1e99)"] {
            assert_eq!(Rgb::parse(text), None, "{text}");
        }
    }

    #[test]
    fn near_misses_are_not_colours() {
        for text in ["", "#", "1af", "0x1af", "#12345", "#11223344", "+12345", "#ééé"] {
            assert_eq!(Rgb::parse(text), None, "{text}");
        }
    }
}
