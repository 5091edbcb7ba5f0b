//! The serde types in, and their JSON Schemas out, as snapshots that `gridsprite schema` prints.
//!
//! Only tests compile this, so that users do not wait for schemars to build. Tables derive their
//! schemas; here are those of the values that are read by hand.

use std::marker::PhantomData;

use gridsprite_model::color::Rgb;
use gridsprite_model::value::schema::{Byte, of, one_or_a_list, settings};
use gridsprite_model::value::{Bounded, Coordinates};
use gridsprite_model::{limits, schemas};
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

use super::art::Key;
use super::chars::Chars;
use super::coloring::Colors;
use super::group::Characters;
use super::manifest::{Manifest, VERSION, Version};
use super::output::LvglVersion;
use super::palette::{PaletteConfig, SlotConfig, SlotTable};
use super::pivot::PivotConfig;
use super::rule::InkName;
use super::screen::Words;

/// The name of an output format.
pub(super) struct FormatName;

/// A `List` that may be empty.
pub(super) struct AnyNumberOf<T>(PhantomData<T>);

schemas! {
    impl [T: JsonSchema] for AnyNumberOf<T> = (one_or_a_list::<T>(0));

    impl for Version = { "enum": [VERSION] };
    impl for FormatName = { "type": "string", "enum": crate::emit::formats().names_where(|_| true) };
    impl for LvglVersion = { "enum": [8, 9] };
    impl for Characters = { "type": "string" };
    impl for Words = { "type": "string" };

    impl for InkName = { "anyOf": [{ "type": "string" }, of::<Byte>()] };
    impl for Chars = { "anyOf": [{ "type": "string" }, of::<Bounded<u32, 0, { char::MAX as i64 }>>()] };
    impl for Key = { "anyOf": [{ "enum": ["corner"] }, of::<Rgb>()] };
    impl for SlotConfig = { "anyOf": [of::<Rgb>(), of::<SlotTable>()] };
    impl for PivotConfig = { "anyOf": [{ "enum": ["center", "bottom"] }, of::<Coordinates>()] };
    impl for Colors =
        { "anyOf": [{ "enum": ["display"] }, of::<Bounded<u16, 1, { limits::SLOTS as i64 }>>()] };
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
    insta::with_settings!({ snapshot_path => "../../../../templates/schemas", prepend_module_to_snapshot => false }, {
        insta::assert_binary_snapshot!(&format!("{name}.json"), text.into_bytes(), "schema");
    });
}

#[test]
fn the_schemas_are_fresh() {
    assert_is_fresh::<Manifest>("manifest");
    assert_is_fresh::<PaletteConfig>("palette");
}
