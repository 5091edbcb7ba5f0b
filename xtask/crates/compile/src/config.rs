//! What users ask for: the manifest and palette files, as serde types that remember where each
//! value was written. `convert`'s flags build the same types. It knows nothing of pixels.
//!
//! Editors show users the doc comment of each key, by way of the JSON Schemas.

pub mod art;
pub mod chars;
pub mod coloring;
mod deserializer;
mod document;
mod fault;
pub mod font;
pub mod format;
pub mod group;
mod group_rules;
pub mod manifest;
pub mod map;
pub mod output;
pub mod palette;
pub mod pivot;
pub mod rule;
#[cfg(test)]
mod schema;
pub mod screen;
mod stand_in;
pub mod syntax;
