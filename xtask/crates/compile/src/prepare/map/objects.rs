//! Gives a map's objects their pictures, their areas and their order of drawing.

use embedded_graphics::geometry::Point;
use gridsprite_import::map::{EditorObject, TileRef};
use gridsprite_model::color::Rgba;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::map::{Object, ObjectFacts, Parallax, PlacedTile, Stacking, rectangle};
use gridsprite_model::pixmap::Size;
use gridsprite_model::property::{Property, Type, Value};
use gridsprite_model::transform::geometry::Orient;

use super::collision::{self, CollisionDetail, TileTransform};
use super::cutter::TileCutter;
use super::tilesets::Tilesets;

/// Sets each object's place in the drawing order. `plane_layers` holds the number of each plane's
/// layer, from the bottom up.
pub(super) fn stack(objects: &mut [EditorObject], plane_layers: &[usize]) {
    let mut order: Vec<&mut EditorObject> = objects.iter_mut().collect();
    order.sort_by(|one, other| {
        one.style.number.cmp(&other.style.number).then(one.depth.total_cmp(&other.depth))
    });
    for (rank, object) in order.into_iter().enumerate() {
        let planes_below = plane_layers.partition_point(|layer| *layer < object.style.number);
        object.facts.stacking = Stacking { planes_below, rank };
    }
}

/// Returns rarely needed data about objects: parallax, drawing order and text styles. It is stored
/// as properties of the map, so that maps without it pay nothing.
pub(super) fn map_properties(objects: &[EditorObject]) -> Result<Vec<Property>, Diagnostic> {
    let mut properties: Vec<Property> = Vec::new();
    for layer in objects.chunk_by(|one, next| one.style.number == next.style.number) {
        let name = &layer[0].facts.layer;
        let parallax = layer[0].style.stored_parallax(name)?;
        if parallax != Parallax::NONE {
            let factors = Point::new(parallax.factors[0].into(), parallax.factors[1].into());
            for (called, point) in [("parallax", factors), ("parallax rest", parallax.rest)] {
                properties.push(
                    Property::new(&name.span, called, Type::Point, Value::Point(point))
                        .within(name),
                );
            }
        }
    }
    properties.extend(draw_order(objects));
    properties.extend(text_styles(objects));
    Ok(properties)
}

/// Lists the tile objects from the bottom up, or returns `None` if the map already has that order.
fn draw_order(objects: &[EditorObject]) -> Option<Property> {
    let mut shown: Vec<&ObjectFacts> =
        objects.iter().filter(|object| object.tile.is_some()).map(|object| &object.facts).collect();
    if shown.is_sorted_by_key(|facts| facts.stacking.rank) {
        return None;
    }
    shown.sort_by_key(|facts| facts.stacking.rank);
    let links = shown.iter().map(|facts| Value::Link(facts.key.clone())).collect();
    Some(Property::new(&shown[0].name.span, "draw order", Type::Link.list(), Value::List(links)))
}

fn text_styles(objects: &[EditorObject]) -> Option<Property> {
    let texts = || objects.iter().filter(|object| !object.text_style.is_empty());
    let record = |EditorObject { facts, text_style, .. }: &EditorObject| {
        let link =
            Property::new(&facts.name.span, "object", Type::Link, Value::Link(facts.key.clone()));
        Value::Record([link].into_iter().chain(text_style.iter().cloned()).collect())
    };
    let kind = Type::Record("text style".to_owned()).list();
    let place = &texts().next()?.facts.name.span;
    Some(Property::new(place, "text styles", kind, Value::List(texts().map(record).collect())))
}

/// Converts an editor's object, and adds its tile to the group if it has one.
pub(super) fn place(
    object: EditorObject,
    tilesets: Tilesets<'_>,
    cutter: &mut TileCutter<'_>,
) -> Result<Object<PlacedTile>, Diagnostic> {
    match object.tile {
        Some(tile) => with_tile(object.facts, tile, object.style.tint, tilesets, cutter),
        None => Ok(Object { facts: object.facts, tile: None }),
    }
}

/// Moves a tile object's area to where Tiled's `CellRenderer` draws it.
fn with_tile(
    mut facts: ObjectFacts,
    tile: TileRef,
    tint: Rgba,
    tilesets: Tilesets<'_>,
    cutter: &mut TileCutter<'_>,
) -> Result<Object<PlacedTile>, Diagnostic> {
    let asked =
        Size { width: facts.area.size.width as usize, height: facts.area.size.height as usize };
    let (placed, drawn) = cutter.whole(tile, asked, tint, tilesets, || facts.name.span.clone())?;
    let Size { width, height } = drawn.view.size;
    let [across, down] = tilesets.of(tile).alignment;
    let aligned = Point::new(width as i32 * across, height as i32 * down) / 2;
    // A tile whose rows and columns are swapped keeps its bottom left corner.
    let size = Orient::from(tile.flips).size(drawn.view.size);
    let sunk = Point::new(0, height as i32 - size.height as i32);
    facts.area = rectangle(facts.position - aligned + drawn.offset + sunk, size);

    let transform = TileTransform { flips: tile.flips, ..TileTransform::upright(drawn.view) };
    let boxes = collision::properties(tilesets.colliders(tile), transform, CollisionDetail::Boxes);
    for own in facts.properties.iter_mut().filter(|own| tilesets.detail.takes(&own.name)) {
        own.name.value.insert_str(0, "own ");
    }
    facts.properties.extend(boxes);
    Ok(Object { facts, tile: Some(placed) })
}
