//! Converts a picture's colours to sRGB, from the colour space that its file describes.
//!
//! A [`Profile`] is a pipeline, as in the ICC specification: a tone curve for each channel, and
//! then curves, look-up tables and matrices that end in linear sRGB.
//!
//! moxcms parses ICC profiles, but the arithmetic is done here. The transforms of moxcms pick
//! vector and fused multiply-add instructions by processor, so their results differ from system to
//! system.

mod clut;
mod curve;
mod icc;
mod matrix;
mod primaries;

use std::sync::LazyLock;

use gridsprite_model::color::Rgb;
use gridsprite_model::raster::Raster;

use self::clut::Clut;
use self::curve::Curve;
use self::matrix::{Components, Matrix};
pub(super) use self::matrix::{Primaries, SRGB_PRIMARIES};
use crate::image::error::DecodeError;

/// The most 8-bit levels by which a profile may change a colour and still count as sRGB. Profiles
/// that are called sRGB differ from it by this much, through rounding.
const SRGB_TOLERANCE: u8 = 2;

/// The channels that a file stores for each pixel, besides alpha.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ColorModel {
    Grey,
    Rgb,
    Cmyk,
}

/// A conversion from the colours that a file stores to sRGB.
#[derive(PartialEq)]
pub struct Profile {
    /// The result of `curves` for every 8-bit level of each channel, worked out in advance.
    levels: Vec<[f64; 256]>,
    /// The first step, with one curve for each channel.
    curves: Vec<Curve>,
    /// The remaining steps, which end in linear sRGB.
    stages: Vec<Stage>,
}

#[derive(PartialEq)]
enum Stage {
    Curves(Vec<Curve>),
    Clut(Clut),
    Matrix(Matrix),
    LabToXyz,
}

impl Profile {
    fn new(curves: Vec<Curve>, stages: Vec<Stage>) -> Self {
        let tabulate = |curve: &Curve| std::array::from_fn(|level| curve.at(level as f64 / 255.0));
        Self { levels: curves.iter().map(tabulate).collect(), curves, stages }
    }

    /// Returns `None` if the profile leaves every grey and a 6 x 6 x 6 grid of colours nearly
    /// unchanged.
    fn unless_srgb(self) -> Option<Self> {
        let is_kept = |[r, g, b]: [u8; 3]| {
            let converted = self.convert_8_bit([r, g, b, 0]);
            Rgb(converted).widest_difference(Rgb([r, g, b])) <= SRGB_TOLERANCE
        };
        let steps = || (0..=u8::MAX).step_by(51);
        let mut cube =
            steps().flat_map(|r| steps().flat_map(move |g| steps().map(move |b| [r, g, b])));
        let keeps_greys = (0..=u8::MAX).all(|level| is_kept([level; 3]));
        let is_srgb = match self.curves.len() {
            1 => keeps_greys,
            3 => keeps_greys && cube.all(is_kept),
            _ => false,
        };
        (!is_srgb).then_some(self)
    }

    /// Converts each pixel, and leaves its alpha alone.
    pub fn convert(&self, raster: &mut Raster) {
        raster.recolor(|[r, g, b, alpha]| {
            let [r, g, b] = self.convert_8_bit([r, g, b, 0]);
            [r, g, b, alpha]
        });
    }

    /// Converts one colour. Channels that the profile does not have are ignored.
    pub(super) fn convert_8_bit(&self, stored: [u8; 4]) -> [u8; 3] {
        let mut color: Components = [0.0; 4];
        for (channel, levels) in self.levels.iter().enumerate() {
            color[channel] = levels[usize::from(stored[channel])];
        }
        to_levels(self.after_curves(color))
    }

    pub(super) fn convert_16_bit(&self, [r, g, b]: [u16; 3]) -> [u8; 3] {
        to_levels(self.evaluate([r, g, b, 0].map(|level| f64::from(level) / 65535.0)))
    }

    /// Converts a colour whose channels run from 0 to 1 to linear sRGB.
    fn evaluate(&self, stored: Components) -> Components {
        self.after_curves(apply_curves(&self.curves, stored))
    }

    fn after_curves(&self, color: Components) -> Components {
        self.stages.iter().fold(color, |color, stage| match stage {
            Stage::Curves(curves) => apply_curves(curves, color),
            Stage::Clut(table) => table.at(color),
            Stage::Matrix(matrix) => matrix.apply(color),
            Stage::LabToXyz => lab_to_xyz(color),
        })
    }
}

fn apply_curves(curves: &[Curve], mut color: Components) -> Components {
    for (level, curve) in color.iter_mut().zip(curves) {
        *level = curve.at(*level);
    }
    color
}

/// Converts CIELAB to XYZ, under the D50 white point that ICC profiles use.
fn lab_to_xyz([lightness, a, b, _]: Components) -> Components {
    let expand = |root: f64| {
        if root > 6.0 / 29.0 { root * root * root } else { (root - 4.0 / 29.0) * 108.0 / 841.0 }
    };
    let y = (lightness + 16.0) / 116.0;
    let [white_x, _, white_z] = matrix::D50;
    [white_x * expand(y + a / 500.0), expand(y), white_z * expand(y - b / 200.0), 0.0]
}

/// Encodes linear light as 8-bit sRGB, through a look-up table. A colour that sRGB cannot show is
/// clipped.
fn to_levels([r, g, b, _]: Components) -> [u8; 3] {
    const STEPS: f64 = u16::MAX as f64;
    static LEVELS: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let mut levels: Vec<u8> = Vec::new();
        for level in 0..=u8::MAX {
            let brightest = Curve::SRGB.at((f64::from(level) + 0.5) / 255.0);
            levels.resize((brightest * STEPS) as usize + 1, level);
        }
        levels.resize(usize::from(u16::MAX) + 1, u8::MAX);
        levels
    });
    // The cast saturates, which does the clipping.
    [r, g, b].map(|light| LEVELS[usize::from((light * STEPS + 0.5) as u16)])
}

/// Makes the error for a profile that cannot be applied. `problem` follows "its colour profile" in
/// the message.
pub(super) fn unusable_profile(problem: &str) -> DecodeError {
    DecodeError::Unsupported {
        cause: format!("its colour profile {problem}"),
        help: "convert it to sRGB in an editor, and export it again",
    }
}
