//! What a map's editor lets its user say of a tile, an object or a map: named values with types.

mod common;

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
    /// To an object.
    Link,
    /// The one with this name.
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
    /// The object's key.
    Link(String),
    /// The name of one of an enum's variants.
    Variant(String),
    Record(Vec<Property>),
    List(Vec<Value>),
}

/// A kind of object, with the properties that each one has unless it says otherwise.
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

/// The types of a group's maps.
#[derive(Default)]
pub struct Schema {
    pub enums: Vec<Enum>,
    pub classes: Vec<Class>,
    /// The types of the items of lists, where those have members.
    pub records: Vec<Class>,
    /// What every tile has, and what every map has, with their defaults.
    pub tile: Vec<Property>,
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

    /// Without the list or the option that it is in.
    pub fn inner(&self) -> &Self {
        match self {
            Self::List(inner) | Self::Optional(inner) => inner,
            _ => self,
        }
    }

    /// What a property that is left out has. Some types have no natural value for that.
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
}

impl Value {
    pub fn float(number: f32) -> Self {
        Self::Float(number.to_bits())
    }

    /// Itself, or the items of a list.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }
}

impl Property {
    pub fn new(place: &Span, name: impl Into<String>, kind: Type, value: Value) -> Self {
        Self { name: place.with(name.into()), kind, value }
    }

    /// Returns what something with these `own` properties has for this one, which is a schema's.
    pub fn value_in(&self, own: &[Self]) -> Value {
        let found = own.iter().find(|property| property.name.value == self.name.value);
        let value = &found.unwrap_or(self).value;
        value.converted(self.kind.inner()).unwrap_or_else(|| value.clone())
    }

    /// Renames it as a member of `owner`.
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
