//! Brings colours into sRGB, by giving up chroma.

use palette::convert::FromColorUnclamped;
use palette::{LinSrgb, Oklab, Srgb};

/// How far outside sRGB a channel may be and still count as inside. It is far less than an 8-bit
/// level, and far more than the rounding error of converting to Oklab and back.
const TOLERANCE: f64 = 1e-5;

/// Converts 8-bit sRGB levels to Oklab.
pub(crate) fn oklab(levels: [u8; 3]) -> Oklab<f64> {
    Oklab::from_color_unclamped(Srgb::<u8>::from(levels).into_linear::<f64>())
}

/// Converts a colour to 8-bit sRGB levels. One outside sRGB keeps its lightness and hue.
pub(crate) fn levels(color: Oklab<f64>) -> [u8; 3] {
    let light: [f64; 3] = within_srgb(color).into();
    light.map(level)
}

/// Applies sRGB's transfer function. The power comes from libm, so that the result is the same on
/// every system.
fn level(light: f64) -> u8 {
    let encoded = if light <= 0.0031308 {
        12.92 * light
    } else {
        1.055 * libm::pow(light, 1.0 / 2.4) - 0.055
    };
    (encoded * 255.0).round() as u8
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
