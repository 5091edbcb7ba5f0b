//! Reads what an object or a template says of itself, before it is placed in a map or on a tile.

use embedded_graphics::geometry::{Point, Size};
use embedded_graphics::primitives::Rectangle;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::map::Shape;
use gridsprite_model::name::Name;
use gridsprite_model::property::Property;

use super::numbering::Numbering;
use super::properties::{self, Scope, overlay};
use super::text;
use crate::element::{self, Element, expected};
use crate::map::TileRef;

#[derive(Clone, Default)]
pub(super) struct Draft {
    pub name: Option<Name>,
    pub class: Option<Name>,
    size: Point,
    pub rotation: f64,
    pub opacity: Option<f64>,
    pub is_hidden: bool,
    pub shape: Option<Shape>,
    pub text_style: Vec<Property>,
    pub tile: Option<TileRef>,
    pub properties: Vec<Property>,
}

impl Draft {
    /// Overrides whatever `object` writes, by the rules of Tiled's `MapObject::syncWithTemplate`.
    pub fn read(
        mut self,
        object: &Element<'_>,
        numbering: &Numbering,
        scope: Scope<'_>,
    ) -> Result<Self, Diagnostic> {
        self.name = object.text("name").filter(|name| !name.is_empty()).or(self.name);
        self.class = properties::class(object).or(self.class);
        let size = object.point("width", "height")?;
        if (size.x > 0 && size.y > 0) || self.size == Point::zero() {
            self.size = size;
        }
        self.rotation = object.real("rotation")?.unwrap_or(self.rotation);
        self.opacity = object.real("opacity")?.or(self.opacity);
        self.is_hidden = object.flag("visible")?.map_or(self.is_hidden, |is_visible| !is_visible);
        if let Some(written) = object.child("text") {
            self.shape = Some(Shape::Text(text::words(&written)));
            self.text_style = text::style(&written)?;
        } else if let Some(shape) = shape(object)? {
            self.shape = Some(shape);
            self.text_style.clear();
        }
        let global = object.whole("gid")?.unwrap_or(0);
        self.tile = numbering.tile(global, || object.span())?.or(self.tile);
        overlay(&mut self.properties, scope.read(object)?);
        Ok(self)
    }

    /// Returns the rectangle around it, before it is turned.
    pub fn area(&self, position: Point) -> Rectangle {
        let ends = [Point::zero(), self.size];
        let corners = match &self.shape {
            Some(Shape::Point) => &[],
            Some(Shape::Polygon(corners) | Shape::Polyline(corners)) => &corners[..],
            _ => &ends,
        };
        let least = corners.iter().copied().reduce(Point::component_min).unwrap_or_default();
        let most = corners.iter().copied().reduce(Point::component_max).unwrap_or_default();
        let size = Size::new(most.x.abs_diff(least.x), most.y.abs_diff(least.y));
        Rectangle::new(position + least, size)
    }
}

/// Finds the one object that a template's file holds.
pub(super) fn object_of_template<'a>(root: &Element<'a>) -> Result<Element<'a>, Diagnostic> {
    root.dismiss("type");
    let object = root.required_child("object")?;
    // Each instance has its own.
    object.dismiss("id x y");
    Ok(object)
}

fn shape(object: &Element<'_>) -> Result<Option<Shape>, Diagnostic> {
    let mut found = None;
    for shape in [Shape::Ellipse, Shape::Capsule, Shape::Point] {
        if object.child(shape.name()).is_some_and(|child| child.raw() != "false") {
            found = Some(shape);
        }
    }
    if let Some(outline) = object.child("polygon") {
        found = Some(Shape::Polygon(corners(&outline)?));
    } else if let Some(outline) = object.child("polyline") {
        found = Some(Shape::Polyline(corners(&outline)?));
    }
    Ok(found)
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
