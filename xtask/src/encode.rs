//! An asset and an [`encoding::Encoding`] in, and bytes out. Every output's pixels are packed here,
//! and can be unpacked again. It knows no language's syntax.

pub(crate) mod arduboy;
mod bits;
pub(crate) mod compress;
pub(crate) mod decoder;
pub(crate) mod encoding;
pub(crate) mod font;
pub(crate) mod frame;
pub(crate) mod group;
pub(crate) mod map;
pub(crate) mod recipe;
pub(crate) mod share;
pub(crate) mod size;
#[cfg(test)]
mod tests;
pub(crate) mod unflip;
