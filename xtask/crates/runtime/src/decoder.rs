//! What every decoder reads, and what it keeps between calls.

use core::cell::Cell;

use super::layout::Compression;

/// A frame's pixels or its mask, compressed.
#[derive(Clone, Copy)]
pub struct Plane<'a> {
    pub stream: &'a [u8],
    pub compression: Compression,
    /// The bytes in a row.
    pub stride: usize,
    /// The bytes in a unit, which is what a stream counts.
    pub unit: usize,
}

/// A pixel of whole bytes is a unit, but that LZ has no literal of more than two.
#[inline(always)]
pub const fn unit(bpp: u8, compression: Compression) -> usize {
    match (bpp, compression) {
        (16, _) | (24.., Compression::Rle) => bpp as usize / 8,
        _ => 1,
    }
}

/// A place in a stream.
#[derive(Clone, Copy)]
pub struct Decoder {
    /// How much of the stream has been read: bytes for RLE, bits for LZ.
    pub read: usize,
    /// How many bytes of the last run or copy are still to be written.
    pub left: usize,
    /// How many bytes back they are copied from. RLE has 0 for bytes that come from the stream.
    pub distance: usize,
}

impl Decoder {
    pub const START: Self = Self { read: 0, left: 0, distance: 0 };
}

/// A window is cells, since a copy may read what it has just written, and drawing holds on to the
/// window between calls.
#[inline(always)]
pub fn cells(window: &mut [u8]) -> &[Cell<u8>] {
    Cell::from_mut(window).as_slice_of_cells()
}
