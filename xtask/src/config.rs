//! What users ask for: the manifest and palette files, as serde types that remember where each
//! value was written. `convert`'s flags build the same types. It knows nothing of pixels.
//!
//! Editors show users the doc comment of each key, by way of the JSON Schemas.

pub(crate) mod art;
pub(crate) mod chars;
pub(crate) mod color;
pub(crate) mod coloring;
mod deserializer;
mod display;
mod document;
mod fault;
pub(crate) mod font;
pub(crate) mod group;
mod group_rules;
pub(crate) mod manifest;
pub(crate) mod map;
pub(crate) mod output;
pub(crate) mod palette;
pub(crate) mod pivot;
mod place;
pub(crate) mod rule;
#[cfg(test)]
mod schema;
pub(crate) mod screen;
mod stand_in;
pub(crate) mod syntax;
pub(crate) mod value;
