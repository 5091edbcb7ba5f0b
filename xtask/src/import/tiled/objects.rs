//! An object in, and the same with what its class, its tile and its template give it out.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use embedded_graphics::geometry::{Point, Size};
use embedded_graphics::primitives::Rectangle;

use super::reader::{Numbering, Reader};
use super::{properties, tilesets};
use crate::diagnostic::{Code, Diagnostic};
use crate::import::element::{self, Element, expected};
use crate::import::map::{Style, TileRef};
use crate::model::map::{ObjectFacts, Shape};
use crate::model::property::{Property, Type, Value, overlay};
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

/// What an object or a template says of itself.
#[derive(Clone, Default)]
pub(super) struct Draft {
    name: Option<Name>,
    class: Option<Name>,
    width: Option<i32>,
    height: Option<i32>,
    rotation: Option<f64>,
    is_visible: Option<bool>,
    shape: Option<Shape>,
    tile: Option<TileRef>,
    properties: Vec<Property>,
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

/// The shapes of a tile's collision editor, as its property `collision`.
pub(super) fn collision_boxes(
    shapes: &Element<'_>,
    reader: &mut Reader<'_>,
) -> Result<Option<Property>, Diagnostic> {
    let mut boxes: Vec<Value> = Vec::new();
    for object in shapes.each("object", "objects")? {
        let draft = Draft::outline(&object, Draft::default())?;
        if let Some(shape) = draft.shape.as_ref().filter(|shape| **shape != Shape::Point) {
            let message =
                format!("a tile's collision {} is kept as the rectangle around it", shape.name());
            reader.warnings.push(Diagnostic::warning(Code::Map, &object.span(), message));
        }
        boxes.push(Value::Area(draft.area(object.point("x", "y")?)));
    }
    let name = shapes.span().with("collision".to_owned());
    Ok((!boxes.is_empty()).then(|| Property {
        name,
        kind: Type::List(Box::new(Type::Area)),
        value: Value::List(boxes),
    }))
}

impl Draft {
    /// What `object` leaves out, it takes from `base`.
    fn read(
        object: &Element<'_>,
        base: Self,
        numbering: &Numbering,
        reader: &Reader<'_>,
    ) -> Result<Self, Diagnostic> {
        let mut draft = Self::outline(object, base)?;
        draft.name = object.text("name").or(draft.name);
        draft.class = properties::class(object).or(draft.class);
        if let Some(global) = object.whole("gid")? {
            draft.tile = numbering.tile(global, || object.span())?;
        }
        overlay(&mut draft.properties, properties::read(object, reader.types)?);
        Ok(draft)
    }

    fn outline(object: &Element<'_>, base: Self) -> Result<Self, Diagnostic> {
        let side = |name: &str| object.text(name).as_ref().map(element::pixels).transpose();
        Ok(Self {
            width: side("width")?.or(base.width),
            height: side("height")?.or(base.height),
            rotation: object.real("rotation")?.or(base.rotation),
            is_visible: object.flag("visible")?.or(base.is_visible),
            shape: shape(object)?.or(base.shape.clone()),
            ..base
        })
    }

    fn area(&self, position: Point) -> Rectangle {
        let corners = self.shape.as_ref().map_or(&[][..], Shape::corners).iter().copied();
        let least = corners.clone().fold(Point::zero(), Point::component_min);
        let size = Point::new(self.width.unwrap_or(0), self.height.unwrap_or(0));
        let most = corners.fold(size.component_max(Point::zero()), Point::component_max);
        Rectangle::new(
            position + least,
            Size::new((most.x - least.x) as u32, (most.y - least.y) as u32),
        )
    }
}

fn shape(object: &Element<'_>) -> Result<Option<Shape>, Diagnostic> {
    let has = |name: &str| object.child(name).is_some_and(|child| child.raw() != "false");
    Ok(if let Some(outline) = object.child("polygon") {
        Some(Shape::Polygon(corners(&outline)?))
    } else if let Some(outline) = object.child("polyline") {
        Some(Shape::Polyline(corners(&outline)?))
    } else if let Some(text) = object.child("text") {
        let words = if text.is_xml() { text.content() } else { text.text("text") };
        Some(Shape::Text(words.map(|words| words.value).unwrap_or_default()))
    } else {
        [Shape::Point, Shape::Ellipse, Shape::Capsule].into_iter().find(|shape| has(shape.name()))
    })
}

fn corners(outline: &Element<'_>) -> Result<Vec<Point>, Diagnostic> {
    let Some(written) = outline.text("points") else {
        return outline.items().iter().map(|corner| corner.point("x", "y")).collect();
    };
    let pixels = |number: &str| element::pixels(&written.span.with(number.to_owned()));
    let corner = |pair: &str| {
        let (x, y) =
            pair.split_once(',').ok_or_else(|| expected("corners such as `0,0 8,4`", &written))?;
        Ok(Point::new(pixels(x)?, pixels(y)?))
    };
    written.split_whitespace().map(corner).collect()
}
