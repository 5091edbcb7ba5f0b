//! The JSON Schemas of the values that are read by hand.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::color::AnyColor;
use super::display::PanelConfig;
use super::{Amount, Bounded, Coordinate, Coordinates, Entries, Gap, List, Number, Side};
use crate::color::Rgb;
use crate::depth::{ColorDepth, Depth};
use crate::display::Display;
use crate::palette::ColorName;
use crate::pixmap::{Area, Size};
use crate::source::Spanned;
use crate::transform::orient::Orient;

const HEX_COLOR: &str = "^(#[0-9A-Fa-f]{3}|(#|0[xX])?[0-9A-Fa-f]{6})$";

pub type Byte = Bounded<u8, 0, 255>;

/// Gives each type its schema. One that has generics lists them in brackets first.
#[macro_export]
macro_rules! schemas {
    ($(impl $([$($generics:tt)*])? for $kind:ty = $schema:tt;)*) => {$(
        impl $(<$($generics)*>)? JsonSchema for $kind {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                json!($schema).try_into().unwrap()
            }
        }
    )*};
}

schemas! {
    impl [T, const MIN: i64, const MAX: i64] for Bounded<T, MIN, MAX> =
        { "type": "integer", "minimum": MIN, "maximum": MAX };
    impl [const MIN: i32, const MAX: i32] for Number<MIN, MAX> =
        { "type": "number", "minimum": MIN, "maximum": MAX };
    impl [T: JsonSchema] for Spanned<T> = (of::<T>());
    impl [T: JsonSchema] for List<T> = (one_or_a_list::<T>(1));
    impl [T: JsonSchema] for Entries<T> = { "type": "object", "additionalProperties": of::<T>() };
    impl for Amount = { "type": "number", "minimum": 0 };
    impl for Depth = { "enum": [1, 2, 4, 8] };
    impl for ColorDepth = { "enum": [1, 2, 4, 8, 16, 24] };
    impl for Orient = { "enum": [90, 180, 270] };
    impl for Size = (exactly::<Side>(2));
    impl for Area = (exactly::<Gap>(4));
    impl for Coordinates = (exactly::<Coordinate>(2));
    impl for Rgb = { "anyOf": [{ "type": "string", "pattern": HEX_COLOR }, exactly::<Byte>(3)] };
    impl for ColorName = { "anyOf": [{ "type": "string", "pattern": "^[^#]" }, of::<Byte>()] };
    impl for AnyColor = { "anyOf": [{ "type": "string" }, of::<Byte>()] };
    impl for Display =
        { "anyOf": [{ "enum": display_names() }, of::<PanelConfig>()] };
}

/// Draft 7 is the newest that every TOML editor reads, and some do not follow references.
pub fn settings() -> SchemaSettings {
    SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true)
}

pub fn of<T: JsonSchema>() -> Value {
    settings().into_generator().subschema_for::<T>().into()
}

fn display_names() -> Vec<&'static str> {
    Display::ALL.iter().map(|display| display.name).collect()
}

fn exactly<T: JsonSchema>(count: usize) -> Value {
    json!({ "type": "array", "items": of::<T>(), "minItems": count, "maxItems": count })
}

pub fn one_or_a_list<T: JsonSchema>(least: usize) -> Value {
    json!({ "anyOf": [{ "type": "array", "items": of::<T>(), "minItems": least }, of::<T>()] })
}
