//! Parses Tiled's single values: colours, pictures, and properties that are not classes or lists.

use std::path::Path;

use gridsprite_model::color::{Rgb, Rgba};
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::name::Name;
use gridsprite_model::property::{Property, Type, Value};

use crate::element::Element;
use crate::element::parse::{self, expected};
use crate::map::ImageRef;

/// Makes the key by which links refer to an object. It includes the map, since IDs are unique only
/// within one.
pub(super) fn object_key(map: &str, id: &str) -> String {
    format!("{map}#{}", id.trim())
}

pub(super) fn color(owner: &Element<'_>, name: &str) -> Result<Option<Rgba>, Diagnostic> {
    owner.non_blank(name).as_ref().map(parse_color).transpose()
}

/// Reads the colour that means transparent. It is the only colour that Tiled accepts without `#`.
fn color_key(owner: &Element<'_>, name: &str) -> Result<Option<Rgb>, Diagnostic> {
    let Some(text) = owner.non_blank(name) else { return Ok(None) };
    let marked = text.map(|text| format!("#{}", text.trim().trim_start_matches('#')));
    Ok(Some(Rgb::without_alpha(parse_color(&marked)?)))
}

/// Reads which picture a tileset, a tile or an image layer shows. Like Tiled, it ignores the size
/// and format that the map records, and goes by the picture's file.
pub(super) fn picture(owner: &Element<'_>, path: &Path) -> Result<Option<ImageRef>, Diagnostic> {
    let (file, key) = match owner.child("image").filter(Element::is_xml) {
        Some(image) if image.child("data").is_some() => {
            let message = "a picture that is embedded in a map cannot be read";
            return Err(image.error(message).help("save it as a file"));
        }
        Some(image) => {
            image.ignore("width height format id");
            (image.path("source", path), color_key(&image, "trans")?)
        }
        None => {
            owner.ignore("imagewidth imageheight");
            (owner.path("image", path), color_key(owner, "transparentcolor")?)
        }
    };
    Ok(file.map(|path| ImageRef { key, ..ImageRef::whole(path) }))
}

fn parse_color(text: &Name) -> Result<Rgba, Diagnostic> {
    let digits = text.trim().strip_prefix('#').unwrap_or_default();
    match (digits.len(), u32::from_str_radix(digits, 16).map(u32::to_be_bytes)) {
        (6, Ok([_, red, green, blue])) => Ok([red, green, blue, u8::MAX]),
        (8, Ok([alpha, red, green, blue])) => Ok([red, green, blue, alpha]),
        _ => Err(expected("a colour as `#RRGGBB` or `#AARRGGBB`", text)),
    }
}

/// Names the extra property that holds a colour's alpha, since a display's colours have none.
pub(super) fn transparency_name(color: &str) -> String {
    format!("{color}.transparency")
}

/// Makes the transparency property of a colour that is not opaque. 0 means opaque, so that the
/// default of an int is right for every other colour.
pub(super) fn transparency(color: &Name, alpha: u8) -> Option<Property> {
    let value = Value::Int((u8::MAX - alpha).into());
    (alpha < u8::MAX)
        .then(|| Property::new(&color.span, transparency_name(color), Type::Int, value))
}

/// A property's type and value, before it has a name.
pub(super) struct TypedValue {
    pub kind: Type,
    pub value: Value,
    /// The alpha of a colour, or 255 for any other type.
    pub alpha: u8,
}

/// Parses Tiled's name for a type.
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

/// Guesses the type of a JSON value whose type is not declared.
pub(super) fn type_of_literal(json: &str) -> Type {
    match json {
        "true" | "false" => Type::Bool,
        _ if json.starts_with('"') => Type::Text,
        _ if json.parse::<i32>().is_ok() => Type::Int,
        _ => Type::Float,
    }
}

/// Parses a value of a known type. Blank text gives the type's default. `map` names the map whose
/// objects links refer to.
pub(super) fn parse(kind: Type, text: Option<Name>, map: &str) -> Result<TypedValue, Diagnostic> {
    let mut alpha = u8::MAX;
    let Some(text) = text.filter(|text| kind == Type::Text || !text.trim().is_empty()) else {
        return Ok(TypedValue {
            value: kind.default_value().unwrap_or(Value::Nothing),
            kind,
            alpha,
        });
    };
    let variant = |name: &str| Value::Variant(name.to_owned());
    let value = match (&kind, kind.inner()) {
        (Type::List(_), Type::Enum(_)) => {
            Value::List(text.split_terminator(',').map(variant).collect())
        }
        (Type::List(_), _) => return Err(expected("a list", &text)),
        (_, Type::Enum(_)) => variant(&text),
        (_, Type::Bool) => Value::Bool(parse::boolean(&text)?),
        (_, Type::Int) => Value::Int(parse::integer(&text)?),
        (_, Type::Float) => Value::float(parse::float(&text)? as f32),
        (_, Type::Color) => {
            let color = parse_color(&text)?;
            alpha = color[3];
            Value::Color(Rgb::without_alpha(color))
        }
        (_, Type::Link) if text.trim() == "0" => Value::Nothing,
        (_, Type::Link) => Value::Link(object_key(map, &text)),
        _ => Value::Text(text.value),
    };
    Ok(TypedValue { kind, value, alpha })
}
