//! Every decoder. Generated Rust has its own version of this module, which names only those that
//! its assets need.

use core::cell::Cell;
use core::ops::Range;

use super::decoder::{Decoder, Plane};
use super::layout::Compression;

/// Decodes the next bytes of a plane into this range of the window. The rest of the window holds
/// the bytes before them, as a ring.
#[inline(always)]
pub fn decode(state: &mut Decoder, plane: Plane<'_>, window: &[Cell<u8>], range: Range<usize>) {
    match plane.compression {
        Compression::None => {}
        Compression::Rle => super::rle::decode(state, plane, window, range),
        Compression::Lz => super::lz::decode(state, plane, window, range),
    }
}
