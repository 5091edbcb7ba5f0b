//! Turns an ICC profile into the stages that take its colours to sRGB.
//!
//! It follows the perceptual intent with black point compensation, as LittleCMS does by default.
//! The stages and their encodings are those of ICC.1:2022.

use moxcms::{
    DataColorSpace, LutDataType, LutMultidimensionalType, LutStore, LutType, LutWarehouse,
    ParsingOptions, ProfileVersion, ToneReprCurve,
};

use super::clut::Clut;
use super::curve::Curve;
use super::matrix::{D50, Matrix};
use super::primaries::refuse_high_dynamic_range;
use super::{ColorModel, Profile, Stage, unusable_profile};
use crate::image::error::DecodeError;

/// The bytes of the header that name the channels that the profile is for.
const COLOR_SPACE: std::ops::Range<usize> = 16..20;
/// The luminance that version 4 gives black in a perceptual table.
const PERCEPTUAL_BLACK: f64 = 0.003_473_1;
/// The luminance at a CIELAB lightness of 50, which is the highest black point that is used.
const LIGHTEST_BLACK: f64 = 0.184_187;

impl Profile {
    /// Reads an ICC profile. Returns `None` if it is sRGB, or is for other channels than the
    /// picture has. Careless converters leave such profiles behind, and no viewer applies one.
    pub(in crate::image) fn of_icc(
        bytes: &[u8],
        model: ColorModel,
    ) -> Result<Option<Self>, DecodeError> {
        Ok(read(bytes, model)?.and_then(Self::unless_srgb))
    }
}

/// Builds the pipeline of an ICC profile. Returns `None` if the profile is for other channels. An
/// RGB profile serves for a grey picture too.
fn read(bytes: &[u8], model: ColorModel) -> Result<Option<Profile>, DecodeError> {
    let (inputs, darkest) = match (bytes.get(COLOR_SPACE), model) {
        (Some(b"GRAY"), ColorModel::Grey) => (1, 0.0),
        (Some(b"RGB "), ColorModel::Grey | ColorModel::Rgb) => (3, 0.0),
        (Some(b"CMYK"), ColorModel::Cmyk) => (4, 1.0),
        (Some(b"GRAY" | b"RGB " | b"CMYK"), _) => return Ok(None),
        _ => return Err(unusable_profile("is not one for grey, RGB or CMYK")),
    };
    let options = ParsingOptions { max_allowed_trc_size: 1 << 16, ..ParsingOptions::default() };
    let parsed = moxcms::ColorProfile::new_from_slice_with_options(bytes, options)
        .map_err(|_| unusable_profile("is damaged"))?;
    if let Some(code_points) = &parsed.cicp {
        refuse_high_dynamic_range(code_points.transfer_characteristics as u8)?;
    }
    let has_curves = parsed.red_trc.is_some() || parsed.gray_trc.is_some();
    let colorimetric = parsed.lut_a_to_b_colorimetric.as_ref().filter(|_| !has_curves);
    let is_lab = parsed.pcs == DataColorSpace::Lab;
    let to_xyz = match parsed.lut_a_to_b_perceptual.as_ref().or(colorimetric) {
        Some(LutWarehouse::Lut(table)) => of_version_2_table(table, is_lab),
        Some(LutWarehouse::Multidimensional(table)) => of_version_4_table(table, is_lab),
        None if inputs == 1 => of_grey_curve(&parsed, is_lab),
        None => of_colorants(&parsed),
    };
    let mut profile = to_xyz
        .filter(|profile| profile.curves.len() == inputs)
        .ok_or_else(|| unusable_profile("lacks the curves or the table that give its colours"))?;

    let black = if parsed.version() >= ProfileVersion::V4_0 && !has_curves {
        PERCEPTUAL_BLACK
    } else {
        profile.evaluate([darkest; 4])[1].clamp(0.0, LIGHTEST_BLACK)
    };
    profile.stages.push(Stage::Matrix(black_point_compensation(black).then(Matrix::xyz_to_srgb())));
    Ok(Some(profile))
}

/// Stretches XYZ so that a grey of this luminance becomes black, and white stays white.
fn black_point_compensation(black: f64) -> Matrix {
    let scale = 1.0 / (1.0 - black);
    Matrix { offset: D50.map(|white| -white * black * scale), ..Matrix::scaling([scale; 3]) }
}

/// Reads a matrix profile, which has a tone curve and an XYZ colorant for each of red, green and
/// blue.
fn of_colorants(parsed: &moxcms::ColorProfile) -> Option<Profile> {
    let curves = [&parsed.red_trc, &parsed.green_trc, &parsed.blue_trc];
    let curves: Option<Vec<Curve>> = curves.iter().map(|it| curve(it.as_ref()?)).collect();
    let colorants = [parsed.red_colorant, parsed.green_colorant, parsed.blue_colorant];
    let columns = colorants.map(|colorant| [colorant.x, colorant.y, colorant.z]);
    if columns.contains(&[0.0; 3]) {
        return None;
    }
    Some(Profile::new(curves?, vec![Stage::Matrix(Matrix::of_columns(columns))]))
}

/// Reads a curve that gives a grey's luminance, or in a Lab profile its lightness.
fn of_grey_curve(parsed: &moxcms::ColorProfile, is_lab: bool) -> Option<Profile> {
    let toward = |white| Stage::Matrix(Matrix::of_columns([white, [0.0; 3], [0.0; 3]]));
    let stages =
        if is_lab { vec![toward([100.0, 0.0, 0.0]), Stage::LabToXyz] } else { vec![toward(D50)] };
    Some(Profile::new(vec![curve(parsed.gray_trc.as_ref()?)?], stages))
}

/// Reads a `lut8Type` or a `lut16Type`. Its matrix is skipped, since that applies only to XYZ
/// pictures.
fn of_version_2_table(lut: &LutDataType, is_lab: bool) -> Option<Profile> {
    // The parser has checked that each curve has two or more entries.
    let sampled = |store: &LutStore, entries: u16| -> Vec<Curve> {
        let values = fractions(store);
        values.chunks_exact(entries.into()).map(|curve| Curve::Sampled(curve.to_vec())).collect()
    };
    let points = vec![usize::from(lut.num_clut_grid_points); lut.num_input_channels.into()];
    let mut stages = vec![
        Stage::Clut(Clut::new(points, &fractions(&lut.clut_table))?),
        Stage::Curves(sampled(&lut.output_table, lut.num_output_table_entries)),
    ];
    if is_lab && lut.lut_type == LutType::Lut16 {
        // This type keeps an older encoding of Lab, which ends at 0xFF00.
        stages.push(Stage::Matrix(Matrix::scaling([65535.0 / 65280.0; 3])));
    }
    stages.extend(stages_to_xyz(is_lab));
    Some(Profile::new(sampled(&lut.input_table, lut.num_input_table_entries), stages))
}

/// Reads a `lutAToBType`, which may leave out any of its steps.
fn of_version_4_table(lut: &LutMultidimensionalType, is_lab: bool) -> Option<Profile> {
    let curves = |all: &[ToneReprCurve]| all.iter().map(curve).collect::<Option<Vec<Curve>>>();
    let inputs = usize::from(lut.num_input_channels);
    let mut stages: Vec<Stage> = Vec::new();
    match &lut.clut {
        Some(values) => {
            let points = lut.grid_points.iter().take(inputs).map(|&count| count.into()).collect();
            stages.push(Stage::Clut(Clut::new(points, &fractions(values))?));
        }
        None if inputs == 3 => {}
        None => return None,
    }
    stages.push(Stage::Curves(curves(&lut.m_curves)?));
    stages.push(Stage::Matrix(Matrix { rows: lut.matrix.v, offset: lut.bias.v }));
    stages.push(Stage::Curves(curves(&lut.b_curves)?));
    stages.extend(stages_to_xyz(is_lab));
    let mut first = curves(&lut.a_curves)?;
    first.resize(inputs, Curve::LINEAR);
    Some(Profile::new(first, stages))
}

/// Returns the stages that convert a table's output, which runs from 0 to 1, to XYZ.
fn stages_to_xyz(is_lab: bool) -> Vec<Stage> {
    if !is_lab {
        return vec![Stage::Matrix(Matrix::scaling([65535.0 / 32768.0; 3]))];
    }
    let to_lab = Matrix { offset: [0.0, -128.0, -128.0], ..Matrix::scaling([100.0, 255.0, 255.0]) };
    vec![Stage::Matrix(to_lab), Stage::LabToXyz]
}

fn curve(stored: &ToneReprCurve) -> Option<Curve> {
    let parameters: Vec<f64> = match stored {
        ToneReprCurve::Parametric(parameters) => parameters.iter().map(|&it| it.into()).collect(),
        ToneReprCurve::Lut(values) => match values[..] {
            [] => vec![1.0],
            [gamma] => vec![f64::from(gamma) / 256.0],
            _ => return Some(Curve::Sampled(values.iter().copied().map(fraction).collect())),
        },
    };
    Some(match parameters[..] {
        [gamma] => Curve::power(gamma),
        [gamma, a, b] => Curve::Formula { gamma, a, b, c: 0.0, d: 0.0, e: 0.0, f: 0.0 },
        [gamma, a, b, e] => Curve::Formula { gamma, a, b, c: 0.0, d: 0.0, e, f: 0.0 },
        [gamma, a, b, c, d] => Curve::Formula { gamma, a, b, c, d, e: 0.0, f: 0.0 },
        [gamma, a, b, c, d, e, f] => Curve::Formula { gamma, a, b, c, d, e, f },
        _ => return None,
    })
}

fn fractions(store: &LutStore) -> Vec<f64> {
    match store {
        LutStore::Store8(values) => values.iter().map(|&value| f64::from(value) / 255.0).collect(),
        LutStore::Store16(values) => values.iter().copied().map(fraction).collect(),
    }
}

fn fraction(value: u16) -> f64 {
    f64::from(value) / 65535.0
}
