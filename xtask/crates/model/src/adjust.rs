//! Applies a palette's `[adjust]` table, which makes colours darker, duller or tinted.
//!
//! The arithmetic is done in Oklch, where lightness, chroma and hue can each change without visibly
//! affecting the other two.

use palette::convert::FromColorUnclamped;
use palette::{Clamp, LinSrgb, Mix, Oklab, Oklch, Srgb};

use super::color::Rgb;

/// How far outside sRGB a channel may be and still count as inside. It is far less than an 8-bit
/// level, and far more than the rounding error of converting to Oklab and back.
const TOLERANCE: f64 = 1e-5;

/// One `[adjust]` table. The steps are applied in the order of the fields.
#[derive(Clone, Copy, PartialEq)]
pub struct Adjust {
    /// The slope of an S-curve that is applied to lightness. 1 changes nothing.
    pub contrast: f64,
    /// Multiplies the lightness.
    pub lightness: f64,
    /// Multiplies the chroma.
    pub chroma: f64,
    /// Rotates the hue, in degrees.
    pub hue: f64,
    /// A colour to blend with, and its share of the blend, from 0 to 1.
    pub mix: Option<(Rgb, f64)>,
}

impl Adjust {
    pub fn apply(&self, color: Rgb) -> Rgb {
        let mut polar: Oklch<f64> = Oklch::from_color_unclamped(oklab(color));
        polar.l = (s_curve(polar.l.clamp(0.0, 1.0), self.contrast) * self.lightness).min(1.0);
        polar.chroma *= self.chroma;
        polar.hue += self.hue;
        let mut adjusted: Oklab<f64> = Oklab::from_color_unclamped(polar);
        if let Some((other, amount)) = self.mix {
            adjusted = adjusted.mix(oklab(other), amount);
        }
        // Round in floating point. The library's direct conversion to 8 bits uses a lookup table,
        // which is sometimes one level off.
        let exact: Srgb<f64> = Srgb::from_linear(within_srgb(adjusted).clamp());
        Rgb(exact.into_format::<u8>().into())
    }
}

/// Applies each adjustment in turn.
pub fn apply_all(adjustments: &[Adjust], color: Rgb) -> Rgb {
    adjustments.iter().fold(color, |color, adjust| adjust.apply(color))
}

/// Maps lightness through an S-curve that has this slope at 0.5. A straight line would clip every
/// light colour to the same white.
fn s_curve(lightness: f64, slope: f64) -> f64 {
    let [light, dark] = [lightness, 1.0 - lightness].map(|part| libm::pow(part, slope));
    light / (light + dark)
}

fn oklab(color: Rgb) -> Oklab<f64> {
    Oklab::from_color_unclamped(Srgb::<u8>::from(color.0).into_linear::<f64>())
}

/// Brings a colour into the sRGB gamut, keeping its lightness and hue. It bisects for the highest
/// chroma that fits.
fn within_srgb(color: Oklab<f64>) -> LinSrgb<f64> {
    let with_chroma = |part: f64| -> LinSrgb<f64> {
        LinSrgb::from_color_unclamped(Oklab::new(color.l, color.a * part, color.b * part))
    };
    let fits = |part: f64| {
        let channels: [f64; 3] = with_chroma(part).into();
        channels.iter().all(|channel| (-TOLERANCE..=1.0 + TOLERANCE).contains(channel))
    };
    if fits(1.0) {
        return with_chroma(1.0);
    }
    let (mut fitting, mut too_much): (f64, f64) = (0.0, 1.0);
    while too_much - fitting > TOLERANCE {
        let middle = fitting.midpoint(too_much);
        if fits(middle) {
            fitting = middle;
        } else {
            too_much = middle;
        }
    }
    with_chroma(fitting)
}

#[cfg(test)]
mod tests {
    use super::*;

    const NONE: Adjust = Adjust { contrast: 1.0, lightness: 1.0, chroma: 1.0, hue: 0.0, mix: None };

    #[test]
    fn no_adjustment_changes_no_colour() {
        for packed in (0..=u16::MAX).step_by(7).chain([0x001F, 0x07E0, 0xF800, 0xFFFF]) {
            let color = Rgb::from_rgb565(packed);
            assert_eq!(NONE.apply(color), color);
            assert_eq!(Adjust { hue: 360.0, ..NONE }.apply(color), color);
        }
    }

    /// A grey's Oklab lightness is the cube root of its light, so half of white is an eighth.
    #[test]
    fn greys_follow_the_cube_law() {
        let white = Rgb([255; 3]);
        assert_eq!(Adjust { lightness: 0.5, ..NONE }.apply(white), Rgb([99; 3]));
        assert_eq!(Adjust { mix: Some((Rgb([0; 3]), 0.5)), ..NONE }.apply(white), Rgb([99; 3]));
        assert_eq!(Adjust { contrast: 0.0, ..NONE }.apply(white), Rgb([99; 3]));
    }

    #[test]
    fn a_colour_beyond_srgb_keeps_its_lightness_and_hue() {
        let polar = |color| Oklch::<f64>::from_color_unclamped(oklab(color));
        let color = Rgb::from_hex(0x318E52);
        let (before, after) = (polar(color), polar(Adjust { chroma: 9.0, ..NONE }.apply(color)));
        assert!((before.l - after.l).abs() < 0.005 && after.chroma > before.chroma);
        assert!((before.hue - after.hue).into_degrees().abs() < 1.0);
    }
}
