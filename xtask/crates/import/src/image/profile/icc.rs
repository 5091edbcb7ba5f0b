//! Turns an ICC profile into the stages that take its colours to sRGB.
//!
//! It follows the perceptual intent with black point compensation, as LittleCMS does by default.
//! The stages and their encodings are those of ICC.1:2022.

use moxcms::{
    ColorProfile, DataColorSpace, LutDataType, LutMultidimensionalType, LutStore, LutType,
    LutWarehouse, ParsingOptions, ProfileVersion, ToneReprCurve,
};

use super::curve::Curve;
use super::matrix::{D50, Matrix};
use super::named::refuse_high_dynamic_range;
use super::table::Table;
use super::{Channels, Profile, Stage, unusable};
use crate::image::fault::Fault;

/// Where the header names the channels that the profile is for.
const COLOR_SPACE: std::ops::Range<usize> = 16..20;
/// The luminance that version 4 gives black in a perceptual table.
const PERCEPTUAL_BLACK: f64 = 0.003_473_1;
/// The luminance of a lightness of 50. A darkest colour above it is not taken for black.
const LIGHTEST_BLACK: f64 = 0.184_187;

impl Profile {
    /// Reads an ICC profile. Gives nothing if it is sRGB, or is for other channels than the picture
    /// has: careless converters leave such profiles behind, and no viewer applies one.
    pub(in crate::image) fn of_icc(
        bytes: &[u8],
        channels: Channels,
    ) -> Result<Option<Self>, Fault> {
        Ok(read(bytes, channels)?.and_then(Self::unless_srgb))
    }
}

/// Gives nothing if the profile is for other channels. An RGB profile describes greys too.
fn read(bytes: &[u8], channels: Channels) -> Result<Option<Profile>, Fault> {
    let (inputs, darkest) = match (bytes.get(COLOR_SPACE), channels) {
        (Some(b"GRAY"), Channels::Grey) => (1, 0.0),
        (Some(b"RGB "), Channels::Grey | Channels::Rgb) => (3, 0.0),
        (Some(b"CMYK"), Channels::Cmyk) => (4, 1.0),
        (Some(b"GRAY" | b"RGB " | b"CMYK"), _) => return Ok(None),
        _ => return Err(unusable("is not one for grey, RGB or CMYK")),
    };
    let options = ParsingOptions { max_allowed_trc_size: 1 << 16, ..ParsingOptions::default() };
    let parsed = ColorProfile::new_from_slice_with_options(bytes, options)
        .map_err(|_| unusable("is damaged"))?;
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
        .ok_or_else(|| unusable("lacks the curves or the table that give its colours"))?;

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

fn of_colorants(parsed: &ColorProfile) -> Option<Profile> {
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
fn of_grey_curve(parsed: &ColorProfile, is_lab: bool) -> Option<Profile> {
    let toward = |white| Stage::Matrix(Matrix::of_columns([white, [0.0; 3], [0.0; 3]]));
    let stages =
        if is_lab { vec![toward([100.0, 0.0, 0.0]), Stage::LabToXyz] } else { vec![toward(D50)] };
    Some(Profile::new(vec![curve(parsed.gray_trc.as_ref()?)?], stages))
}

/// Reads a `lut8Type` or a `lut16Type`. Its matrix is only for XYZ pictures.
fn of_version_2_table(lut: &LutDataType, is_lab: bool) -> Option<Profile> {
    // The parser has checked that each curve has two or more entries.
    let sampled = |store: &LutStore, entries: u16| -> Vec<Curve> {
        let values = fractions(store);
        values.chunks_exact(entries.into()).map(|curve| Curve::Sampled(curve.to_vec())).collect()
    };
    let points = vec![usize::from(lut.num_clut_grid_points); lut.num_input_channels.into()];
    let mut stages = vec![
        Stage::Table(Table::new(points, &fractions(&lut.clut_table))?),
        Stage::Curves(sampled(&lut.output_table, lut.num_output_table_entries)),
    ];
    if is_lab && lut.lut_type == LutType::Lut16 {
        // This type keeps an older encoding of Lab, which ends at 0xFF00.
        stages.push(Stage::Matrix(Matrix::scaling([65535.0 / 65280.0; 3])));
    }
    stages.extend(decoding(is_lab));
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
            stages.push(Stage::Table(Table::new(points, &fractions(values))?));
        }
        None if inputs == 3 => {}
        None => return None,
    }
    stages.push(Stage::Curves(curves(&lut.m_curves)?));
    stages.push(Stage::Matrix(Matrix { rows: lut.matrix.v, offset: lut.bias.v }));
    stages.push(Stage::Curves(curves(&lut.b_curves)?));
    stages.extend(decoding(is_lab));
    let mut first = curves(&lut.a_curves)?;
    first.resize(inputs, Curve::LINEAR);
    Some(Profile::new(first, stages))
}

/// Gives the stages from a table's values, which run from 0 to 1, to XYZ.
fn decoding(is_lab: bool) -> Vec<Stage> {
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
