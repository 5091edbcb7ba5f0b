//! Reads the fields that an object and a template share: name, class, shape, text and properties.

use embedded_graphics::geometry::{Point, Size};
use embedded_graphics::primitives::Rectangle;
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::map::ObjectShape;
use gridsprite_model::name::Name;
use gridsprite_model::property::{Property, Type, Value};

use super::cells::GidTable;
use super::properties::{self, PropertyScope, overlay};
use super::values;
use crate::element::Element;
use crate::element::parse::{self, expected};
use crate::map::TileRef;

/// An object's own data, before it is placed in a map or on a tile.
#[derive(Clone, Default)]
pub(super) struct ObjectData {
    pub name: Option<Name>,
    pub class: Option<Name>,
    size: Point,
    pub rotation: f64,
    pub opacity: Option<f64>,
    pub is_hidden: bool,
    pub shape: Option<ObjectShape>,
    pub text_style: Vec<Property>,
    pub tile: Option<TileRef>,
    pub properties: Vec<Property>,
}

impl ObjectData {
    /// Overrides this data with the fields that `object` sets, by the rules of Tiled's
    /// `MapObject::syncWithTemplate`. `self` is the object's template, or the default.
    pub fn read(
        mut self,
        object: &Element<'_>,
        gid_table: &GidTable,
        scope: PropertyScope<'_>,
    ) -> Result<Self, Diagnostic> {
        self.name = object.text("name").filter(|name| !name.is_empty()).or(self.name);
        self.class = properties::class(object).or(self.class);
        let size = object.point("width", "height")?;
        if (size.x > 0 && size.y > 0) || self.size == Point::zero() {
            self.size = size;
        }
        self.rotation = object.float("rotation")?.unwrap_or(self.rotation);
        self.opacity = object.float("opacity")?.or(self.opacity);
        if let Some(is_visible) = object.boolean("visible")? {
            self.is_hidden = !is_visible;
        }
        if let Some(written) = object.child("text") {
            self.shape = Some(ObjectShape::Text(text_content(&written)));
            self.text_style = text_style(&written)?;
        } else if let Some(shape) = shape(object)? {
            self.shape = Some(shape);
            self.text_style.clear();
        }
        let gid = object.integer("gid")?.unwrap_or(0);
        self.tile = gid_table.tile(gid, || object.span())?.or(self.tile);
        overlay(&mut self.properties, scope.read(object)?);
        Ok(self)
    }

    /// Returns the object's bounding box before rotation.
    pub fn area(&self, position: Point) -> Rectangle {
        let ends = [Point::zero(), self.size];
        let corners = match &self.shape {
            Some(ObjectShape::Point) => &[],
            Some(ObjectShape::Polygon(corners) | ObjectShape::Polyline(corners)) => &corners[..],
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
    root.ignore("type");
    let object = root.required_child("object")?;
    // Each instance of the template has its own ID and position.
    object.ignore("id x y");
    Ok(object)
}

fn shape(object: &Element<'_>) -> Result<Option<ObjectShape>, Diagnostic> {
    let mut found = None;
    for shape in [ObjectShape::Ellipse, ObjectShape::Capsule, ObjectShape::Point] {
        if object.child(shape.name()).is_some_and(|child| child.raw() != "false") {
            found = Some(shape);
        }
    }
    if let Some(outline) = object.child("polygon") {
        found = Some(ObjectShape::Polygon(corners(&outline)?));
    } else if let Some(outline) = object.child("polyline") {
        found = Some(ObjectShape::Polyline(corners(&outline)?));
    }
    Ok(found)
}

fn corners(outline: &Element<'_>) -> Result<Vec<Point>, Diagnostic> {
    let Some(written) = outline.text("points") else {
        return outline.items().iter().map(|corner| corner.point("x", "y")).collect();
    };
    let pixels = |number: &str| parse::pixels(&written.span.with(number.to_owned()));
    let corner = |pair: &str| {
        let (x, y) =
            pair.split_once(',').ok_or_else(|| expected("corners such as `0,0 8,4`", &written))?;
        Ok(Point::new(pixels(x)?, pixels(y)?))
    };
    written.split_whitespace().map(corner).collect()
}

const DEFAULT_TEXT_COLOR: [u8; 4] = [0, 0, 0, u8::MAX];
const DEFAULT_TEXT_SIZE: i32 = 16;

fn text_content(text: &Element<'_>) -> String {
    let words = if text.is_xml() { text.content() } else { text.text("text") };
    words.map(|words| words.value).unwrap_or_default()
}

/// Reads every font and layout setting of a text object, with Tiled's defaults for missing ones.
fn text_style(text: &Element<'_>) -> Result<Vec<Property>, Diagnostic> {
    let place = text.span();
    let size = text.integer("pixelsize")?.unwrap_or(DEFAULT_TEXT_SIZE);
    let color = values::color(text, "color")?.unwrap_or(DEFAULT_TEXT_COLOR);
    let mut style = vec![
        Property::new(&place, "pixelsize", Type::Int, Value::Int(size)),
        Property::new(&place, "color", Type::Color, Value::Color(Rgb::without_alpha(color))),
    ];
    style.extend(values::transparency(&place.with("color".to_owned()), color[3]));
    for (name, default) in [("fontfamily", "sans-serif"), ("halign", "left"), ("valign", "top")] {
        let word = text.non_blank(name).map_or(default.to_owned(), |word| word.value);
        style.push(Property::new(&place, name, Type::Text, Value::Text(word)));
    }
    for name in ["wrap", "bold", "italic", "underline", "strikeout", "kerning"] {
        let is_set = text.boolean(name)?.unwrap_or(name == "kerning");
        style.push(Property::new(&place, name, Type::Bool, Value::Bool(is_set)));
    }
    Ok(style)
}
