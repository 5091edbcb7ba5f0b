//! Tiled's custom properties in, and typed values out. One whose type is a class becomes one for
//! each of its members.

use super::types::Types;
use crate::diagnostic::{Code, Diagnostic};
use crate::import::element::{self, Element, expected};
use crate::limits;
use crate::model::color::{Rgb, Rgba};
use crate::model::property::{Property, Type, Value, overlay};
use crate::name::Name;

const MOST_NESTING: usize = 8;

/// Tiled 1.9 saved it as `class`, and every other version as `type`.
pub(super) fn class(owner: &Element<'_>) -> Option<Name> {
    owner.name("class").or_else(|| owner.name("type"))
}

/// What links to the object with this ID say. IDs start again in each map.
pub(super) fn key_of(id: &Name) -> String {
    format!("{}#{}", id.span.source.name, id.trim())
}

pub(super) fn color(owner: &Element<'_>, name: &str) -> Result<Option<Rgba>, Diagnostic> {
    owner.name(name).as_ref().map(parse_color).transpose()
}

fn parse_color(text: &Name) -> Result<Rgba, Diagnostic> {
    let digits = text.trim().trim_start_matches('#');
    match (digits.len(), u32::from_str_radix(digits, 16).map(u32::to_be_bytes)) {
        (6, Ok([_, red, green, blue])) => Ok([red, green, blue, u8::MAX]),
        (8, Ok([alpha, red, green, blue])) => Ok([red, green, blue, alpha]),
        _ => Err(expected("a colour", text)),
    }
}

/// Its own, over those that its class gives it.
pub(super) fn with_defaults(
    owner: &Element<'_>,
    class: Option<&Name>,
    types: &Types,
) -> Result<Vec<Property>, Diagnostic> {
    let mut properties = types.defaults(class);
    overlay(&mut properties, read(owner, types)?);
    Ok(properties)
}

pub(super) fn read(owner: &Element<'_>, types: &Types) -> Result<Vec<Property>, Diagnostic> {
    read_list(&owner.list("properties")?, types)
}

pub(super) fn read_list(
    written: &[Element<'_>],
    types: &Types,
) -> Result<Vec<Property>, Diagnostic> {
    let mut gatherer = Gatherer { types, properties: Vec::new() };
    for property in written {
        gatherer.read(property, property.required("name")?, 0)?;
    }
    Ok(gatherer.properties)
}

struct Gatherer<'a> {
    types: &'a Types,
    properties: Vec<Property>,
}

impl Gatherer<'_> {
    fn add(&mut self, property: Property) -> Result<(), Diagnostic> {
        if self.properties.len() >= limits::PROPERTIES {
            let message = format!(
                "there are more than {} properties here, which is the limit",
                limits::PROPERTIES
            );
            return Err(Diagnostic::error(Code::Limit, &property.name.span, message));
        }
        overlay(&mut self.properties, [property]);
        Ok(())
    }

    fn read(&mut self, property: &Element<'_>, name: Name, depth: usize) -> Result<(), Diagnostic> {
        check_depth(&name, depth)?;
        let (kind, value) = match property.name("type").as_ref().map(|kind| kind.as_str()) {
            Some("class") => return self.read_class(property, &name, depth),
            Some("list") => self.list(property)?,
            _ => self.single(property)?,
        };
        self.add(Property { name, kind, value })
    }

    fn read_class(
        &mut self,
        property: &Element<'_>,
        name: &Name,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        for default in self.types.defaults(custom_type(property).as_ref()) {
            self.add(Property { name: member_name(name, &default.name), ..default })?;
        }
        for member in property.list("properties")? {
            self.read(&member, member_name(name, &member.required("name")?), depth + 1)?;
        }
        property
            .child("value")
            .map_or(Ok(()), |members| self.read_members(&members, name, depth + 1))
    }

    /// JSON gives a class's members without their types. The project has those, if there is one.
    fn read_members(
        &mut self,
        members: &Element<'_>,
        outer: &Name,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        check_depth(outer, depth)?;
        for (name, member) in members.members() {
            let name = member_name(outer, &member.span().with(name.to_owned()));
            if member.is_object() {
                self.read_members(&member, &name, depth + 1)?;
            } else if member.is_array() {
                let (kind, value) = self.items(&member.items(), &member)?;
                self.add(Property { name, kind, value })?;
            } else if let Some(text) = member.content() {
                let known = self.properties.iter().find(|known| known.name.value == name.value);
                let kind =
                    known.map_or_else(|| type_of_literal(member.raw()), |known| known.kind.clone());
                self.add(Property { name, value: parse(&kind, &text)?, kind })?;
            }
        }
        Ok(())
    }

    fn list(&self, property: &Element<'_>) -> Result<(Type, Value), Diagnostic> {
        self.items(&property.each("item", "value")?, property)
    }

    fn items(
        &self,
        items: &[Element<'_>],
        list: &Element<'_>,
    ) -> Result<(Type, Value), Diagnostic> {
        let mut kinds: Vec<Type> = Vec::new();
        let mut values: Vec<Value> = Vec::new();
        for item in items {
            let (kind, value) = self.single(item)?;
            kinds.push(kind.inner().clone());
            values.extend(value.items().iter().filter(|value| **value != Value::Nothing).cloned());
        }
        kinds.dedup();
        if kinds.len() > 1 {
            return Err(
                list.error("the items of this list differ in type, and a program needs one")
            );
        }
        Ok((Type::List(Box::new(kinds.pop().unwrap_or(Type::Text))), Value::List(values)))
    }

    fn single(&self, property: &Element<'_>) -> Result<(Type, Value), Diagnostic> {
        let word =
            property.name("type").unwrap_or_else(|| property.span().with("string".to_owned()));
        let kind = match (word.as_str(), custom_type(property)) {
            ("string", Some(name)) if self.types.is_flags(&name) => {
                Type::List(Box::new(Type::Enum(name.value)))
            }
            ("string", Some(name)) => Type::Enum(name.value).optional(),
            ("string" | "file", _) => Type::Text,
            ("int", _) => Type::Int,
            ("float", _) => Type::Float,
            ("bool", _) => Type::Bool,
            ("color", _) => Type::Color.optional(),
            ("object", _) => Type::Link.optional(),
            _ => {
                return Err(expected(
                    "a string, a number, a bool, a colour, a file or an object",
                    &word,
                ));
            }
        };
        // A string of several lines is the element's content.
        let text =
            property.text("value").or_else(|| property.content().filter(|_| property.is_xml()));
        let value = match text.filter(|text| kind == Type::Text || !text.trim().is_empty()) {
            Some(text) => parse(&kind, &text)?,
            None => kind.default_value().unwrap_or(Value::Nothing),
        };
        Ok((kind, value))
    }
}

/// A map spells this key in one way, and a project in another.
fn custom_type(property: &Element<'_>) -> Option<Name> {
    property.name("propertytype").or_else(|| property.name("propertyType"))
}

fn member_name(outer: &Name, member: &Name) -> Name {
    member.span.with(format!("{outer}.{member}"))
}

fn check_depth(name: &Name, depth: usize) -> Result<(), Diagnostic> {
    if depth <= MOST_NESTING {
        return Ok(());
    }
    let message =
        format!("properties are nested more than {MOST_NESTING} deep, which is the limit");
    Err(Diagnostic::error(Code::Limit, &name.span, message))
}

fn type_of_literal(json: &str) -> Type {
    match json {
        "true" | "false" => Type::Bool,
        _ if json.starts_with('"') => Type::Text,
        _ if json.parse::<i32>().is_ok() => Type::Int,
        _ => Type::Float,
    }
}

fn parse(kind: &Type, text: &Name) -> Result<Value, Diagnostic> {
    let variant = |name: &str| Value::Variant(name.to_owned());
    Ok(match (kind, kind.inner()) {
        (Type::Optional(_), _) if text.is_empty() => Value::Nothing,
        (Type::List(_), Type::Enum(_)) => {
            Value::List(text.split_terminator(',').map(variant).collect())
        }
        (Type::List(_), _) => return Err(expected("a list", text)),
        (_, Type::Enum(_)) => variant(text),
        (_, Type::Bool) => Value::Bool(element::flag(text)?),
        (_, Type::Int) => Value::Int(element::whole(text)?),
        (_, Type::Float) => Value::float(element::real(text)? as f32),
        (_, Type::Color) => Value::Color(Rgb::without_alpha(parse_color(text)?)),
        (_, Type::Link) if text.trim() == "0" => Value::Nothing,
        (_, Type::Link) => Value::Link(key_of(text)),
        _ => Value::Text(text.value.clone()),
    })
}
