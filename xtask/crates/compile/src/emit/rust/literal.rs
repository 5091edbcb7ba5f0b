//! Spells colours, shapes, and the types and values of a map's properties as Rust source.

use std::collections::HashMap;

use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::Rectangle;
use gridsprite_model::color::Rgb;
use gridsprite_model::depth::Depth;
use gridsprite_model::diagnostic::Diagnostics;
use gridsprite_model::display::{Channels, Display};
use gridsprite_model::map::{Maps, ObjectShape};
use gridsprite_model::property::{Property, Type, Value};
use heck::{ToSnakeCase, ToUpperCamelCase};

use super::names::{Documented, KEYWORDS, documented, variants};
use crate::emit::identifier::identifiers;
use crate::emit::listing::inline;

/// The names that a type from a map editor cannot have, because a module of maps keeps them for its
/// own types.
const RESERVED_TYPES: &str = "Animation Class Color Content From Grid Inks Layer Link Map Object Option Place \
    Plane Point Properties Rectangle Self Shape Size Skin Sprite Strip Table Theme Tile Tileset";

pub(super) struct EnumItem {
    pub name: Documented,
    pub variants: Vec<Documented>,
}

/// A struct, or a variant with fields.
pub(super) struct Record<'a> {
    pub name: Documented,
    /// Each field, with its type.
    pub fields: Vec<(Documented, String)>,
    schema: &'a [Property],
}

/// Writes the types and values of the properties of one group of maps.
pub(super) struct LiteralWriter<'a> {
    maps: &'a Maps,
    display: Display,
    pub enums: Vec<EnumItem>,
    enum_numbers: HashMap<&'a str, usize>,
    /// The structs that lists have as their items.
    pub records: Vec<Record<'a>>,
    /// The index in `records` and the identifier of each of those structs, by its name.
    record_names: HashMap<&'a str, (usize, String)>,
    /// The index of each variant, by the name of its enum and its own name.
    variant_numbers: HashMap<(&'a str, &'a str), usize>,
}

impl<'a> LiteralWriter<'a> {
    pub fn new(maps: &'a Maps, display: Display, diagnostics: &mut Diagnostics) -> Self {
        let enums = &maps.schema.enums;
        let records = &maps.schema.records;
        let names =
            || enums.iter().map(|each| &each.name).chain(records.iter().map(|each| &each.name));
        let taken: Vec<&str> = RESERVED_TYPES.split_whitespace().collect();
        let mut types = documented(
            names(),
            identifiers(names(), str::to_upper_camel_case, &taken, diagnostics),
        );
        let record_types = types.split_off(enums.len());
        let record_names = records.iter().zip(&record_types).enumerate();
        let mut writer = Self {
            maps,
            display,
            enums: Vec::new(),
            enum_numbers: HashMap::new(),
            records: Vec::new(),
            record_names: record_names
                .map(|(number, (each, name))| {
                    (each.name.as_str(), (number, name.identifier.clone()))
                })
                .collect(),
            variant_numbers: HashMap::new(),
        };
        for (each, name) in enums.iter().zip(types) {
            writer.enum_numbers.insert(&each.name, writer.enums.len());
            writer.variant_numbers.extend(
                each.variants.iter().map(|variant| (each.name.as_str(), variant.as_str())).zip(0..),
            );
            writer.enums.push(EnumItem {
                name,
                variants: documented(&each.variants, variants(&each.variants, diagnostics)),
            });
        }
        for (each, name) in records.iter().zip(record_types) {
            writer.records.push(writer.record(name, &each.properties, diagnostics));
        }
        writer
    }

    pub fn record(
        &self,
        name: Documented,
        schema: &'a [Property],
        diagnostics: &mut Diagnostics,
    ) -> Record<'a> {
        let names = || schema.iter().map(|field| &field.name);
        let keywords: Vec<&str> = KEYWORDS.split_whitespace().collect();
        let fields =
            documented(names(), identifiers(names(), str::to_snake_case, &keywords, diagnostics));
        let types = schema.iter().map(|field| self.of_type(&field.kind));
        Record { name, fields: fields.into_iter().zip(types).collect(), schema }
    }

    /// Returns an expression that builds a record from its `own` properties, and defaults for the
    /// rest.
    pub fn instance(&self, record: &Record<'_>, own: &[Property]) -> String {
        let name = &record.name.identifier;
        if record.fields.is_empty() {
            return name.clone();
        }
        let fields = record.fields.iter().zip(record.schema).map(|((field, _), property)| {
            format!(
                "{}: {}",
                field.identifier,
                self.of_value(&property.kind, &property.value_in(own))
            )
        });
        format!("{name} {{ {} }}", inline(fields))
    }

    pub fn of_color(&self, typed: Rgb) -> String {
        color(self.display, self.display.show(typed))
    }

    fn of_type(&self, kind: &Type) -> String {
        match kind {
            Type::Bool => "bool".to_owned(),
            Type::Int => "i32".to_owned(),
            Type::Float => "f32".to_owned(),
            Type::Text => "&'static str".to_owned(),
            Type::Color => "Color".to_owned(),
            Type::Point => "Point".to_owned(),
            Type::Area => "Rectangle".to_owned(),
            Type::Link => "Link".to_owned(),
            Type::Enum(name) => {
                self.enums[self.enum_numbers[name.as_str()]].name.identifier.clone()
            }
            Type::Record(name) => self.record_names[name.as_str()].1.clone(),
            Type::List(item) => format!("&'static [{}]", self.of_type(item)),
            Type::Optional(inner) => format!("Option<{}>", self.of_type(inner)),
        }
    }

    fn of_value(&self, kind: &Type, value: &Value) -> String {
        match (kind, value) {
            (_, Value::Nothing) => "None".to_owned(),
            (Type::Optional(inner), _) => format!("Some({})", self.of_value(inner, value)),
            (_, Value::Bool(flag)) => flag.to_string(),
            (_, Value::Int(whole)) => whole.to_string(),
            (_, Value::Float(bits)) => format!("{:?}", f32::from_bits(*bits)),
            (_, Value::Text(text)) => format!("{text:?}"),
            (_, Value::Color(typed)) => self.of_color(*typed),
            (_, Value::Point(at)) => point(*at),
            (_, Value::Area(area)) => rectangle(*area),
            (_, Value::Link(key)) => {
                let (map, object) = self.maps.links[key];
                format!("Link {{ map: {map}, object: {object} }}")
            }
            (Type::Enum(name), Value::Variant(variant)) => {
                let item = &self.enums[self.enum_numbers[name.as_str()]];
                let number = self.variant_numbers[&(name.as_str(), variant.as_str())];
                format!("{}::{}", item.name.identifier, item.variants[number].identifier)
            }
            (Type::Record(name), Value::Record(own)) => {
                self.instance(&self.records[self.record_names[name.as_str()].0], own)
            }
            (_, Value::Variant(_) | Value::Record(_)) => {
                unreachable!("each has a type of its own kind")
            }
            (_, Value::List(items)) => {
                format!("&[{}]", inline(items.iter().map(|item| self.of_value(kind.inner(), item))))
            }
        }
    }
}

pub(super) fn point(Point { x, y }: Point) -> String {
    format!("Point::new({x}, {y})")
}

pub(super) fn rectangle(Rectangle { top_left, size }: Rectangle) -> String {
    format!("Rectangle::new({}, Size::new({}, {}))", point(top_left), size.width, size.height)
}

pub(super) fn shape(shape: &ObjectShape) -> String {
    let name = shape.name().to_upper_camel_case();
    match shape {
        ObjectShape::Polygon(corners) | ObjectShape::Polyline(corners) => {
            format!("Shape::{name}(&[{}])", inline(corners.iter().copied().map(point)))
        }
        ObjectShape::Text(text) => format!("Shape::{name}({text:?})"),
        ObjectShape::Rectangle
        | ObjectShape::Point
        | ObjectShape::Ellipse
        | ObjectShape::Capsule => {
            format!("Shape::{name}")
        }
    }
}

/// Returns the embedded-graphics colour type for a display.
///
/// There is no RGB332 type, so drivers for such panels take RGB565 and drop bits. Drivers for
/// e-paper each have a type of their own, which they convert from RGB888.
pub(super) fn color_type(display: Display) -> &'static str {
    match display.channels {
        Channels::Rgb { .. } | Channels::Fifteen => "Rgb565",
        Channels::True | Channels::Pigments(_) => "Rgb888",
        Channels::Gray(Depth::One) => "BinaryColor",
        Channels::Gray(Depth::Two) => "Gray2",
        Channels::Gray(Depth::Four) => "Gray4",
        Channels::Gray(Depth::Eight) => "Gray8",
    }
}

pub(super) fn color_bytes(display: Display) -> usize {
    match display.channels {
        Channels::Rgb { .. } | Channels::Fifteen => 2,
        Channels::True | Channels::Pigments(_) => 4,
        Channels::Gray(_) => 1,
    }
}

/// Returns the expression for a colour that `display` shows as `shown`.
pub(super) fn color(display: Display, shown: Rgb) -> String {
    match (display.channels, display.code(shown)) {
        (Channels::Rgb { .. } | Channels::Fifteen, _) => {
            format!("rgb565(0x{:04X})", shown.to_rgb565())
        }
        (Channels::True | Channels::Pigments(_), _) => {
            let Rgb([red, green, blue]) = display.nominal(shown);
            format!("Color::new({red}, {green}, {blue})")
        }
        (Channels::Gray(Depth::One), 0) => "Color::Off".to_owned(),
        (Channels::Gray(Depth::One), _) => "Color::On".to_owned(),
        (Channels::Gray(_), level) => format!("Color::new({level})"),
    }
}
