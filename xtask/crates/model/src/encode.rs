//! Packs assets into the bytes that outputs store, and unpacks them for checking. It knows no
//! programming language's syntax.
//!
//! A sprite group goes through these steps:
//!
//! 1. An output describes what it wants as a [`group::GroupPlan`], with a [`recipe::Recipe`] for
//!    each version of each sprite.
//! 2. [`frame`] packs each frame's pixels, in the layout that an [`encoding::Encoding`] gives.
//! 3. [`compress`] compresses the frames, if that was asked for.
//! 4. [`share`] finds equal frames, so that they are stored once.
//! 5. [`size`] adds up the bytes.
//!
//! A group with `deltas = true` takes [`movie`] in place of steps 2 to 4. [`map`] and [`font`] pack
//! the other kinds of asset, and [`console`] packs all kinds for hardware that draws tiles.

pub mod arduboy;
mod bits;
pub mod bmp;
pub mod compress;
pub mod console;
pub mod decoder;
pub mod decoder_needs;
mod distinct;
pub mod encoding;
pub mod font;
pub mod frame;
pub mod group;
pub mod jpeg;
pub mod lvgl_picture;
pub mod map;
pub mod movie;
mod range_encoder;
pub mod recipe;
pub mod share;
pub mod size;
mod stored;
pub mod strings;
#[cfg(test)]
mod tests;
pub mod tile_pictures;
pub mod unflip;
