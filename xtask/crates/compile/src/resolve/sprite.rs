//! One file's pixels and its plan in, and its sprites out.

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::limits::{self, OutOfMemory};
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::Area;
use gridsprite_model::raster::Raster;
use gridsprite_model::source_art::SourceArt;
use gridsprite_model::sprite::{Frame, Pixels, Sprite};
use gridsprite_model::transform::crop::Crop;

use crate::config::group::GroupConfig;
use crate::prepare::plan::{Plan, PlannedFrame, PlannedSprite};

/// A file's plan, with what each of its pieces showed before alpha and colours were chosen.
pub(super) struct FilePlan {
    plan: Plan,
    /// Empty for a grid.
    sources: Vec<Option<SourceArt>>,
}

impl FilePlan {
    pub fn of_grid(plan: Plan) -> Self {
        Self { plan, sources: Vec::new() }
    }

    pub fn of_image(plan: Plan, sheets: &[Raster]) -> Self {
        let sources = match &plan.pieces {
            Some(pieces) => {
                pieces.iter().map(|piece| SourceArt::of(&sheets[piece.sheet], piece.area)).collect()
            }
            None => {
                sheets.iter().map(|sheet| SourceArt::of(sheet, Area::whole(sheet.size()))).collect()
            }
        };
        Self { plan, sources }
    }
}

/// A sprite whose file has a fault keeps its name, so that nothing else reports it as missing.
pub(super) fn faulty(name: Name) -> Sprite {
    Sprite { name, frames: Vec::new() }
}

pub(super) fn sprites(
    name: &Name,
    sheets: Vec<Pixels>,
    FilePlan { plan, sources }: FilePlan,
    config: &GroupConfig,
) -> Result<Vec<Sprite>, Diagnostic> {
    let pieces: Vec<Pixels> = match &plan.pieces {
        None => sheets,
        Some(pieces) => {
            let cut = pieces.iter().map(|piece| sheets[piece.sheet].rearranged(&Crop(piece.area)));
            cut.collect::<Result<_, OutOfMemory>>().map_err(|_| limits::no_room(&name.span))?
        }
    };
    let mut uses_left: Vec<usize> = vec![0; pieces.len()];
    for frame in plan.sprites.iter().flat_map(|sprite| &sprite.frames) {
        uses_left[frame.piece] += 1;
    }
    // The last frame to show a piece takes it, so that most are never copied.
    let mut pieces: Vec<Option<Pixels>> = pieces.into_iter().map(Some).collect();
    let mut frame = |PlannedFrame { piece, ms, pivot }: PlannedFrame| {
        uses_left[piece] -= 1;
        let pixels =
            if uses_left[piece] == 0 { pieces[piece].take() } else { pieces[piece].clone() };
        Some(Frame { pixels: pixels?, ms, pivot, source: sources.get(piece).copied().flatten() })
    };

    let mut sprites: Vec<Sprite> = Vec::new();
    for PlannedSprite { name, frames } in plan.sprites {
        let sprite = Sprite { name, frames: frames.into_iter().filter_map(&mut frame).collect() };
        check_size(&sprite, config)?;
        sprites.push(sprite);
    }
    Ok(sprites)
}

/// Gives each sprite that `pivots` names its own.
pub(super) fn set_pivots(
    sprites: &mut [Sprite],
    config: &GroupConfig,
    diagnostics: &mut Diagnostics,
) {
    let Some(pivots) = &config.pivots else { return };
    for (name, given) in pivots.iter() {
        let found = name.find("sprite", sprites.iter().map(|sprite| &sprite.name));
        let Some(index) = diagnostics.ok(found) else { continue };
        for frame in &mut sprites[index].frames {
            frame.pivot = Some(given.in_frame(frame.size()));
        }
    }
}

fn check_size(sprite: &Sprite, config: &GroupConfig) -> Result<(), Diagnostic> {
    let Some(wanted) = &config.size else { return Ok(()) };
    let Some(size) = sprite.frames.iter().map(Frame::size).find(|size| *size != wanted.value)
    else {
        return Ok(());
    };
    let message = format!("`{}` is {size}, not {wanted}", sprite.name);
    Err(Diagnostic::error(Code::Value, &sprite.name.span, message)
        .also(&wanted.span, "the group's size"))
}
