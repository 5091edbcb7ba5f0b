//! What a map's editor lets its user say of a tile, an object or a map: named values with types.

use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::Rectangle;

use super::color::Rgb;
use crate::name::Name;

#[derive(Clone)]
pub(crate) struct Property {
    pub name: Name,
    pub kind: Type,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "map-editors"), expect(dead_code, reason = "grids have few types"))]
pub(crate) enum Type {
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
    /// Of any type above.
    List(Box<Type>),
    /// The same.
    Optional(Box<Type>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(not(feature = "map-editors"), expect(dead_code, reason = "grids have few types"))]
pub(crate) enum Value {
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
    List(Vec<Value>),
}

/// A kind of object, with the properties that each one has unless it says otherwise.
#[derive(Clone)]
pub(crate) struct Class {
    pub name: Name,
    pub properties: Vec<Property>,
}

#[derive(Clone)]
pub(crate) struct Enum {
    pub name: Name,
    pub variants: Vec<Name>,
}

/// The types of a group's maps.
#[derive(Default)]
pub(crate) struct Schema {
    pub enums: Vec<Enum>,
    pub classes: Vec<Class>,
    /// What every tile has, and what every map has, with their defaults.
    pub tile: Vec<Property>,
    pub map: Vec<Property>,
}

impl Type {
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
            Self::Color | Self::Point | Self::Area | Self::Link | Self::Enum(_) => None,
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
            Self::Enum(name) => format!("a `{name}`"),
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
    /// What something with these `own` properties has for this one, which is a schema's.
    pub fn value_in(&self, own: &[Self]) -> Value {
        let found = own.iter().find(|property| property.name.value == self.name.value);
        let widened = |value: &Value| match (value, self.kind.inner()) {
            (&Value::Int(whole), Type::Float) => Value::float(whole as f32),
            _ => value.clone(),
        };
        match &found.unwrap_or(self).value {
            Value::List(items) => Value::List(items.iter().map(widened).collect()),
            single => widened(single),
        }
    }
}

/// Gives `base` each of these properties, in place of any that it has by that name.
#[cfg(feature = "map-editors")]
pub(crate) fn overlay(base: &mut Vec<Property>, changes: impl IntoIterator<Item = Property>) {
    for change in changes {
        match base.iter_mut().find(|known| known.name.value == change.name.value) {
            Some(known) => *known = change,
            None => base.push(change),
        }
    }
}
