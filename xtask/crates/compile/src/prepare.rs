//! Keys, converts, cuts and shapes a file's art as its group asks, and plans the sprites that it
//! makes. No colour has been matched to a palette yet.

pub mod font;
mod ink;
mod keying;
pub mod map;
pub mod origin;
pub mod plan;
pub mod profile;
mod shape;
mod sheet;
mod timing;

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::legend::Drawing;
use gridsprite_model::limits::{self, OutOfMemory};
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::{Area, Pixmap, values_in};
use gridsprite_model::raster::{Raster, Rearrange};
use gridsprite_model::source::Spanned;
use gridsprite_model::transform::crop::Crop;
use gridsprite_model::transform::matte::matte;
use gridsprite_model::vector::Vector;

use self::keying::remove_key;
use self::origin::Origin;
use self::plan::{Piece, Plan};
use self::profile::{FoundProfile, PaletteColors};
use self::shape::Shape;
use crate::config::group::GroupConfig;

/// An image's sheets, ready for their colours to be chosen.
#[derive(Default)]
pub struct Sheets {
    pub rasters: Vec<Raster>,
    /// Where each came from.
    pub origins: Vec<Origin>,
    /// Whether all that it draws is in SVG's `currentColor`, and so has no colour yet.
    pub is_colorless: bool,
}

impl Sheets {
    fn new(rasters: Vec<Raster>, origins: Vec<Origin>, config: &GroupConfig) -> Self {
        let mut sheets = Self { rasters, origins, is_colorless: false };
        if let Some(color) = &config.matte {
            sheets.rasters.iter_mut().for_each(|raster| matte(raster, color.value));
        }
        sheets
    }

    /// Makes a file's sheets, unless the matte would hide one.
    fn of_file(
        name: &Name,
        rasters: Vec<Raster>,
        origins: Vec<Origin>,
        config: &GroupConfig,
    ) -> Result<Self, Diagnostic> {
        if let Some(color) = &config.matte {
            rasters.iter().try_for_each(|raster| ink::check_matte(name, raster, color))?;
        }
        Ok(Self::new(rasters, origins, config))
    }
}

/// Runs an image through the steps that its group asks for.
///
/// If the group reshapes it, the plan's pieces are made here, so that no colour outside them
/// matters. Otherwise they are left in the plan: an image's own palette is in the order in which
/// its colours occur on the whole sheet.
pub fn image(
    name: &Name,
    mut rasters: Vec<Raster>,
    profile: FoundProfile,
    plan: &mut Plan,
    config: &GroupConfig,
    palette: &PaletteColors,
    diagnostics: &mut Diagnostics,
) -> Option<Sheets> {
    if let Some(asked) = &config.key {
        diagnostics.extend(remove_key(name, &mut rasters, asked));
    }
    let used: Vec<(usize, Area)> = match &plan.pieces {
        Some(pieces) => pieces.iter().map(|piece| (piece.sheet, piece.area)).collect(),
        None => rasters.iter().map(|raster| Area::whole(raster.size())).enumerate().collect(),
    };
    diagnostics.ok(palette.convert_others(&mut rasters, &used, profile))?;

    let frames = rasters.len();
    let Some(pieces) = plan.pieces.take_if(|_| config.reshapes()) else {
        let origins = (0..frames).map(|frame| Origin::of_frame(frame, frames)).collect();
        return diagnostics.ok(Sheets::of_file(name, rasters, origins, config));
    };
    let shape = |piece: &Piece| {
        let sheet = &rasters[piece.sheet];
        let shaped =
            piece.shape.apply(sheet, piece.area).map_err(|_| limits::no_room(&name.span))?;
        ink::check_resized(name, sheet, piece, &shaped, config)?;
        Ok(shaped)
    };
    let shaped: Vec<Raster> = diagnostics.ok(pieces.iter().map(shape).collect())?;
    let origins = pieces.iter().map(|piece| Origin::of_piece(piece, frames)).collect();
    diagnostics.ok(Sheets::of_file(name, shaped, origins, config))
}

/// Draws each piece of a vector picture at the size that it is to have, and then keys it.
pub fn vector(
    name: &Name,
    vector: &dyn Vector,
    plan: &mut Plan,
    config: &GroupConfig,
    diagnostics: &mut Diagnostics,
) -> Option<Sheets> {
    let whole = Piece { sheet: 0, area: Area::whole(vector.size()), shape: Shape::default() };
    let pieces: Vec<Piece> = plan.pieces.take().unwrap_or(vec![whole]);
    let draw = |piece: &Piece| {
        piece.shape.draw(vector, piece.area).map_err(|error| error.located(&name.span))
    };
    let mut rasters: Vec<Raster> = diagnostics.ok(pieces.iter().map(draw).collect())?;
    if let Some(asked) = &config.key {
        diagnostics.extend(remove_key(name, &mut rasters, asked));
    }
    let is_black = |raster: &Raster| raster.find(|[r, g, b, _]| [r, g, b] != [0; 3]).is_none();
    let is_colorless = vector.has_current_color() && rasters.iter().all(is_black);
    let origins = pieces.iter().map(|piece| Origin::of_piece(piece, 1)).collect();
    Some(Sheets {
        is_colorless,
        ..diagnostics.ok(Sheets::of_file(name, rasters, origins, config))?
    })
}

/// Cuts and turns a grid. It has no colours to key or to mix.
pub fn grid(
    name: &Name,
    drawing: &mut Drawing,
    plan: &mut Plan,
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
    let Some(pieces) = plan.pieces.take_if(|_| config.reshapes()) else { return Ok(()) };
    let cut = |Piece { sheet, area, shape: Shape { turn, .. } }: &Piece| {
        let cropped = Crop(*area).apply(&drawing.frames[*sheet])?;
        match turn {
            Some(turn) => turn.apply(&cropped),
            None => Ok(cropped),
        }
    };
    let frames: Result<Vec<Pixmap<u8>>, OutOfMemory> = pieces.iter().map(cut).collect();
    drawing.frames = frames.map_err(|_| limits::no_room(&name.span))?;
    drop_unused_symbols(drawing);
    Ok(())
}

/// A character that was cut away must not become one of the group's inks.
fn drop_unused_symbols(drawing: &mut Drawing) {
    let used = values_in(&drawing.frames);
    let mut positions = [0; 256];
    for (new, &old) in used.iter().enumerate() {
        positions[usize::from(old)] = new as u8;
    }
    drawing.frames.iter_mut().for_each(|frame| frame.translate(&positions));
    drawing.symbols = used.iter().map(|&old| drawing.symbols[usize::from(old)].clone()).collect();
}
