//! A tile's tileset and ID in, and where its frames are and what properties it has out.

use super::sources::{Part, Sources};
use crate::diagnostic::{Code, Diagnostic, count};
use crate::import::map::{Declared, Document, Sheet, TileRef, Tileset};
use crate::model::pixmap::{Area, Position, Size};
use crate::model::property::{Enum, Property, Type, Value};
use crate::name::{Name, same_name};
use crate::source::Span;

// The properties that a tile has without being given them, and their enums.
const ID: &str = "id";
pub(crate) const CLASS: &str = "class";
const TILESET: &str = "tileset";
pub(crate) const TILE_CLASS: &str = "tile class";
const TILESET_NAME: &str = "tileset name";

/// Those of one file.
#[derive(Clone, Copy)]
pub(super) struct Tilesets<'a> {
    pub all: &'a [Tileset],
    /// Whether an ID alone does not say which tile of the group one is.
    pub has_several: bool,
}

pub(super) fn are_several(documents: &[Document]) -> bool {
    let with_art = |tileset: &&Tileset| tileset.sheet.is_some() || !tileset.tiles.is_empty();
    let mut names = documents
        .iter()
        .flat_map(|document| &document.tilesets)
        .filter(with_art)
        .map(|tileset| &tileset.name.value);
    names.next().is_some_and(|first| names.any(|other| other != first))
}

impl Tilesets<'_> {
    /// What every tile has, so that a program compiles whichever of them its maps use.
    pub fn declared(&self) -> Declared {
        let mut declared = Declared::default();
        for tileset in self.all {
            let ids = tileset.tiles.keys().copied().chain([0]);
            declared.tiles.extend(ids.map(|id| self.properties_in(tileset, id)));
            let classes = tileset.tiles.values().filter_map(|tile| tile.class.clone());
            let name = |name: &str| tileset.name.span.with(name.to_owned());
            declared.enums.push(Enum { name: name(TILE_CLASS), variants: classes.collect() });
            declared
                .enums
                .push(Enum { name: name(TILESET_NAME), variants: vec![tileset.name.clone()] });
        }
        declared
    }

    pub fn of(&self, tile: TileRef) -> &Tileset {
        &self.all[tile.tileset as usize]
    }

    pub fn properties(&self, tile: TileRef) -> Vec<Property> {
        self.properties_in(self.of(tile), tile.id)
    }

    fn properties_in(&self, tileset: &Tileset, id: u32) -> Vec<Property> {
        let facts = tileset.tiles.get(&id);
        let property = |name: &str, kind: Type, value: Value| Property {
            name: tileset.name.span.with(name.to_owned()),
            kind,
            value,
        };
        let mut properties = vec![property(ID, Type::Int, Value::Int(id as i32))];
        if self.has_several {
            properties.push(property(
                TILESET,
                Type::Enum(TILESET_NAME.to_owned()),
                Value::Variant(tileset.name.value.clone()),
            ));
        }
        if let Some(class) = facts.and_then(|facts| facts.class.as_ref()) {
            properties.push(property(
                CLASS,
                Type::Enum(TILE_CLASS.to_owned()).optional(),
                Value::Variant(class.value.clone()),
            ));
        }
        for own in facts.into_iter().flat_map(|facts| &facts.properties) {
            let is_taken = [ID, CLASS, TILESET].iter().any(|taken| same_name(taken, &own.name));
            let name: Name =
                own.name.clone().map(|name| if is_taken { format!("own {name}") } else { name });
            properties.push(Property { name, ..own.clone() });
        }
        properties
    }

    /// Each with how long it shows. `place` is where the tile is asked for.
    pub fn frames(
        &self,
        tile: TileRef,
        sources: &mut Sources<'_>,
        place: impl Fn() -> Span,
    ) -> Result<Vec<(Part, u16)>, Diagnostic> {
        let tileset = self.of(tile);
        let steps = tileset.tiles.get(&tile.id).map_or(&[][..], |facts| &facts.animation);
        if steps.is_empty() {
            return Ok(vec![(find(tileset, tile.id, sources, place)?, 0)]);
        }
        steps
            .iter()
            .map(|(id, ms)| Ok((find(tileset, id.value, sources, || id.span.clone())?, *ms)))
            .collect()
    }
}

fn find(
    tileset: &Tileset,
    id: u32,
    sources: &mut Sources<'_>,
    place: impl Fn() -> Span,
) -> Result<Part, Diagnostic> {
    let lacks = |cause: String| {
        let message = format!("tileset `{}` has no tile {id}{cause}", tileset.name);
        Diagnostic::error(Code::Map, &place(), message).also(&tileset.name.span, "the tileset")
    };
    if let Some(picture) = tileset.tiles.get(&id).and_then(|facts| facts.picture.as_ref()) {
        return sources.part(picture);
    }
    let sheet = tileset.sheet.as_ref().ok_or_else(|| lacks(String::new()))?;
    let whole = sources.part(&sheet.picture)?;
    let size = whole.area.size;
    let grid = Size {
        width: fitting(sheet, size.width, sheet.tile.width),
        height: fitting(sheet, size.height, sheet.tile.height),
    };
    if id as usize >= grid.area() {
        return Err(lacks(format!(
            ": its picture is {size}, which makes {}",
            count(grid.area(), "tile")
        )));
    }
    let cell = grid.position_of(id as usize);
    let start = |index: usize, side: usize| sheet.margin + index * (side + sheet.spacing);
    let corner =
        Position { x: start(cell.x, sheet.tile.width), y: start(cell.y, sheet.tile.height) };
    let size = Size {
        width: sheet.tile.width.min(size.width - corner.x),
        height: sheet.tile.height.min(size.height - corner.y),
    };
    Ok(Part { area: Area { corner, size }, ..whole })
}

/// How many tiles lie along a side of a picture, by each editor's own rule.
fn fitting(sheet: &Sheet, length: usize, side: usize) -> usize {
    let pitch = side + sheet.spacing;
    if sheet.has_partial_tiles {
        return length.saturating_sub(2 * sheet.margin).div_ceil(pitch);
    }
    (length + sheet.spacing).saturating_sub(sheet.margin) / pitch
}
