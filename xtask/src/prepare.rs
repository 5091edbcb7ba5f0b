//! A file's frames and its group's keys in, and its art keyed, cut and shaped out, with a plan of the
//! sprites that it makes. No colour has been chosen yet.

pub(crate) mod origin;
pub(crate) mod plan;
mod shape;
mod sheet;
mod timing;

use self::origin::Origin;
use self::plan::{Piece, Plan};
use self::shape::Shape;
use crate::config::art::Key;
use crate::config::group::GroupConfig;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use crate::limits::{self, OutOfMemory};
use crate::model::color::Rgb;
use crate::model::legend::Drawing;
use crate::model::pixmap::{Pixmap, values_in};
use crate::model::raster::{Raster, Rearrange};
use crate::name::Name;
use crate::source::Spanned;
use crate::transform::crop::Crop;
use crate::transform::key::key;
use crate::transform::matte::matte;

/// An image's sheets, ready for their colours to be chosen.
pub(crate) struct Sheets {
    pub rasters: Vec<Raster>,
    /// Where each came from.
    pub origins: Vec<Origin>,
}

/// Runs an image through the steps that its group asks for.
///
/// If the group reshapes it, the plan's pieces are made here, so that no colour outside them
/// matters. Otherwise they are left in the plan: an image's own palette is in the order in which
/// its colours occur on the whole sheet.
pub(crate) fn image(
    name: &Name,
    mut rasters: Vec<Raster>,
    plan: &mut Plan,
    config: &GroupConfig,
    diagnostics: &mut Diagnostics,
) -> Option<Sheets> {
    if let Some(asked) = &config.key {
        diagnostics.extend(remove_key(name, &mut rasters, asked));
    }
    let frames = rasters.len();
    let mut sheets = if let Some(pieces) = plan.pieces.take_if(|_| config.reshapes()) {
        let made = pieces.iter().map(|piece| piece.shape.apply(&rasters[piece.sheet], piece.area));
        let made: Result<Vec<Raster>, OutOfMemory> = made.collect();
        let rasters = diagnostics.ok(made.map_err(|_| limits::no_room(&name.span)))?;
        Sheets {
            rasters,
            origins: pieces.iter().map(|piece| Origin::of_piece(piece, frames)).collect(),
        }
    } else {
        Sheets {
            rasters,
            origins: (0..frames).map(|frame| Origin::of_frame(frame, frames)).collect(),
        }
    };
    if let Some(color) = config.matte {
        sheets.rasters.iter_mut().for_each(|raster| matte(raster, color));
    }
    Some(sheets)
}

/// Gives a warning if no pixel has the key's colour.
fn remove_key(name: &Name, rasters: &mut [Raster], asked: &Spanned<Key>) -> Option<Diagnostic> {
    let color = match asked.value {
        Key::Color(color) => color,
        // A corner that is transparent already stands for no colour.
        Key::Corner => Rgb::if_drawn(rasters[0].color(0))?,
    };
    let is_found =
        rasters.iter().any(|raster| raster.find(|[r, g, b, _]| Rgb([r, g, b]) == color).is_some());
    if is_found {
        rasters.iter_mut().for_each(|raster| key(raster, color));
        return None;
    }
    let corner = Rgb::if_drawn(rasters[0].color(0))?;
    let message = format!("no pixel of `{name}` has the key's colour, {color}");
    let help = format!(
        "its top left pixel is {corner}; {} takes that",
        asked.span.setting("key", "\"corner\"")
    );
    Some(
        Diagnostic::error(Code::Alpha, &name.span, message)
            .at_level(Level::Warning)
            .also(&asked.span, "the key")
            .help(help),
    )
}

/// Cuts and turns a grid. It has no colours to key or to mix.
pub(crate) fn grid(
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
