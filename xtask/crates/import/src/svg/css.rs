//! The part of CSS that decides how a drawing looks: stylesheets, the cascade and values.

pub(super) mod color;
mod condition;
mod matching;
pub(super) mod properties;
pub(super) mod quantity;
mod rules;
mod selector;
pub(super) mod sheet;
pub(super) mod style;
mod syntax;
pub(super) mod transform;
pub(super) mod value;
mod variables;
