//! Says which features the assets use, so that the compiler can drop the code for all others.
//!
//! This version turns everything on, since previews must draw any asset. It is not copied: the
//! emitter writes a module with the same items into `assets.rs`, from what the art has.

/// Whether any frame is compressed with RLE.
pub(super) const RLE: bool = true;

/// Whether any frame is compressed with LZ.
pub(super) const LZ: bool = true;

/// Whether any frame is context-coded.
pub(super) const CONTEXT: bool = true;

/// Whether any such frame has a mask or an alpha plane, which takes a second decoder.
pub(super) const CONTEXT_MASKS: bool = true;

/// Whether any such frame has pixels of several bytes.
pub(super) const CONTEXT_COLORS: bool = true;

/// The bytes in which the context decoder keeps the longest row of any such frame.
pub(super) const CONTEXT_ROW: usize = 4096;

/// Whether any sprite's frame is compressed at all.
pub(super) const COMPRESSION: bool = true;

/// Whether any frame has RLE with units of more than two bytes.
pub(super) const WIDE_RUNS: bool = true;

/// Whether any frame has soft alpha or 24-bit pixels.
pub(super) const SOFT: bool = true;

/// Whether any font has more than one bit a pixel, or a glyph in colour.
pub(super) const SMOOTH_TEXT: bool = true;

/// Whether any font has a glyph in colour.
pub(super) const COLOR_TEXT: bool = true;

/// Whether any font is modelled.
pub(super) const MODELLED_TEXT: bool = true;

/// Whether any plane of a map is stored as blocks or as runs.
pub(super) const COMPRESSED_CELLS: bool = true;

/// Whether any plane of a map has more than 8 bits a cell.
pub(super) const WIDE_CELLS: bool = true;

/// 1 if any frame has a hit box or is a nine-slice, and otherwise 0. It is the length of the arrays
/// that point to a frame's marks, so that other art pays nothing for them.
pub(super) const MARKS: usize = 1;

/// 1 if any map's tiles are in sub-palettes, and otherwise 0. It is the length of the arrays that
/// locate a frame's sub-palette, so that other art pays nothing for them.
pub(super) const SUBPALETTES: usize = 1;

/// The furthest into its skin's inks that any frame's sub-palette starts.
pub(super) const MAX_FIRST_INK: usize = 63 * 16;

/// The type that names a hit box. Generated code has an enum.
pub(super) type HitBox = u8;

/// The smallest colour type that holds the pixels of every full-colour frame.
pub(super) type FullColor = embedded_graphics::pixelcolor::Rgb888;

/// Returns whether any frame has this many bits a pixel.
pub(super) const fn depth(_bpp: u8) -> bool {
    true
}

/// Returns whether any frame with this many bits a pixel has no transparent pixel.
pub(super) const fn opaque(_bpp: u8) -> bool {
    true
}
