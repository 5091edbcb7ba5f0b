//! An object in, and the same with what its class, its tile and its template give it out.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use embedded_graphics::geometry::Point;

use super::draft::Draft;
use super::reader::{Numbering, Reader};
use super::{properties, tilesets};
use crate::diagnostic::Diagnostic;
use crate::import::element::{self, Element};
use crate::import::map::{Style, TileRef};
use crate::model::map::{ObjectFacts, Shape};
use crate::model::property::overlay;
use crate::name::Name;
use crate::source::Spanned;

pub(super) type Templates = HashMap<PathBuf, Draft>;

/// Where an object is written.
pub(super) struct Context<'a> {
    pub path: &'a Path,
    pub numbering: &'a Numbering,
    pub layer: &'a Name,
    pub style: Style,
}

pub(super) fn read(
    object: &Element<'_>,
    context: &Context<'_>,
    templates: &mut Templates,
    reader: &mut Reader<'_>,
) -> Result<(ObjectFacts, Option<TileRef>), Diagnostic> {
    let base = match object.path("template", context.path) {
        Some(file) => template(&file, templates, reader)?,
        None => Draft::default(),
    };
    let draft = Draft::read(object, base, context.numbering, reader)?;

    let of_tile =
        draft.tile.and_then(|tile| reader.tilesets[tile.tileset as usize].tiles.get(&tile.id));
    let class = draft.class.clone().or_else(|| of_tile?.class.clone());
    let mut properties = reader.types.defaults(class.as_ref());
    overlay(&mut properties, of_tile.into_iter().flat_map(|tile| tile.properties.clone()));
    overlay(&mut properties, draft.properties.clone());

    let position = object.point("x", "y")? + context.style.offset;
    let mut area = draft.area(position);
    if let Some(tile) = draft.tile {
        let [across, down] = reader.alignments[tile.tileset as usize];
        area.top_left -=
            Point::new(area.size.width as i32 * across, area.size.height as i32 * down) / 2;
    }
    let facts = ObjectFacts {
        key: object.name("id").map_or(String::new(), |id| properties::key_of(&id)),
        name: draft.name.map_or_else(
            || object.span().with(String::new()),
            |name| object.span().with(name.value),
        ),
        class: class.unwrap_or_else(|| object.span().with("object".to_owned())),
        layer: context.layer.clone(),
        position,
        area,
        rotation: (draft.rotation.unwrap_or(0.0).round() % 360.0) as i16,
        is_visible: context.style.is_visible && draft.is_visible.unwrap_or(true),
        shape: draft.shape.unwrap_or(Shape::Rectangle),
        properties,
    };
    Ok((facts, draft.tile))
}

fn template(
    file: &Spanned<PathBuf>,
    templates: &mut Templates,
    reader: &mut Reader<'_>,
) -> Result<Draft, Diagnostic> {
    if let Some(known) = templates.get(&file.value) {
        return Ok(known.clone());
    }
    let source = (reader.open)(file, "template")?;
    let draft = element::read(&source, "a Tiled template", |root| {
        let numbering = tilesets::read_all(root, file, reader)?;
        Draft::read(&root.required_child("object")?, Draft::default(), &numbering, reader)
    })?;
    templates.insert(file.value.clone(), draft.clone());
    Ok(draft)
}
