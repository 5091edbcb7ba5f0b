//! Builds a file's sprites from its converted pixels, by following its plan.

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::limits::{self, OutOfMemory};
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::Area;
use gridsprite_model::raster::Raster;
use gridsprite_model::source_art::SourceArt;
use gridsprite_model::sprite::{Frame, Pixels, Sprite};
use gridsprite_model::transform::geometry::Crop;

use crate::config::group::GroupConfig;
use crate::prepare::marks::Marks;
use crate::prepare::plan::{Cuts, PlannedFrame, PlannedSprite, SpritePlan};

/// A file's plan, with a summary of what each cut showed before its alpha and colours were reduced.
pub(super) struct PlanWithSources {
    plan: SpritePlan,
    /// Empty for a grid.
    sources: Vec<Option<SourceArt>>,
}

impl PlanWithSources {
    pub fn of_grid(plan: SpritePlan) -> Self {
        Self { plan, sources: Vec::new() }
    }

    pub fn of_image(plan: SpritePlan, sheets: &[Raster]) -> Self {
        let sources = match &plan.cuts {
            Cuts::Pending(cuts) => {
                cuts.iter().map(|cut| SourceArt::of(&sheets[cut.sheet], cut.area)).collect()
            }
            Cuts::WholeSheets => {
                sheets.iter().map(|sheet| SourceArt::of(sheet, Area::whole(sheet.size()))).collect()
            }
        };
        Self { plan, sources }
    }
}

/// Makes an empty sprite for a file with an error, so that nothing else reports its name as
/// missing.
pub(super) fn faulty(name: Name) -> Sprite {
    Sprite { name, frames: Vec::new() }
}

/// Adds a file's sprites to its group's. A later part of a sequence adds only frames.
pub(super) fn add(
    all: &mut Vec<Sprite>,
    name: &Name,
    sheets: Vec<Pixels>,
    PlanWithSources { plan, sources }: PlanWithSources,
    config: &GroupConfig,
) -> Result<(), Diagnostic> {
    let cuts: Vec<Pixels> = match &plan.cuts {
        Cuts::WholeSheets => sheets,
        Cuts::Pending(cuts) => {
            let cropped = cuts.iter().map(|cut| sheets[cut.sheet].rearranged(&Crop(cut.area)));
            cropped
                .collect::<Result<_, OutOfMemory>>()
                .map_err(|_| limits::out_of_memory(&name.span))?
        }
    };
    let mut uses_left: Vec<usize> = vec![0; cuts.len()];
    for frame in plan.sprites.iter().flat_map(|sprite| &sprite.frames) {
        uses_left[frame.cut] += 1;
    }
    // The last frame to show a cut takes it, so that most are never copied.
    let mut cuts: Vec<Option<Pixels>> = cuts.into_iter().map(Some).collect();
    let mut frame = |PlannedFrame { cut, ms, marks }: PlannedFrame| {
        uses_left[cut] -= 1;
        let pixels = if uses_left[cut] == 0 { cuts[cut].take() } else { cuts[cut].clone() };
        let source = sources.get(cut).copied().flatten();
        let Marks { pivot, boxes, nine_slice } = marks;
        Some(Frame { pixels: pixels?, ms, pivot, boxes, nine_slice, source, jpeg: None })
    };

    let mut sprites: Vec<Sprite> = Vec::new();
    for PlannedSprite { name, frames } in plan.sprites {
        let sprite = Sprite { name, frames: frames.into_iter().filter_map(&mut frame).collect() };
        check_size(&sprite, config)?;
        sprites.push(sprite);
    }
    for sprite in sprites {
        let is_its_start = |earlier: &&mut Sprite| earlier.name.is(&sprite.name);
        match plan.continues.then(|| all.iter_mut().rfind(is_its_start)).flatten() {
            Some(start) => start.frames.extend(sprite.frames),
            None => all.push(sprite),
        }
    }
    Ok(())
}

/// Applies the group's `pivots` table, which sets the pivots of sprites by name.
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
