//! Defines the custom properties that a map editor attaches to tiles, objects and maps: named
//! values with types.

use std::hash::{Hash, Hasher};

use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::Rectangle;

use super::color::Rgb;
use crate::name::Name;
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Property {
    pub name: Name,
    pub kind: Type,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Bool,
    Int,
    Float,
    Text,
    Color,
    Point,
    Area,
    /// A reference to an object.
    Link,
    /// The schema's enum with this name.
    Enum(String),
    /// The schema's record with this name. Only a list's items have this type.
    Record(String),
    /// Holds any type but a list or an option.
    List(Box<Type>),
    /// Holds any type but a record, a list or an option.
    Optional(Box<Type>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// What an optional property has when it is not set.
    Nothing,
    Bool(bool),
    Int(i32),
    /// The bits of an `f32`, so that values can be compared and hashed.
    Float(u32),
    Text(String),
    Color(Rgb),
    Point(Point),
    Area(Rectangle),
    /// The key of the object that is referred to.
    Link(String),
    /// The name of one of an enum's variants.
    Variant(String),
    Record(Vec<Property>),
    List(Vec<Value>),
}

/// A kind of object, with its properties and their default values.
#[derive(Clone)]
pub struct Class {
    pub name: Name,
    pub properties: Vec<Property>,
}

#[derive(Clone)]
pub struct Enum {
    pub name: Name,
    pub variants: Vec<Name>,
}

/// The types that a group's maps use.
#[derive(Default)]
pub struct Schema {
    pub enums: Vec<Enum>,
    pub classes: Vec<Class>,
    /// The types of list items that have members.
    pub records: Vec<Class>,
    /// The properties that every tile has, with their default values.
    pub tile: Vec<Property>,
    /// The properties that every map has, with their default values.
    pub map: Vec<Property>,
}

impl Schema {
    /// Returns the members of the record with this name.
    pub fn record(&self, name: &str) -> &[Property] {
        let found = self.records.iter().find(|record| record.name.value == name);
        found.map_or(&[], |record| &record.properties)
    }
}

impl Type {
    pub fn list(self) -> Self {
        Self::List(Box::new(self))
    }

    pub fn optional(self) -> Self {
        match self {
            Self::List(_) | Self::Optional(_) => self,
            _ => Self::Optional(Box::new(self)),
        }
    }

    /// Returns the type inside a list or an option, or else the type itself.
    pub fn inner(&self) -> &Self {
        match self {
            Self::List(inner) | Self::Optional(inner) => inner,
            _ => self,
        }
    }

    /// Returns the value of a property that is left out, or `None` if the type has no natural one.
    pub fn default_value(&self) -> Option<Value> {
        match self {
            Self::Bool => Some(Value::Bool(false)),
            Self::Int => Some(Value::Int(0)),
            Self::Float => Some(Value::float(0.0)),
            Self::Text => Some(Value::Text(String::new())),
            Self::List(_) => Some(Value::List(Vec::new())),
            Self::Optional(_) => Some(Value::Nothing),
            Self::Color
            | Self::Point
            | Self::Area
            | Self::Link
            | Self::Enum(_)
            | Self::Record(_) => None,
        }
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Bool => "a bool".to_owned(),
            Self::Int => "an int".to_owned(),
            Self::Float => "a float".to_owned(),
            Self::Text => "a string".to_owned(),
            Self::Color => "a colour".to_owned(),
            Self::Point => "a point".to_owned(),
            Self::Area => "a rectangle".to_owned(),
            Self::Link => "an object".to_owned(),
            Self::Enum(name) | Self::Record(name) => format!("a `{name}`"),
            Self::List(item) => format!("a list, each {}", item.describe()),
            Self::Optional(inner) => inner.describe(),
        }
    }

    /// Finds one type that can hold all these values, since editors let a property's type differ
    /// from one use to the next. For lists and options, it finds the type of their contents.
    ///
    /// - A mix of ints and floats is float.
    /// - Text that parses as the other values' type takes that type, because old Tiled files have
    ///   only text. Empty text is a value that was never set.
    /// - Any other mix of bools, numbers, colours and enums is text.
    pub fn common(samples: &[(&Self, &Value)]) -> Option<Self> {
        let kinds = || samples.iter().map(|(kind, _)| kind.inner());
        let first = kinds().next().unwrap_or(&Self::Text);
        if kinds().all(|kind| kind == first) {
            return Some(first.clone());
        }
        let holds_all = |candidate: &Self| {
            samples.iter().all(|(kind, value)| {
                kind.inner().converts_to(candidate) && value.converted(candidate).is_some()
            })
        };
        [Self::Bool, Self::Int, Self::Float, Self::Text].into_iter().find(holds_all)
    }

    fn converts_to(&self, other: &Self) -> bool {
        let is_plain =
            matches!(self, Self::Bool | Self::Int | Self::Float | Self::Color | Self::Enum(_));
        self == other
            || *self == Self::Text
            || (*self == Self::Int && *other == Self::Float)
            || (is_plain && *other == Self::Text)
    }
}

impl Value {
    pub fn float(number: f32) -> Self {
        Self::Float(number.to_bits())
    }

    /// Returns a list's items. Any other value counts as a list of one.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// Converts the value, or each item of a list, to a type that [`Type::common`] has chosen.
    /// Returns `None` for text that does not parse as that type.
    pub fn converted(&self, to: &Type) -> Option<Self> {
        Some(match (self, to) {
            (Self::List(items), _) => {
                Self::List(items.iter().map(|item| item.converted(to)).collect::<Option<_>>()?)
            }
            (Self::Text(text), Type::Bool | Type::Int | Type::Float) if text.is_empty() => {
                to.default_value()?
            }
            (Self::Int(whole), Type::Float) => Self::float(*whole as f32),
            (Self::Text(text), Type::Bool) => Self::Bool(text.parse().ok()?),
            (Self::Text(text), Type::Int) => Self::Int(text.parse().ok()?),
            (Self::Text(text), Type::Float) => {
                Self::float(text.parse().ok().filter(|number: &f32| number.is_finite())?)
            }
            (Self::Bool(flag), Type::Text) => Self::Text(flag.to_string()),
            (Self::Int(whole), Type::Text) => Self::Text(whole.to_string()),
            (Self::Float(bits), Type::Text) => Self::Text(f32::from_bits(*bits).to_string()),
            (Self::Color(color), Type::Text) => Self::Text(color.to_string()),
            (Self::Variant(name), Type::Text) => Self::Text(name.clone()),
            _ => self.clone(),
        })
    }
}

impl Property {
    pub fn new(place: &Span, name: impl Into<String>, kind: Type, value: Value) -> Self {
        Self { name: place.with(name.into()), kind, value }
    }

    /// Looks up this property of the schema among the `own` properties of a tile, object or map.
    /// Returns that value, or else the default, converted to the schema's type.
    pub fn value_in(&self, own: &[Self]) -> Value {
        let found = own.iter().find(|property| property.name.value == self.name.value);
        let value = &found.unwrap_or(self).value;
        value.converted(self.kind.inner()).unwrap_or_else(|| value.clone())
    }

    /// Renames the property to `owner.name`.
    pub fn within(self, owner: &str) -> Self {
        Self { name: self.name.map(|name| format!("{owner}.{name}")), ..self }
    }
}

/// Compares names and values, and not where they are written.
impl PartialEq for Property {
    fn eq(&self, other: &Self) -> bool {
        self.name.value == other.name.value && self.value == other.value
    }
}

impl Eq for Property {}

impl Hash for Property {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.name.value, &self.value).hash(state);
    }
}
