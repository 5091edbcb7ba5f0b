//! Writes the JSON Schemas with which editors complete and check manifests and palettes.
//!
//! They are in draft 7, which is the newest that every TOML editor reads. They have no `$ref`,
//! which some editors do not follow.

use gridsprite_model::value::choices::Choice;
use gridsprite_model::value::key::{KeyInfo, TableInfo, ValueKind};
use gridsprite_model::value::table::KeyTable;
use serde_json::{Map, Value, json};

use super::format::Formats;
use super::manifest::Manifest;
use super::palette::PaletteConfig;

/// Matches a colour in hexadecimal, or a CSS function such as `oklch()`.
const COLOR: &str = r"^(#[0-9A-Fa-f]{3}|(#|0[xX])?[0-9A-Fa-f]{6}|[A-Za-z]+\(.+\))$";

pub fn manifest(formats: &Formats) -> String {
    document("gridsprite manifest", Manifest::info(), formats)
}

pub fn palette() -> String {
    document("gridsprite palette", PaletteConfig::info(), &Formats::default())
}

fn document(title: &str, table: &TableInfo, formats: &Formats) -> String {
    let mut schema = table_schema(table, formats);
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!(title);
    format!("{schema:#}\n")
}

fn table_schema(table: &TableInfo, formats: &Formats) -> Value {
    let properties: Map<String, Value> =
        table.keys.iter().map(|key| (key.name.to_owned(), key_schema(key, formats))).collect();
    let mut schema = json!({
        "description": table.doc,
        "type": "object",
        "properties": properties,
        "additionalProperties": false,
    });
    let required: Vec<&str> =
        table.keys.iter().filter(|key| key.is_required).map(|key| key.name).collect();
    if !required.is_empty() {
        schema["required"] = json!(required);
    }
    schema
}

fn key_schema(key: &KeyInfo, formats: &Formats) -> Value {
    let mut schema = value_schema(&key.kind, formats);
    schema["description"] = match &key.default {
        Some(default) => json!(format!("{} Default: {default}", key.doc)),
        None => json!(key.doc),
    };
    schema
}

fn value_schema(kind: &ValueKind, formats: &Formats) -> Value {
    let schema_of = |kind: &ValueKind| value_schema(kind, formats);
    match kind {
        ValueKind::Boolean => json!({ "type": "boolean" }),
        ValueKind::Text => json!({ "type": "string" }),
        ValueKind::Pattern(pattern) => json!({ "type": "string", "pattern": pattern }),
        ValueKind::Integer { min, max } => range_schema("integer", *min, *max),
        ValueKind::Number { min, max } => {
            range_schema("number", i64::from(*min), max.map(i64::from))
        }
        ValueKind::Words(choices) => words_schema(choices),
        ValueKind::Integers(numbers) => json!({ "enum": numbers }),
        ValueKind::Color => schema_of(&ValueKind::AnyOf(vec![
            ValueKind::Pattern(COLOR),
            ValueKind::Tuple(Box::new(ValueKind::BYTE), 3),
        ])),
        ValueKind::FormatName => schema_of(&ValueKind::words(formats.names_where(|_| true))),
        ValueKind::Tuple(item, length) => {
            let item = schema_of(item);
            json!({ "type": "array", "items": item, "minItems": length, "maxItems": length })
        }
        ValueKind::List(item, min_length) => {
            let item = schema_of(item);
            json!({ "anyOf": [{ "type": "array", "items": item, "minItems": min_length }, item] })
        }
        ValueKind::Table(table) => table_schema(table, formats),
        ValueKind::Tables(table) => {
            json!({ "type": "array", "items": table_schema(table, formats) })
        }
        ValueKind::Entries(item) => {
            json!({ "type": "object", "additionalProperties": schema_of(item) })
        }
        ValueKind::AnyOf(kinds) => {
            json!({ "anyOf": Value::from_iter(kinds.iter().map(schema_of)) })
        }
    }
}

fn range_schema(json_type: &str, min: i64, max: Option<i64>) -> Value {
    match max {
        Some(max) => json!({ "type": json_type, "minimum": min, "maximum": max }),
        None => json!({ "type": json_type, "minimum": min }),
    }
}

/// Uses `oneOf` for words that have docs, since `enum` has no place for a description.
fn words_schema(choices: &[Choice]) -> Value {
    if choices.iter().all(|choice| choice.doc.is_empty()) {
        let words: Vec<&str> = choices.iter().map(|choice| choice.word.as_str()).collect();
        return json!({ "enum": words });
    }
    let described = choices
        .iter()
        .map(|choice| json!({ "description": choice.doc, "type": "string", "const": choice.word }));
    json!({ "oneOf": Value::from_iter(described) })
}
