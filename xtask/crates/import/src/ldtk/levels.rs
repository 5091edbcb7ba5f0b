//! Reads one level of an LDtk project.

use std::path::Path;

use embedded_graphics::geometry::Point;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::limits::CellCount;
use gridsprite_model::map::Outline;
use gridsprite_model::pixmap::Size;

use super::definitions::Definitions;
use super::fields::{self, Grid};
use super::{background, layers};
use crate::element::{self, Element, expected};
use crate::map::Level;

/// These identify the level to the editor, and colour it in the view of the world.
const BOOKKEEPING: &str = "__header__ iid uid useAutoIdentifier __smartColor externalRelPath";
/// `__bgColor` and `__bgPos` are worked out from the first three. Neighbours follow from places.
const DERIVED: &str = "bgColor bgPivotX bgPivotY __neighbours";

/// A level, and where it lies in its world.
pub(super) struct Placed {
    pub level: Level,
    pub position: Point,
    pub depth: i32,
}

/// `path` is the project's, from which even a level in a file of its own counts its paths.
pub(super) fn read(
    written: &Element<'_>,
    path: &Path,
    definitions: &Definitions,
    cells: &mut CellCount,
) -> Result<Placed, Diagnostic> {
    written.dismiss(BOOKKEEPING);
    written.dismiss(DERIVED);
    let side = |name: &str| {
        let text = written.required(name)?;
        let side = usize::try_from(element::pixels(&text)?).ok().filter(|side| *side > 0);
        side.ok_or_else(|| expected("a size", &text))
    };
    let size = Size { width: side("pxWid")?, height: side("pxHei")? };
    let cell = definitions.cell;
    let grid = Grid { cell, offset: Point::zero() };
    let mut level = Level::new(Outline {
        background: written.name("__bgColor").as_ref().map(fields::color).transpose()?,
        properties: fields::read_all(
            written,
            &definitions.level_fields,
            &definitions.declared.enums,
            grid,
        )?,
        ..Outline::plain(written.required("identifier")?, size, cell, Vec::new())
    });

    if let Some(layer) = background::read(written, path, cell)? {
        level.outline.layers.push(layer.name.clone());
        level.layers.push(layer);
    }
    // LDtk lists them from the top down.
    for layer in written.required_child("layerInstances")?.items().iter().rev() {
        layers::add(layer, definitions, cells, &mut level)?;
    }
    let depth = written.whole("worldDepth")?.unwrap_or(0);
    Ok(Placed { level, position: written.point("worldX", "worldY")?, depth })
}
