//! Parses the value of a Tiled property that is neither a class nor a list.

use gridsprite_model::color::{Rgb, Rgba};
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::name::Name;
use gridsprite_model::property::{Property, Type, Value};

use crate::element::{self, Element, expected};

/// Returns what links to the object with this ID say. IDs start again in each map.
pub(super) fn key_of(map: &str, id: &str) -> String {
    format!("{map}#{}", id.trim())
}

pub(super) fn color(owner: &Element<'_>, name: &str) -> Result<Option<Rgba>, Diagnostic> {
    owner.name(name).as_ref().map(parse_color).transpose()
}

/// Reads the colour that means transparent, which is the only one that Tiled takes without a `#`.
pub(super) fn key(owner: &Element<'_>, name: &str) -> Result<Option<Rgb>, Diagnostic> {
    let Some(text) = owner.name(name) else { return Ok(None) };
    let marked = text.map(|text| format!("#{}", text.trim().trim_start_matches('#')));
    Ok(Some(Rgb::without_alpha(parse_color(&marked)?)))
}

fn parse_color(text: &Name) -> Result<Rgba, Diagnostic> {
    let digits = text.trim().strip_prefix('#').unwrap_or_default();
    match (digits.len(), u32::from_str_radix(digits, 16).map(u32::to_be_bytes)) {
        (6, Ok([_, red, green, blue])) => Ok([red, green, blue, u8::MAX]),
        (8, Ok([alpha, red, green, blue])) => Ok([red, green, blue, alpha]),
        _ => Err(expected("a colour as `#RRGGBB` or `#AARRGGBB`", text)),
    }
}

/// Names the property that holds a colour's alpha, for which a panel's colours have no room.
pub(super) fn transparency_name(color: &str) -> String {
    format!("{color}.transparency")
}

/// Makes that property, unless the colour is opaque. It counts up from 0, the default of any int.
pub(super) fn transparency(color: &Name, alpha: u8) -> Option<Property> {
    let value = Value::Int((u8::MAX - alpha).into());
    (alpha < u8::MAX)
        .then(|| Property::new(&color.span, transparency_name(color), Type::Int, value))
}

/// A parsed value.
pub(super) struct Parsed {
    pub kind: Type,
    pub value: Value,
    /// A colour's alpha. Anything else is opaque.
    pub alpha: u8,
}

/// Returns the type that a word of Tiled's stands for.
pub(super) fn type_named(word: &Name) -> Result<Type, Diagnostic> {
    Ok(match word.as_str() {
        "string" | "file" => Type::Text,
        "int" => Type::Int,
        "float" => Type::Float,
        "bool" => Type::Bool,
        "color" => Type::Color.optional(),
        "object" => Type::Link.optional(),
        _ => {
            let known = "a string, a number, a bool, a colour, a file or an object";
            return Err(expected(known, word));
        }
    })
}

pub(super) fn type_of_literal(json: &str) -> Type {
    match json {
        "true" | "false" => Type::Bool,
        _ if json.starts_with('"') => Type::Text,
        _ if json.parse::<i32>().is_ok() => Type::Int,
        _ => Type::Float,
    }
}

/// `map` names the map whose objects a link refers to.
pub(super) fn parse(kind: Type, text: Option<Name>, map: &str) -> Result<Parsed, Diagnostic> {
    let mut alpha = u8::MAX;
    let Some(text) = text.filter(|text| kind == Type::Text || !text.trim().is_empty()) else {
        return Ok(Parsed { value: kind.default_value().unwrap_or(Value::Nothing), kind, alpha });
    };
    let variant = |name: &str| Value::Variant(name.to_owned());
    let value = match (&kind, kind.inner()) {
        (Type::List(_), Type::Enum(_)) => {
            Value::List(text.split_terminator(',').map(variant).collect())
        }
        (Type::List(_), _) => return Err(expected("a list", &text)),
        (_, Type::Enum(_)) => variant(&text),
        (_, Type::Bool) => Value::Bool(element::flag(&text)?),
        (_, Type::Int) => Value::Int(element::whole(&text)?),
        (_, Type::Float) => Value::float(element::real(&text)? as f32),
        (_, Type::Color) => {
            let color = parse_color(&text)?;
            alpha = color[3];
            Value::Color(Rgb::without_alpha(color))
        }
        (_, Type::Link) if text.trim() == "0" => Value::Nothing,
        (_, Type::Link) => Value::Link(key_of(map, &text)),
        _ => Value::Text(text.value),
    };
    Ok(Parsed { kind, value, alpha })
}
