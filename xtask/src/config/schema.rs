//! The serde types in, and their JSON Schemas out, as snapshots that `gridsprite schema` prints.
//!
//! Only tests compile this, so that users do not wait for schemars to build. Tables derive their
//! schemas; here are those of the values that are read by hand.

use std::borrow::Cow;
use std::marker::PhantomData;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Value, json};

use super::art::{Gap, Key};
use super::chars::Chars;
use super::color::AnyColor;
use super::coloring::Colors;
use super::display::PanelConfig;
use super::group::Characters;
use super::manifest::{Manifest, VERSION, Version};
use super::output::LvglVersion;
use super::palette::{PaletteConfig, SlotConfig, SlotTable};
use super::pivot::PivotConfig;
use super::rule::InkName;
use super::screen::Words;
use super::value::{Amount, Bounded, Coordinate, Coordinates, Entries, List, Number, Side};
use crate::limits;
use crate::model::color::Rgb;
use crate::model::depth::{ColorDepth, Depth};
use crate::model::display::Display;
use crate::model::palette::ColorName;
use crate::model::pixmap::{Area, Size};
use crate::source::Spanned;
use crate::transform::orient::Orient;

const HEX_COLOR: &str = "^(#[0-9A-Fa-f]{3}|(#|0[xX])?[0-9A-Fa-f]{6})$";

type Byte = Bounded<u8, 0, 255>;

/// A `List` that may be empty.
pub(super) struct AnyNumberOf<T>(PhantomData<T>);

/// Gives each type its schema. One that has generics lists them in brackets first.
macro_rules! schemas {
    ($(impl $([$($generics:tt)*])? for $kind:ty = $schema:tt;)*) => {$(
        impl $(<$($generics)*>)? JsonSchema for $kind {
            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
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
    impl [T: JsonSchema] for AnyNumberOf<T> = (one_or_a_list::<T>(0));
    impl [T: JsonSchema] for Entries<T> = { "type": "object", "additionalProperties": of::<T>() };

    impl for Amount = { "type": "number", "minimum": 0 };
    impl for Version = { "enum": [VERSION] };
    impl for LvglVersion = { "enum": [8, 9] };
    impl for Depth = { "enum": [1, 2, 4, 8] };
    impl for ColorDepth = { "enum": [1, 2, 4, 8, 16, 24] };
    impl for Orient = { "enum": [90, 180, 270] };
    impl for Characters = { "type": "string" };
    impl for Words = { "type": "string" };
    impl for Size = (exactly::<Side>(2));
    impl for Area = (exactly::<Gap>(4));
    impl for Coordinates = (exactly::<Coordinate>(2));

    impl for Rgb = { "anyOf": [{ "type": "string", "pattern": HEX_COLOR }, exactly::<Byte>(3)] };
    impl for ColorName = { "anyOf": [{ "type": "string", "pattern": "^[^#]" }, of::<Byte>()] };
    impl for AnyColor = { "anyOf": [{ "type": "string" }, of::<Byte>()] };
    impl for InkName = { "anyOf": [{ "type": "string" }, of::<Byte>()] };
    impl for Chars = { "anyOf": [{ "type": "string" }, of::<Bounded<u32, 0, { char::MAX as i64 }>>()] };
    impl for Key = { "anyOf": [{ "enum": ["corner"] }, of::<Rgb>()] };
    impl for SlotConfig = { "anyOf": [of::<Rgb>(), of::<SlotTable>()] };
    impl for PivotConfig = { "anyOf": [{ "enum": ["center", "bottom"] }, of::<Coordinates>()] };
    impl for Colors =
        { "anyOf": [{ "enum": ["display"] }, of::<Bounded<u16, 1, { limits::SLOTS as i64 }>>()] };
    impl for Display =
        { "anyOf": [{ "enum": display_names() }, of::<PanelConfig>()] };
}

/// Draft 7 is the newest that every TOML editor reads, and some do not follow references.
fn settings() -> SchemaSettings {
    SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true)
}

fn of<T: JsonSchema>() -> Value {
    settings().into_generator().subschema_for::<T>().into()
}

fn display_names() -> Vec<&'static str> {
    Display::ALL.iter().map(|display| display.name).collect()
}

fn exactly<T: JsonSchema>(count: usize) -> Value {
    json!({ "type": "array", "items": of::<T>(), "minItems": count, "maxItems": count })
}

fn one_or_a_list<T: JsonSchema>(least: usize) -> Value {
    json!({ "anyOf": [{ "type": "array", "items": of::<T>(), "minItems": least }, of::<T>()] })
}

/// An `Option` is a key that may be left out. TOML has no null for an editor to offer.
fn remove_null(schema: &mut Schema) {
    let nulls =
        [("type", json!("null")), ("enum", Value::Null), ("anyOf", json!({ "type": "null" }))];
    for (keyword, null) in nulls {
        if let Some(Value::Array(choices)) = schema.get_mut(keyword) {
            choices.retain(|choice| *choice != null);
        }
    }
    if let Some(kind) = schema.get_mut("type")
        && let Some([only]) = kind.as_array().map(Vec::as_slice)
    {
        *kind = only.clone();
    }
    if let Some([Value::Object(only)]) =
        schema.get("anyOf").and_then(Value::as_array).map(Vec::as_slice)
    {
        let mut merged = only.clone();
        schema.remove("anyOf");
        merged.append(schema.ensure_object());
        *schema = merged.into();
    }
}

/// A doc comment is wrapped for the source, and an editor wraps it again.
fn unwrap_description(schema: &mut Schema) {
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
}

fn require_descriptions(schema: &mut Schema) {
    for (key, value) in schema.get("properties").and_then(Value::as_object).into_iter().flatten() {
        assert!(value.get("description").is_some(), "the key `{key}` needs a doc comment");
    }
}

fn assert_is_fresh<T: JsonSchema>(name: &str) {
    let settings = settings()
        .with_transform(RecursiveTransform(remove_null))
        .with_transform(RecursiveTransform(unwrap_description))
        .with_transform(RecursiveTransform(require_descriptions));
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    schema.insert("title".to_owned(), format!("gridsprite {name}").into());
    let text = serde_json::to_string_pretty(&schema).unwrap() + "\n";
    insta::with_settings!({ snapshot_path => "../../templates/schemas", prepend_module_to_snapshot => false }, {
        insta::assert_binary_snapshot!(&format!("{name}.json"), text.into_bytes(), "schema");
    });
}

#[test]
fn the_schemas_are_fresh() {
    assert_is_fresh::<Manifest>("manifest");
    assert_is_fresh::<PaletteConfig>("palette");
}
