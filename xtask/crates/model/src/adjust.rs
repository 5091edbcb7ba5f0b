//! A colour in, and the same made darker, duller or tinted out, as a palette's `[adjust]` asks.

use palette::convert::FromColorUnclamped;
use palette::{Clamp, LinSrgb, Mix, Oklab, Oklch, Srgb};

use super::color::Rgb;

/// Far less than a level of 8-bit sRGB, and far more than the error of a way there and back.
const TOLERANCE: f64 = 1e-5;

/// Its steps are taken in this order, in Oklch.
#[derive(Clone, Copy, PartialEq)]
pub struct Adjust {
    pub contrast: f64,
    pub lightness: f64,
    pub chroma: f64,
    /// In degrees.
    pub hue: f64,
    /// A colour to move straight toward, and the part of the way to go.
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
        // The direct way to 8 bits is a table, which is now and then a level off.
        let exact: Srgb<f64> = Srgb::from_linear(within_srgb(adjusted).clamp());
        Rgb(exact.into_format::<u8>().into())
    }
}

/// What becomes of a colour that passes through each of these.
pub fn apply_all(adjustments: &[Adjust], color: Rgb) -> Rgb {
    adjustments.iter().fold(color, |color, adjust| adjust.apply(color))
}

/// Has this slope at 0.5. A straight line would turn every light colour into the same white.
fn s_curve(lightness: f64, slope: f64) -> f64 {
    let [light, dark] = [lightness, 1.0 - lightness].map(|part| libm::pow(part, slope));
    light / (light + dark)
}

fn oklab(color: Rgb) -> Oklab<f64> {
    Oklab::from_color_unclamped(Srgb::<u8>::from(color.0).into_linear::<f64>())
}

/// A colour that sRGB lacks gives up chroma, and so keeps its lightness and its hue.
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
