//! An object's element in, and what it says of itself out, before it is placed in a map.

use embedded_graphics::geometry::{Point, Size};
use embedded_graphics::primitives::Rectangle;

use super::properties;
use super::reader::{Numbering, Reader};
use crate::diagnostic::{Code, Diagnostic};
use crate::import::element::{self, Element, expected};
use crate::import::map::TileRef;
use crate::model::map::Shape;
use crate::model::property::{Property, Type, Value, overlay};
use crate::name::Name;

/// What an object or a template says of itself.
#[derive(Clone, Default)]
pub(super) struct Draft {
    pub name: Option<Name>,
    pub class: Option<Name>,
    width: Option<i32>,
    height: Option<i32>,
    pub rotation: Option<f64>,
    pub is_visible: Option<bool>,
    pub shape: Option<Shape>,
    pub tile: Option<TileRef>,
    pub properties: Vec<Property>,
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
    pub fn read(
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

    pub fn area(&self, position: Point) -> Rectangle {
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
