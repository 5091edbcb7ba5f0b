//! Reads an object, and merges in what it inherits from its class, its tile and its template.

use std::path::{Path, PathBuf};

use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::map::{ObjectFacts, ObjectShape, Stacking};
use gridsprite_model::name::Name;
use gridsprite_model::source::Spanned;

use super::cells::GidTable;
use super::object_data::{self, ObjectData};
use super::properties::overlay;
use super::tilesets::{self, TiledLoader};
use super::values;
use crate::element::{self, Element};
use crate::map::{EditorObject, LayerStyle, faded};

/// What an object needs to know about the layer and the file that it is in.
pub(super) struct ObjectLayer<'a> {
    pub path: &'a Path,
    pub gid_table: &'a GidTable,
    pub layer: &'a Name,
    pub style: LayerStyle,
    /// Whether the layer draws its objects sorted by `y`, instead of in list order.
    pub is_top_down: bool,
}

pub(super) fn read(
    object: &Element<'_>,
    context: &ObjectLayer<'_>,
    loader: &mut TiledLoader<'_>,
) -> Result<EditorObject, Diagnostic> {
    let data = match object.path("template", context.path) {
        Some(file) => template(&file, loader)?.read(object, context.gid_table, loader.scope)?,
        None => without_template(object, context.gid_table, loader)?,
    };

    // An object inherits the properties set on its tile, but not the defaults of the tile's class.
    let mut properties = loader.scope.types.defaults(data.class.as_ref(), "object");
    let of_tile = data.tile.and_then(|tile| loader.tile_properties.get(&(tile.tileset, tile.id)));
    overlay(&mut properties, of_tile.into_iter().flatten().cloned());
    overlay(&mut properties, data.properties.clone());

    let place = object.span();
    let position = object.point("x", "y")? + context.style.offset;
    // Objects in old files have no ID. Tiled numbers them on loading; here their offset serves.
    let id = object.non_blank("id").filter(|id| id.trim() != "0");
    let id = id.map_or(format!("at {}", place.range.start), |id| id.value);
    let facts = ObjectFacts {
        key: values::object_key(loader.scope.map, &id),
        area: data.area(position),
        name: place.with(data.name.map(|name| name.value).unwrap_or_default()),
        class: data.class.unwrap_or_else(|| place.with("object".to_owned())),
        layer: context.layer.clone(),
        position,
        rotation: (data.rotation.round() % 360.0) as i16,
        is_visible: context.style.is_visible && !data.is_hidden,
        shape: data.shape.unwrap_or(ObjectShape::Rectangle),
        properties,
        stacking: Stacking::default(),
    };
    let tint = faded(context.style.tint, data.opacity.unwrap_or(1.0));
    Ok(EditorObject {
        facts,
        tile: data.tile,
        style: LayerStyle { tint, ..context.style },
        depth: if context.is_top_down { object.float("y")?.unwrap_or(0.0) } else { 0.0 },
        text_style: data.text_style,
    })
}

/// Reads an object that has no template. If it has no class, it takes the class of its tile.
fn without_template(
    object: &Element<'_>,
    gid_table: &GidTable,
    loader: &TiledLoader<'_>,
) -> Result<ObjectData, Diagnostic> {
    let mut data = ObjectData::default().read(object, gid_table, loader.scope)?;
    if data.class.is_none()
        && let Some(tile) = data.tile
    {
        let facts = loader.tilesets[tile.tileset as usize].tiles.get(&tile.id);
        data.class = facts.and_then(|facts| facts.class.clone());
    }
    Ok(data)
}

/// Loads a template, or returns it from the cache.
fn template(
    file: &Spanned<PathBuf>,
    loader: &mut TiledLoader<'_>,
) -> Result<ObjectData, Diagnostic> {
    if let Some(known) = loader.templates.get(&file.value) {
        return Ok(known.clone());
    }
    let source = (loader.open)(file, "template")?;
    let data = element::read(&source, "a Tiled template", |root| {
        let gid_table = tilesets::read_all(root, file, loader)?;
        without_template(&object_data::object_of_template(root)?, &gid_table, loader)
    })?;
    loader.templates.insert(file.value.clone(), data.clone());
    Ok(data)
}
