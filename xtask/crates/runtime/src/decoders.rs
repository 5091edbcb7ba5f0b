//! Picks the decoder for a compressed plane. A decoder that no frame needs is never linked.

use core::cell::Cell;
use core::ops::Range;

use super::context::ContextDecoder;
use super::decoder::{CompressedPlane, Decoder};
use super::layout::Compression;
use super::{lz, needs, rle};

/// Decodes the next bytes of a compressed plane into `range` of the window.
///
/// The window is a ring buffer, and the rest of it must hold the bytes that were decoded last.
/// `context` holds one item if the plane may be context-coded, and otherwise none.
#[inline(always)]
pub fn decode(
    state: &mut Decoder,
    context: &mut [ContextDecoder],
    plane: CompressedPlane<'_>,
    window: &[Cell<u8>],
    range: Range<usize>,
) {
    // Assets that use only one method do not need to look at the plane's.
    if let ([context], Compression::Context) = (context, plane.compression) {
        context.decode(state, plane, &window[range]);
    } else if needs::RLE && (!needs::LZ || plane.compression == Compression::Rle) {
        rle::decode(state, plane, window, range);
    } else if needs::LZ {
        lz::decode(state, plane, window, range);
    }
}
