//! Prepares each file's art as its group asks, before any colour is matched to a palette.
//!
//! A *sheet* is one whole picture of a file, so an animated GIF has a sheet for each of its frames.
//! A *cut* is a rectangle of a sheet that some sprite shows. [`planner`] works out the cuts from sizes
//! alone. The functions here then apply the colour key and the colour profile, resize and rotate
//! the cuts, and flatten them onto the matte.

pub mod font;
mod ink;
mod keying;
pub mod map;
pub mod marks;
pub mod origin;
pub mod plan;
pub mod planner;
pub mod profile;
mod reshape;
mod sheet;
mod timing;

use std::hash::Hash;

use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::legend::SymbolFrames;
use gridsprite_model::limits::{self, OutOfMemory};
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::{Area, Pixmap, values_in};
use gridsprite_model::raster::{Raster, Rearrange};
use gridsprite_model::source::Spanned;
use gridsprite_model::transform::alpha::matte;
use gridsprite_model::transform::geometry::Crop;
use gridsprite_model::vector::Vector;

use self::keying::remove_key;
use self::origin::RasterOrigin;
use self::plan::{Cut, Cuts, SpritePlan};
use self::profile::{FoundProfile, PaletteColors, ProfileUse};
use self::reshape::Reshape;
use crate::config::art::ColorKey;
use crate::config::coloring::Alpha;
use crate::config::group::GroupConfig;

/// An image's pictures, ready for their colours to be matched.
#[derive(Default)]
pub struct PreparedImage {
    pub rasters: Vec<Raster>,
    /// Where each raster came from in the file.
    pub origins: Vec<RasterOrigin>,
    /// True if everything is drawn in SVG's `currentColor`, and so has no colour yet.
    pub is_colorless: bool,
    /// True for an SVG that has strokes.
    pub has_lines: bool,
}

impl PreparedImage {
    /// Applies the keys that change pixels. Images, SVGs and the tiles of maps all pass through here.
    fn new(rasters: Vec<Raster>, origins: Vec<RasterOrigin>, config: &GroupConfig) -> Self {
        let mut sheets = Self { rasters, origins, ..Self::default() };
        if let Some(color) = &config.matte {
            sheets.rasters.iter_mut().for_each(|raster| matte(raster, color.value));
        }
        sheets
    }

    /// Flattens a file's rasters onto the matte, if any. Fails if that would hide one of them.
    fn of_file(
        name: &Name,
        rasters: Vec<Raster>,
        origins: Vec<RasterOrigin>,
        config: &GroupConfig,
    ) -> Result<Self, Diagnostic> {
        if let Some(color) = &config.matte {
            rasters.iter().try_for_each(|raster| ink::check_matte(name, raster, color))?;
        }
        Ok(Self::new(rasters, origins, config))
    }
}

/// An image's sheets or, if its group reshapes it, its cuts.
pub(crate) struct Shaped {
    pub rasters: Vec<Raster>,
    pub profile: ProfileUse,
}

/// Applies the colour key, colour profile and reshaping that an image's group asks for.
///
/// If the group reshapes the image, the plan's cuts are made here, so that colours outside them do
/// not matter. Otherwise they stay pending, because an image's own palette must list colours in the
/// order in which they occur on the whole sheet.
///
/// The result is cached, so any setting that is read here must be in [`settings_of_shape`].
pub(crate) fn shape(
    name: &Name,
    mut rasters: Vec<Raster>,
    profile: FoundProfile,
    plan: &SpritePlan,
    config: &GroupConfig,
    palette: &PaletteColors,
    diagnostics: &mut Diagnostics,
) -> Option<Shaped> {
    if let Some(asked) = &config.key {
        diagnostics.extend(remove_key(name, &mut rasters, asked));
    }
    let used: Vec<(usize, Area)> = match &plan.cuts {
        Cuts::Pending(cuts) => cuts.iter().map(|cut| (cut.sheet, cut.area)).collect(),
        Cuts::WholeSheets => {
            rasters.iter().map(|raster| Area::whole(raster.size())).enumerate().collect()
        }
    };
    // Coverage has no colours to convert.
    let profile = if config.alpha() == Some(Alpha::Only) { Ok(None) } else { profile };
    let profile = diagnostics.ok(palette.convert_others(&mut rasters, &used, profile))?;

    let cuts: &[Cut] = match &plan.cuts {
        Cuts::Pending(cuts) if config.reshapes() => cuts,
        _ => return Some(Shaped { rasters, profile }),
    };
    let reshape = |cut: &Cut| {
        let sheet = &rasters[cut.sheet];
        let reshaped =
            cut.reshape.apply(sheet, cut.area).map_err(|_| limits::out_of_memory(&name.span))?;
        ink::check_resized(name, sheet, cut, &reshaped, config)?;
        Ok(reshaped)
    };
    Some(Shaped { rasters: diagnostics.ok(cuts.iter().map(reshape).collect())?, profile })
}

/// Gathers the settings that decide what [`shape`] makes of an image, and whether it finds a fault.
pub(crate) fn settings_of_shape<'a>(
    plan: &'a SpritePlan,
    config: &GroupConfig,
) -> impl Hash + use<'a> {
    let key: Option<Option<Rgb>> = config.key.as_ref().map(|key| match key.value {
        ColorKey::Color(color) => Some(color),
        ColorKey::Corner => None,
    });
    (&plan.cuts, key, config.alpha() == Some(Alpha::Only), config.reshapes(), config.resizes())
}

/// Finishes the rasters that [`shape`] has made of a file with this many `sheets`.
pub(crate) fn image(
    name: &Name,
    rasters: Vec<Raster>,
    sheets: usize,
    plan: &mut SpritePlan,
    config: &GroupConfig,
) -> Result<PreparedImage, Diagnostic> {
    let origins: Vec<RasterOrigin> = match plan.take_cuts_if_reshaped(config) {
        Some(cuts) => cuts.iter().map(|cut| RasterOrigin::of_cut(cut, sheets)).collect(),
        None => (0..sheets).map(|sheet| RasterOrigin::of_frame(sheet, sheets)).collect(),
    };
    PreparedImage::of_file(name, rasters, origins, config)
}

/// Renders each cut of a vector picture at its final size, and then applies the colour key.
pub(crate) fn vector(
    name: &Name,
    vector: &dyn Vector,
    plan: &mut SpritePlan,
    config: &GroupConfig,
    diagnostics: &mut Diagnostics,
) -> Option<PreparedImage> {
    let whole =
        Cut { sheet: 0, area: Area::whole(vector.size()), reshape: Reshape::all(config)[0].1 };
    let cuts: Vec<Cut> = plan.take_cuts().unwrap_or(vec![whole]);
    let draw =
        |cut: &Cut| cut.reshape.draw(vector, cut.area).map_err(|error| error.located(&name.span));
    let mut rasters: Vec<Raster> = diagnostics.ok(cuts.iter().map(draw).collect())?;
    if let Some(asked) = &config.key {
        diagnostics.extend(remove_key(name, &mut rasters, asked));
    }
    let is_black = |raster: &Raster| raster.find(|[r, g, b, _]| [r, g, b] != [0; 3]).is_none();
    let is_colorless = vector.has_current_color() && rasters.iter().all(is_black);
    let origins = cuts.iter().map(|cut| RasterOrigin::of_cut(cut, 1)).collect();
    Some(PreparedImage {
        is_colorless,
        has_lines: vector.has_lines(),
        ..diagnostics.ok(PreparedImage::of_file(name, rasters, origins, config))?
    })
}

/// Crops, flips and rotates a character grid. A grid has no colours, so it cannot be keyed or resized.
pub fn grid(
    name: &Name,
    drawing: &mut SymbolFrames,
    plan: &mut SpritePlan,
    config: &GroupConfig,
) -> Result<(), Diagnostic> {
    if let Some(span) = Spanned::place(&config.resize).or(Spanned::place(&config.sizes)) {
        return Err(Diagnostic::error(
            Code::Value,
            &name.span,
            format!("`{name}` is a grid, and only an image can be resized"),
        )
        .also(span, "asked for here")
        .help("put it in a group of its own; a program can draw it scaled"));
    }
    let Some(cuts) = plan.take_cuts_if_reshaped(config) else { return Ok(()) };
    let crop = |Cut { sheet, area, reshape: Reshape { orientation, .. } }: &Cut| {
        let cropped = Crop(*area).apply(&drawing.frames[*sheet])?;
        match orientation {
            Some(orientation) => orientation.apply(&cropped),
            None => Ok(cropped),
        }
    };
    let frames: Result<Vec<Pixmap<u8>>, OutOfMemory> = cuts.iter().map(crop).collect();
    drawing.frames = frames.map_err(|_| limits::out_of_memory(&name.span))?;
    drop_unused_symbols(drawing);
    Ok(())
}

/// Forgets the characters that were cropped away, so that they do not become inks of the group.
fn drop_unused_symbols(drawing: &mut SymbolFrames) {
    let used = values_in(&drawing.frames);
    let mut positions = [0; 256];
    for (new, &old) in used.iter().enumerate() {
        positions[usize::from(old)] = new as u8;
    }
    drawing.frames.iter_mut().for_each(|frame| frame.translate(&positions));
    drawing.symbols = used.iter().map(|&old| drawing.symbols[usize::from(old)].clone()).collect();
}

#[cfg(test)]
mod tests;
