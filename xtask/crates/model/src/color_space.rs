//! Converts colours from the colour spaces of CSS Color 4 to 8-bit sRGB.
//!
//! The `color` crate parses and converts them, with libm. A colour outside sRGB then gives up
//! chroma.

use std::ops::RangeInclusive;

use ::color::{AlphaColor, ColorSpaceTag, DynamicColor, Flags, Oklab, Srgb};

use super::gamut;

/// The distance in Oklab within which a colour outside sRGB is only clipped. Rounding its digits
/// can put a colour that far out, and near pure blue, giving up chroma would move it a long way.
const ROUNDING_ERROR: f32 = 0.002;
/// More Oklab chroma than any colour of sRGB has.
const MAX_CHROMA: f64 = 0.5;

type Bounds = RangeInclusive<f64>;

const UNIT: Bounds = 0.0..=1.0;
const PERCENT: Bounds = 0.0..=100.0;
const ANY: Bounds = -1000.0..=1000.0;
const CHROMA: Bounds = 0.0..=1000.0;
/// White is above 1 in some components of XYZ.
const XYZ: Bounds = 0.0..=1.1;

/// A colour space, with its components in the units that design tokens give them in.
pub struct ColorSpace {
    pub name: &'static str,
    tag: ColorSpaceTag,
    pub bounds: [Bounds; 3],
}

impl ColorSpace {
    pub const SRGB: Self = Self::new("srgb", ColorSpaceTag::Srgb, [UNIT; 3]);
    pub const HWB: Self = Self::new("hwb", ColorSpaceTag::Hwb, [ANY, PERCENT, PERCENT]);
    /// CIELAB with a D50 white, as in CSS and in Adobe's programs.
    pub const LAB: Self = Self::new("lab", ColorSpaceTag::Lab, [PERCENT, ANY, ANY]);

    pub const ALL: &[Self] = &[
        Self::SRGB,
        Self::new("srgb-linear", ColorSpaceTag::LinearSrgb, [UNIT; 3]),
        Self::new("hsl", ColorSpaceTag::Hsl, [ANY, PERCENT, PERCENT]),
        Self::HWB,
        Self::LAB,
        Self::new("lch", ColorSpaceTag::Lch, [PERCENT, CHROMA, ANY]),
        Self::new("oklab", ColorSpaceTag::Oklab, [UNIT, ANY, ANY]),
        Self::new("oklch", ColorSpaceTag::Oklch, [UNIT, CHROMA, ANY]),
        Self::new("display-p3", ColorSpaceTag::DisplayP3, [UNIT; 3]),
        Self::new("a98-rgb", ColorSpaceTag::A98Rgb, [UNIT; 3]),
        Self::new("prophoto-rgb", ColorSpaceTag::ProphotoRgb, [UNIT; 3]),
        Self::new("rec2020", ColorSpaceTag::Rec2020, [UNIT; 3]),
        Self::new("xyz-d65", ColorSpaceTag::XyzD65, [XYZ; 3]),
        Self::new("xyz-d50", ColorSpaceTag::XyzD50, [XYZ; 3]),
    ];

    const fn new(name: &'static str, tag: ColorSpaceTag, bounds: [Bounds; 3]) -> Self {
        Self { name, tag, bounds }
    }

    /// Converts a colour to sRGB levels. The error is the index of a component that is out of
    /// bounds, by more than an exporter's rounding would explain.
    pub fn to_srgb(&self, components: [f64; 3]) -> Result<[u8; 3], usize> {
        const SLACK: f64 = 0.001;
        for (index, (component, bounds)) in components.iter().zip(&self.bounds).enumerate() {
            if !(bounds.start() - SLACK..=bounds.end() + SLACK).contains(component) {
                return Err(index);
            }
        }
        let [first, second, third] = components.map(|component| component as f32);
        let components = [first, second, third, 1.0];
        Ok(levels(DynamicColor { cs: self.tag, flags: Flags::default(), components }))
    }
}

/// Parses a CSS colour: a name, hex digits or a function of numbers. Returns its sRGB levels and
/// its alpha.
pub fn parse_css(text: &str) -> Option<[u8; 4]> {
    // CSS allows any white space around a comma, and the parser does not.
    let parts: Vec<&str> = text.split(',').map(str::trim).collect();
    let color = ::color::parse_color(&parts.join(",")).ok()?;
    let is_finite = color.convert(ColorSpaceTag::Oklab).components.iter().all(|it| it.is_finite());
    is_finite.then(|| {
        let [red, green, blue] = levels(color);
        [red, green, blue, (color.components[3] * 255.0).round() as u8]
    })
}

fn levels(color: DynamicColor) -> [u8; 3] {
    let exact: AlphaColor<Oklab> = color.to_alpha_color();
    let clipped: AlphaColor<Srgb> = color.convert(ColorSpaceTag::Srgb).clip().to_alpha_color();
    if clipped.convert::<Oklab>().discard_alpha().difference(exact.discard_alpha()) < ROUNDING_ERROR
    {
        let rounded = clipped.to_rgba8();
        return [rounded.r, rounded.g, rounded.b];
    }
    let [lightness, a, b, _] = exact.components.map(f64::from);
    let part = (MAX_CHROMA / libm::hypot(a, b)).min(1.0);
    gamut::levels(palette::Oklab::new(lightness.clamp(0.0, 1.0), a * part, b * part))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hex(text: &str) -> u32 {
        u32::from_be_bytes(parse_css(text).expect(text))
    }

    #[test]
    fn each_function_gives_the_same_colour() {
        for text in [
            "rebeccapurple",
            "rgb(102, 51, 153)",
            "rgb(40% 20% 60%)",
            "hsl(270 , 50% , 40%)",
            "HSL(0.75turn 50 40)",
            "hwb(270 20% 40%)",
            "lab(32.39 38.42 -47.69)",
            "oklab(0.4403 0.0882 -0.1339)",
            "oklch(44.03% 0.1603 303.37)",
            "color(display-p3 0.3737 0.2103 0.5791)",
        ] {
            assert_eq!(hex(text), 0x6633_99FF, "{text}");
        }
    }

    #[test]
    fn rounded_digits_of_a_corner_of_srgb_give_that_corner() {
        assert_eq!(hex("oklch(45.2% 0.3132 264.05)"), 0x0000_FFFF);
        assert_eq!(hex("oklch(62.8% 0.2577 29.23)"), 0xFF00_00FF);
    }

    #[test]
    fn a_colour_beyond_srgb_keeps_its_lightness_and_hue() {
        for chroma in ["0.3", "1e9"] {
            let [r, g, b, _] = parse_css(&format!("oklch(0.7 {chroma} 180)")).unwrap();
            let mapped = gamut::oklab([r, g, b]);
            assert!((mapped.l - 0.7).abs() < 0.003 && mapped.a < -0.12 && mapped.b.abs() < 0.003);
        }
        assert_eq!(hex("oklch(100% 0.2 0)"), 0xFFFF_FFFF);
        assert_eq!(hex("color(xyz 3 3 3)"), 0xFFFF_FFFF);
    }
}
