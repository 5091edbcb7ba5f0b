//! Makes profiles for colour spaces that a file gives by their primaries and gamma, or by a code.

use super::curve::Curve;
use super::matrix::{Matrix, Primaries, SRGB_PRIMARIES, under_d65};
use super::{Profile, Stage, unusable_profile};
use crate::image::error::DecodeError;

const ADOBE_RGB_PRIMARIES: Primaries = under_d65([0.64, 0.33], [0.21, 0.71], [0.15, 0.06]);
const ADOBE_RGB_GAMMA: f64 = 563.0 / 256.0;

impl Profile {
    /// Makes a profile from primaries, and from the power that takes each channel to linear light.
    /// If `gammas` is `None` it uses sRGB's curve. Returns `None` if the result is sRGB.
    pub(in crate::image) fn of_primaries(
        primaries: &Primaries,
        gammas: Option<[f64; 3]>,
    ) -> Result<Option<Self>, DecodeError> {
        let with_srgbs_curve = Self::of_curves(primaries, vec![Curve::SRGB; 3])?;
        let Some(gammas) = gammas else { return Ok(with_srgbs_curve) };
        // In a format that can only give a power, sRGB's primaries with a gamma of 2.2 mean sRGB.
        if with_srgbs_curve.is_none() && gammas.iter().all(|gamma| (2.15..2.25).contains(gamma)) {
            return Ok(None);
        }
        Self::of_curves(primaries, gammas.map(Curve::power).into())
    }

    pub(in crate::image) fn adobe_rgb() -> Result<Option<Self>, DecodeError> {
        Self::of_primaries(&ADOBE_RGB_PRIMARIES, Some([ADOBE_RGB_GAMMA; 3]))
    }

    /// Makes a profile from the code points of ITU-T H.273, as in a PNG's `cICP` chunk.
    pub(in crate::image) fn of_code_points(
        primaries: u8,
        transfer: u8,
    ) -> Result<Option<Self>, DecodeError> {
        refuse_high_dynamic_range(transfer)?;
        let curve = match transfer {
            1 | 6 | 14 | 15 => Curve::BT_709,
            4 => Curve::power(2.2),
            5 => Curve::power(2.8),
            8 => Curve::LINEAR,
            13 => Curve::SRGB,
            _ => {
                return Err(unusable_profile(&format!(
                    "has the unknown cICP transfer function {transfer}"
                )));
            }
        };
        let p3 = under_d65([0.680, 0.320], [0.265, 0.690], [0.150, 0.060]);
        let primaries = match primaries {
            1 => SRGB_PRIMARIES,
            5 => under_d65([0.64, 0.33], [0.29, 0.60], [0.15, 0.06]),
            6 | 7 => under_d65([0.630, 0.340], [0.310, 0.595], [0.155, 0.070]),
            9 => under_d65([0.708, 0.292], [0.170, 0.797], [0.131, 0.046]),
            11 => Primaries { white: [0.314, 0.351], ..p3 },
            12 => p3,
            _ => {
                return Err(unusable_profile(&format!(
                    "has the unknown cICP primaries {primaries}"
                )));
            }
        };
        Self::of_curves(&primaries, vec![curve; 3])
    }

    fn of_curves(primaries: &Primaries, curves: Vec<Curve>) -> Result<Option<Self>, DecodeError> {
        let to_xyz = Matrix::rgb_to_xyz(primaries)
            .ok_or_else(|| unusable_profile("has primaries that enclose no colours"))?;
        let to_srgb = Stage::Matrix(to_xyz.then(Matrix::xyz_to_srgb()));
        Ok(Self::new(curves, vec![to_srgb]).unless_srgb())
    }
}

/// Refuses the PQ and HLG transfer functions, since fitting their highlights into sRGB is an
/// artist's choice.
pub(super) fn refuse_high_dynamic_range(transfer: u8) -> Result<(), DecodeError> {
    match transfer {
        16 => Err(unusable_profile("is for high dynamic range (PQ)")),
        18 => Err(unusable_profile("is for high dynamic range (HLG)")),
        _ => Ok(()),
    }
}
