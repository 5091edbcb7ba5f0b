//! What the assets need of the runtime. The tool itself needs everything. Generated Rust has its
//! own version of this module, so that the compiler drops the rest.

pub(super) const COMPRESSION: bool = true;

pub(super) const fn depth(_bpp: u8) -> bool {
    true
}

/// Whether any frame of this depth has no transparent pixel.
pub(super) const fn opaque(_bpp: u8) -> bool {
    true
}

/// Whether any frame has soft alpha or 24-bit pixels.
pub(super) const SOFT: bool = true;

/// The colour type that holds any frame's own colours.
pub(super) type FullColor = embedded_graphics::pixelcolor::Rgb888;

/// Whether any font has more than one bit a pixel.
pub(super) const SMOOTH_TEXT: bool = true;
