//! Bytes in, and what they hold out, with nothing lost. It knows nothing of the manifest.

#[cfg(feature = "map-editors")]
mod element;
pub(crate) mod grid;
pub(crate) mod image;
mod json;
pub(crate) mod kind;
#[cfg(feature = "map-editors")]
pub(crate) mod ldtk;
pub(crate) mod map;
pub(crate) mod palette;
#[cfg(feature = "svg")]
pub(crate) mod svg;
#[cfg(feature = "map-editors")]
pub(crate) mod tiled;
#[cfg(any(feature = "map-editors", feature = "svg"))]
mod xml;
