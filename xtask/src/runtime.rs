//! The drawing code that generated Rust carries, and that previews draw through.
//!
//! Each file here but `needs` and `decoders` is copied into `assets.rs`. So it may use only `core`
//! and embedded-graphics, names its neighbours through `super`, and keeps to the 2021 edition.

pub(crate) mod bit_reader;
mod blend;
mod blended_style;
mod block;
pub(crate) mod buffer;
pub(crate) mod cell;
mod cursor;
pub(crate) mod decoder;
pub(crate) mod decoders;
mod fill;
pub(crate) mod font;
pub(crate) mod font_header;
mod font_style;
mod glyph;
pub(crate) mod image;
pub(crate) mod inks;
pub(crate) mod layout;
mod lz;
mod map;
mod map_view;
mod name;
mod needs;
mod object;
mod over;
mod overlap;
mod paint;
mod panel;
mod pass;
mod pen;
mod pixel_format;
pub(crate) mod plane;
mod reader;
mod rle;
mod runs;
mod soft;
mod spans;
mod sprite;
mod stamp;
pub(crate) mod stream;
pub(crate) mod table;
#[cfg(test)]
mod tests;
mod text_over;
mod tile;
pub(crate) mod tileset;
pub(crate) mod translucent;
mod view;
mod walk;
