//! A tile's tileset and ID in, and where its frames are and what properties it has out.

use embedded_graphics::geometry::Point;
use gridsprite_import::map::{Collider, Declared, Document, Sheet, Stretch, TileRef, Tileset};
use gridsprite_model::diagnostic::{Code, Diagnostic, count};
use gridsprite_model::name::{Name, same_name};
use gridsprite_model::pixmap::{Area, Position, Size};
use gridsprite_model::property::{Enum, Property, Type, Value};
use gridsprite_model::source::Span;

use super::collision::{self, Detail, Placement};
use super::sources::{Part, Sources};

// The properties that a tile has without being given them, and their enums.
const ID: &str = "id";
pub const CLASS: &str = "class";
const TILESET: &str = "tileset";
pub const TILE_CLASS: &str = "tile class";
const TILESET_NAME: &str = "tileset name";

/// Those of one file.
#[derive(Clone, Copy)]
pub(super) struct Tilesets<'a> {
    pub all: &'a [Tileset],
    /// Whether an ID alone does not say which tile of the group one is.
    pub has_several: bool,
    pub detail: Detail,
}

/// A tile as it is drawn, before it is flipped.
pub(super) struct Drawn {
    /// Each with how long it shows. All have the size of `view`.
    pub frames: Vec<(Part, u16)>,
    /// How the tile's own picture is scaled.
    pub view: Stretch,
    /// Its tileset's offset, scaled likewise.
    pub offset: Point,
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
            let placement = Placement::upright(Stretch::unscaled(Size { width: 1, height: 1 }));
            declared.tiles.extend(ids.map(|id| self.properties_in(tileset, id, placement)));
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

    pub fn properties(&self, tile: TileRef, placement: Placement) -> Vec<Property> {
        self.properties_in(self.of(tile), tile.id, placement)
    }

    pub fn colliders(&self, tile: TileRef) -> &[Collider] {
        self.of(tile).tiles.get(&tile.id).map_or(&[], |facts| &facts.colliders)
    }

    fn properties_in(&self, tileset: &Tileset, id: u32, placement: Placement) -> Vec<Property> {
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
            let is_taken = [ID, CLASS, TILESET].iter().any(|taken| same_name(taken, &own.name))
                || self.detail.takes(&own.name);
            let name: Name =
                own.name.clone().map(|name| if is_taken { format!("own {name}") } else { name });
            properties.push(Property { name, ..own.clone() });
        }
        let colliders = facts.map_or(&[][..], |facts| &facts.colliders);
        properties.extend(collision::properties(colliders, placement, self.detail));
        properties
    }

    /// Finds a tile's frames, and scales them to `size`. A side of 0 there stands for the tile's
    /// own, to which Tiled scales every frame. `place` is where the tile is asked for.
    pub fn draw(
        &self,
        tile: TileRef,
        size: Size,
        sources: &mut Sources<'_>,
        place: impl Fn() -> Span,
    ) -> Result<Drawn, Diagnostic> {
        let tileset = self.of(tile);
        let steps = tileset.tiles.get(&tile.id).map_or(&[][..], |facts| &facts.animation);
        let own = find(tileset, tile.id, sources, &place)?;
        let or_own = |side: usize, own: usize| if side == 0 { own } else { side };
        let size = Size {
            width: or_own(size.width, own.size().width),
            height: or_own(size.height, own.size().height),
        };

        let mut frames: Vec<(Part, u16)> = Vec::new();
        for (id, ms) in steps {
            frames.push((find(tileset, id.value, sources, || id.span.clone())?, *ms));
        }
        if frames.is_empty() {
            frames.push((own, 0));
        }
        for (part, _) in &mut frames {
            *part = part.scaled_to(size, tileset.keeps_aspect);
        }
        let view = Stretch::fitting(own.size(), size, tileset.keeps_aspect);
        let along =
            |axis: usize| collision::to_pixel(f64::from(tileset.offset[axis]) * view.scale[axis]);
        Ok(Drawn { frames, view, offset: Point::new(along(0), along(1)) })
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
    if tileset.is_built_in {
        let message =
            format!("tileset `{}` is built into LDtk, and its picture is in no file", tileset.name);
        return Err(Diagnostic::error(Code::Map, &place(), message)
            .help("paint with a tileset of your own, or list the other layers in `layers`"));
    }
    let sheet = tileset.sheet.as_ref().ok_or_else(|| lacks(", or no picture for it".to_owned()))?;
    let whole = sources.part(&sheet.picture)?;
    let size = whole.area.size;
    let grid = Size {
        width: sheet.columns.unwrap_or(fitting(sheet, size.width, sheet.tile.width)),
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
    if corner.x >= size.width {
        return Err(lacks(format!(
            ": its picture is {size}, and was wider when the map was saved"
        )));
    }
    let size = Size {
        width: sheet.tile.width.min(size.width - corner.x),
        height: sheet.tile.height.min(size.height - corner.y),
    };
    // A tile that the picture's edge cuts short is still flipped as a whole one.
    let stretch = (size != sheet.tile).then_some(Stretch::unscaled(sheet.tile));
    Ok(Part { area: Area { corner, size }, stretch, ..whole })
}

/// How many tiles lie along a side of a picture, by each editor's own rule.
fn fitting(sheet: &Sheet, length: usize, side: usize) -> usize {
    let pitch = side + sheet.spacing;
    if sheet.has_partial_tiles {
        return length.saturating_sub(2 * sheet.margin).div_ceil(pitch);
    }
    (length + sheet.spacing).saturating_sub(sheet.margin) / pitch
}
