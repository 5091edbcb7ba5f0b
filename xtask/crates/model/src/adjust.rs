//! Applies a palette's `[adjust]` table, which makes colours darker, duller or tinted.
//!
//! The arithmetic is done in Oklch, where lightness, chroma and hue can each change without visibly
//! affecting the other two.

use palette::convert::FromColorUnclamped;
use palette::{Mix, Oklab, Oklch};

use super::color::Rgb;
use super::gamut::{self, oklab};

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
        let mut polar: Oklch<f64> = Oklch::from_color_unclamped(oklab(color.0));
        polar.l = (s_curve(polar.l.clamp(0.0, 1.0), self.contrast) * self.lightness).min(1.0);
        polar.chroma *= self.chroma;
        polar.hue += self.hue;
        let mut adjusted: Oklab<f64> = Oklab::from_color_unclamped(polar);
        if let Some((other, amount)) = self.mix {
            adjusted = adjusted.mix(oklab(other.0), amount);
        }
        Rgb(gamut::levels(adjusted))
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
        let polar = |color: Rgb| Oklch::<f64>::from_color_unclamped(oklab(color.0));
        let color = Rgb::from_hex(0x318E52);
        let (before, after) = (polar(color), polar(Adjust { chroma: 9.0, ..NONE }.apply(color)));
        assert!((before.l - after.l).abs() < 0.005 && after.chroma > before.chroma);
        assert!((before.hue - after.hue).into_degrees().abs() < 1.0);
    }
}
