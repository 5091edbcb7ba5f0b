//! Defines what the decoders share: their input, and the state that they keep between calls.

use core::cell::Cell;

use super::layout::Compression;

/// One compressed plane of a frame: either its pixels, or its mask or alpha.
#[derive(Clone, Copy)]
pub struct CompressedPlane<'a> {
    /// The compressed bytes. Other data may follow them.
    pub stream: &'a [u8],
    /// The method that compressed them.
    pub compression: Compression,
    /// The bytes in a row, once it is decoded.
    pub stride: usize,
    /// The bytes in a unit. A stream's lengths and distances count units.
    pub unit: usize,
}

/// Returns the bytes in a unit: a whole pixel at 16 bits or more, and otherwise one. The exception
/// is LZ at 24 bits, which counts single bytes because its literals hold at most two.
#[inline(always)]
pub const fn unit(bpp: u8, compression: Compression) -> usize {
    match (bpp, compression) {
        (16, _) | (24.., Compression::Rle) => bpp as usize / 8,
        _ => 1,
    }
}

/// How far a decoder has got through a stream.
#[derive(Clone, Copy)]
pub struct Decoder {
    /// How much of the stream has been read: bits for LZ, and otherwise bytes.
    pub read: usize,
    /// How many bytes of the last run, copy or pixel are still to be written.
    pub left: usize,
    /// How far back in the window those bytes are copied from. In RLE, 0 means that they come from
    /// the stream.
    pub distance: usize,
}

impl Decoder {
    /// The state before anything has been read.
    pub const START: Self = Self { read: 0, left: 0, distance: 0 };
}

/// Views a window as `Cell`s, because a copy may read what it has just written, and the drawing
/// code holds on to the window between calls to the decoder.
#[inline(always)]
pub fn cells(window: &mut [u8]) -> &[Cell<u8>] {
    Cell::from_mut(window).as_slice_of_cells()
}
