//! The drawing code that generated Rust carries, and that previews draw through.
//!
//! Each file here but `needs` and `decoders` is copied into `assets.rs`. So it may use only `core`
//! and embedded-graphics, names its neighbours through `super`, and keeps to the 2021 edition.

#![cfg_attr(not(test), no_std)]
#![allow(dead_code, reason = "most of it is API for generated code")]

pub mod bit_reader;
mod blend;
mod blended_style;
mod block;
pub mod buffer;
pub mod cell;
mod cursor;
pub mod decoder;
pub mod decoders;
mod fill;
pub mod font;
pub mod font_header;
mod font_style;
pub mod foreign;
mod glyph;
pub mod image;
pub mod inks;
pub mod layout;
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
pub mod plane;
mod reader;
mod rle;
mod runs;
mod soft;
mod spans;
mod sprite;
mod stamp;
pub mod stream;
pub mod table;
#[cfg(test)]
mod tests;
mod text_over;
mod tile;
pub mod tileset;
pub mod translucent;
mod view;
mod walk;
