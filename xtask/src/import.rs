//! Bytes in, and what they hold out, with nothing lost. It knows nothing of the manifest.

#[cfg(feature = "map-editors")]
mod element;
pub(crate) mod font;
pub(crate) mod grid;
pub(crate) mod image;
mod json;
pub(crate) mod kind;
#[cfg(feature = "map-editors")]
pub(crate) mod ldtk;
pub(crate) mod map;
pub(crate) mod palette;
pub(crate) mod strings;
#[cfg(feature = "svg")]
pub(crate) mod svg;
#[cfg(feature = "map-editors")]
pub(crate) mod tiled;
mod xml;
