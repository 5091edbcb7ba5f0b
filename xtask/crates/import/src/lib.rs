//! Bytes in, and what they hold out, with nothing lost. It knows nothing of the manifest.

#[cfg(feature = "map-editors")]
mod element;
pub mod font;
pub mod grid;
pub mod image;
mod json;
pub mod kind;
#[cfg(feature = "map-editors")]
pub mod ldtk;
pub mod map;
pub mod palette;
pub mod strings;
#[cfg(feature = "svg")]
pub mod svg;
#[cfg(feature = "map-editors")]
pub mod tiled;
mod xml;
