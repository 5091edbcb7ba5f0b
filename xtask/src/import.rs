//! Bytes in, and what they hold out, with nothing lost. It knows nothing of the manifest.

pub(crate) mod grid;
pub(crate) mod image;
pub(crate) mod kind;
pub(crate) mod palette;
#[cfg(feature = "svg")]
pub(crate) mod svg;
