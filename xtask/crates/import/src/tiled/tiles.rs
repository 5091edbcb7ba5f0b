//! Reads what a tileset says of single tiles: pictures, properties, collision shapes and animations.

use std::collections::BTreeMap;
use std::path::Path;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::map::Shape;
use gridsprite_model::pixmap::{Area, Position};
use gridsprite_model::property::{Property, Type, Value};
use gridsprite_model::source::Spanned;

use super::draft::{self, Draft};
use super::numbering::Numbering;
use super::pictures;
use super::properties::{self, overlay};
use super::reader::Reader;
use crate::element::{self, Element};
use crate::map::{Collider, TileFacts};

/// An hour. A frame is stored as steps of at most 65,535 ms.
const LONGEST_FRAME_MS: u32 = 3_600_000;

/// These guide the editor's brushes, whose work is in the cells.
const BRUSH_HINTS: &str = "terrain probability";
/// Collision shapes are saved as an object layer, which nothing draws.
const SHAPE_LAYER_LOOKS: &str =
    "id name type draworder color opacity visible locked x y width height";

/// The tileset must be the next that the reader will add.
pub(super) fn read_all(
    tileset: &Element<'_>,
    path: &Path,
    reader: &mut Reader<'_>,
) -> Result<BTreeMap<u32, TileFacts>, Diagnostic> {
    let scope = reader.scope;
    let mut tiles: BTreeMap<u32, TileFacts> = BTreeMap::new();
    for (id, tile) in listed(tileset)? {
        tiles.insert(id, facts(&tile, path, reader)?);
    }
    // Before Tiled 1.2, JSON had the tiles' properties in tables of their own.
    let types = tileset.child("tilepropertytypes");
    if let Some(tables) = tileset.child("tileproperties") {
        for (id, table) in tables.members() {
            let types = types.as_ref().and_then(|types| types.child(id));
            let tile = tiles.entry(element::whole(&table.span().with(id.to_owned()))?).or_default();
            overlay(&mut tile.properties, scope.read_old(&table, types.as_ref())?);
        }
    }

    for (id, tile) in &mut tiles {
        let defaults = scope.types.defaults(tile.class.as_ref(), "tile");
        let own = std::mem::replace(&mut tile.properties, defaults);
        overlay(&mut tile.properties, own.clone());
        reader.tile_properties.insert((reader.tilesets.len() as u32, *id), own);
    }
    Ok(tiles)
}

/// Lists each tile with its ID. Before Tiled 1.2, JSON had a table of them.
fn listed<'a>(tileset: &Element<'a>) -> Result<Vec<(u32, Element<'a>)>, Diagnostic> {
    match tileset.child("tiles").filter(Element::is_object) {
        Some(table) => {
            let members = table.members().into_iter();
            members
                .map(|(id, tile)| Ok((element::whole(&tile.span().with(id.to_owned()))?, tile)))
                .collect()
        }
        None => {
            let tiles = tileset.each("tile", "tiles")?.into_iter();
            tiles.map(|tile| Ok((tile.required_whole("id")?, tile))).collect()
        }
    }
}

fn facts(
    tile: &Element<'_>,
    path: &Path,
    reader: &mut Reader<'_>,
) -> Result<TileFacts, Diagnostic> {
    let scope = reader.scope;
    tile.dismiss(BRUSH_HINTS);
    let mut facts = TileFacts { class: properties::class(tile), ..TileFacts::default() };
    if let Some(layer) = tile.child("objectgroup") {
        layer.dismiss(SHAPE_LAYER_LOOKS);
        // Tiled moves this layer's properties to the tile.
        facts.properties = scope.read(&layer)?;
        for shape in layer.each("object", "objects")? {
            facts.colliders.push(collider(&shape, path, reader)?);
        }
    }
    overlay(&mut facts.properties, scope.read(tile)?);

    facts.picture = pictures::read(tile, path)?;
    let start = |name: &str| Ok(usize::from(tile.whole::<u16>(name)?.unwrap_or(0)));
    let corner = Position { x: start("x")?, y: start("y")? };
    if let Some(picture) = facts.picture.as_mut().filter(|_| tile.text("width").is_some()) {
        picture.area = Some(Area { corner, size: tile.size("width", "height")? });
    }

    let mut frames: Vec<(Spanned<u32>, u32)> = Vec::new();
    for frame in tile.list("animation")? {
        let id = frame.required("tileid")?;
        frames.push((id.span.with(element::whole(&id)?), frame.required_whole("duration")?));
    }
    if frames.is_empty() && tile.is_xml() {
        frames = frames_in_properties(&facts.properties);
    }
    facts.animation = steps(frames)?;
    Ok(facts)
}

fn collider(
    object: &Element<'_>,
    path: &Path,
    reader: &mut Reader<'_>,
) -> Result<Collider, Diagnostic> {
    object.dismiss("id");
    // A collision shape cannot be a tile, and so neither can its template.
    let (scope, no_tiles) = (reader.scope, Numbering(Vec::new()));
    let template = match object.path("template", path) {
        Some(file) => {
            element::read(&(reader.open)(&file, "template")?, "a Tiled template", |root| {
                Draft::default().read(&draft::object_of_template(root)?, &no_tiles, scope)
            })?
        }
        None => Draft::default(),
    };
    let draft = template.read(object, &no_tiles, scope)?;
    let position = object.point("x", "y")?;
    let mut properties = scope.types.defaults(draft.class.as_ref(), "object");
    overlay(&mut properties, draft.properties.clone());
    Ok(Collider {
        area: draft.area(position),
        name: draft.name.unwrap_or_else(|| object.span().with(String::new())),
        class: draft.class,
        shape: draft.shape.unwrap_or(Shape::Rectangle),
        position,
        rotation: draft.rotation,
        properties,
    })
}

/// Reads `animation-frame0`, `animation-delay0` and so on, which Tiled plays for The Mana World.
/// Those delays are hundredths of a second.
fn frames_in_properties(properties: &[Property]) -> Vec<(Spanned<u32>, u32)> {
    let number = |name: String| {
        let found = properties.iter().find(|property| property.name.value == name)?;
        let Value::Int(whole) = found.value.converted(&Type::Int)? else { return None };
        Some(found.name.span.with(u32::try_from(whole).ok()?))
    };
    let frame = |index: usize| {
        let delay = number(format!("animation-delay{index}"))?;
        Some((number(format!("animation-frame{index}"))?, delay.saturating_mul(10)))
    };
    (0..).map_while(frame).collect()
}

/// Tiled stays for ever on a frame of no length, so one at the start makes a still.
fn steps(frames: Vec<(Spanned<u32>, u32)>) -> Result<Vec<(Spanned<u32>, u16)>, Diagnostic> {
    let mut steps: Vec<(Spanned<u32>, u16)> = Vec::new();
    for (id, ms) in frames {
        if ms == 0 && steps.is_empty() {
            return Ok(vec![(id, 0)]);
        }
        if ms == 0 {
            let message = "Tiled stops on this frame, which lasts 0 ms, but a tile's animation always repeats";
            return Err(Diagnostic::error(Code::Map, &id.span, message)
                .help("give it a duration, or remove it"));
        }
        if ms > LONGEST_FRAME_MS {
            let message = format!("this frame lasts {ms} ms, and the limit is {LONGEST_FRAME_MS}");
            return Err(Diagnostic::error(Code::Limit, &id.span, message));
        }
        for start in (0..ms).step_by(u16::MAX.into()) {
            steps.push((id.clone(), u16::try_from(ms - start).unwrap_or(u16::MAX)));
        }
    }
    Ok(steps)
}
