//! Reads an object, with what its class, its tile and its template give it.

use std::path::{Path, PathBuf};

use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::map::{ObjectFacts, Shape, Stacking};
use gridsprite_model::name::Name;
use gridsprite_model::source::Spanned;

use super::draft::{self, Draft};
use super::numbering::Numbering;
use super::properties::overlay;
use super::reader::Reader;
use super::{tilesets, values};
use crate::element::{self, Element};
use crate::map::{Object, Style, faded};

/// Where an object is written.
pub(super) struct Context<'a> {
    pub path: &'a Path,
    pub numbering: &'a Numbering,
    pub layer: &'a Name,
    pub style: Style,
    /// Whether the layer draws its objects from the top of the map down, and not as it lists them.
    pub is_top_down: bool,
}

pub(super) fn read(
    object: &Element<'_>,
    context: &Context<'_>,
    reader: &mut Reader<'_>,
) -> Result<Object, Diagnostic> {
    let draft = match object.path("template", context.path) {
        Some(file) => template(&file, reader)?.read(object, context.numbering, reader.scope)?,
        None => without_template(object, context.numbering, reader)?,
    };

    // Of its tile it inherits only what is written there, and not the defaults of the tile's class.
    let mut properties = reader.scope.types.defaults(draft.class.as_ref(), "object");
    let of_tile = draft.tile.and_then(|tile| reader.tile_properties.get(&(tile.tileset, tile.id)));
    overlay(&mut properties, of_tile.into_iter().flatten().cloned());
    overlay(&mut properties, draft.properties.clone());

    let place = object.span();
    let position = object.point("x", "y")? + context.style.offset;
    // Tiled numbers an old object, which has no ID, as it loads it.
    let id = object.name("id").filter(|id| id.trim() != "0");
    let id = id.map_or(format!("at {}", place.range.start), |id| id.value);
    let facts = ObjectFacts {
        key: values::key_of(reader.scope.map, &id),
        area: draft.area(position),
        name: place.with(draft.name.map(|name| name.value).unwrap_or_default()),
        class: draft.class.unwrap_or_else(|| place.with("object".to_owned())),
        layer: context.layer.clone(),
        position,
        rotation: (draft.rotation.round() % 360.0) as i16,
        is_visible: context.style.is_visible && !draft.is_hidden,
        shape: draft.shape.unwrap_or(Shape::Rectangle),
        properties,
        stacking: Stacking::default(),
    };
    let tint = faded(context.style.tint, draft.opacity.unwrap_or(1.0));
    Ok(Object {
        facts,
        tile: draft.tile,
        style: Style { tint, ..context.style },
        depth: if context.is_top_down { object.real("y")?.unwrap_or(0.0) } else { 0.0 },
        text_style: draft.text_style,
    })
}

/// Reads an object that has its tile's class, unless it has one of its own.
fn without_template(
    object: &Element<'_>,
    numbering: &Numbering,
    reader: &Reader<'_>,
) -> Result<Draft, Diagnostic> {
    let mut draft = Draft::default().read(object, numbering, reader.scope)?;
    let tile =
        draft.tile.and_then(|tile| reader.tilesets[tile.tileset as usize].tiles.get(&tile.id));
    draft.class = draft.class.or_else(|| tile?.class.clone());
    Ok(draft)
}

fn template(file: &Spanned<PathBuf>, reader: &mut Reader<'_>) -> Result<Draft, Diagnostic> {
    if let Some(known) = reader.templates.get(&file.value) {
        return Ok(known.clone());
    }
    let source = (reader.open)(file, "template")?;
    let draft = element::read(&source, "a Tiled template", |root| {
        let numbering = tilesets::read_all(root, file, reader)?;
        without_template(&draft::object_of_template(root)?, &numbering, reader)
    })?;
    reader.templates.insert(file.value.clone(), draft.clone());
    Ok(draft)
}
