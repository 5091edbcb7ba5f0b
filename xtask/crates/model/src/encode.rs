//! An asset and an [`encoding::Encoding`] in, and bytes out. Every output's pixels are packed here,
//! and can be unpacked again. It knows no language's syntax.

pub mod arduboy;
mod bits;
pub mod compress;
pub mod decoder;
pub mod encoding;
pub mod font;
pub mod frame;
pub mod group;
pub mod map;
pub mod recipe;
pub mod share;
pub mod size;
#[cfg(test)]
mod tests;
pub mod unflip;
