//! Holds the parts of CSS that SVG drawings and design tokens share.

pub(crate) mod parse;
pub(crate) mod syntax;
pub(crate) mod variables;
