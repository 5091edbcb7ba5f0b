//! Cuts the visible part of an opaque frame into as few spans of consecutive bytes as it can.

use core::cell::Cell;
use core::ops::Range;

use super::image::SpriteImage;
use super::view::View;

/// A byte in flash, or in a decoder's window.
pub(super) trait Byte {
    fn get(&self) -> u8;
}

impl Byte for u8 {
    #[inline(always)]
    fn get(&self) -> u8 {
        *self
    }
}

impl Byte for Cell<u8> {
    #[inline(always)]
    fn get(&self) -> u8 {
        Cell::get(self)
    }
}

/// A queue of packed values, with the next one in the highest bits. A set bit marks the end, so
/// there is no count to keep.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct BitQueue(u32);

impl BitQueue {
    pub const EMPTY: Self = Self(1 << 31);

    /// Queues the low `count` bits of `bits`.
    #[inline(always)]
    pub fn new(bits: u16, count: usize) -> Self {
        Self((u32::from(bits) << (32 - count)) | (1 << (31 - count)))
    }

    #[inline(always)]
    pub fn take(&mut self, bpp: u8) -> usize {
        let value = self.0 >> (32 - bpp);
        self.0 <<= bpp;
        value as usize
    }
}

/// Consecutive packed values: either up to a byte of loose bits, or whole pairs of bytes.
pub(super) struct Span<'a, B> {
    pub loose_bits: BitQueue,
    pub pairs: &'a [[B; 2]],
}

/// Reads the visible bits of a frame, a span at a time.
pub(super) struct Spans<R> {
    read: R,
    /// The bits of the current row that have not been read yet.
    bits: Range<usize>,
    row_bits: usize,
    /// How many bits further on the next row is.
    step: isize,
    rows_left: usize,
}

impl<'a, B: Byte + 'a, R: FnMut(Range<usize>) -> &'a [B]> Spans<R> {
    #[inline(always)]
    pub fn new<C>(image: &SpriteImage<'_, C>, view: &View, read: R) -> Self {
        let bpp = usize::from(image.bitmap.layout.bpp);
        let stride = 8 * image.bitmap.layout.stride();
        let rows = view.y.unscaled_source();
        let row = if view.y.flip { rows.end - 1 } else { rows.start };
        let start = row * stride + view.x.start as usize * bpp;
        let step = if view.y.flip { -(stride as isize) } else { stride as isize };
        let mut row_bits = view.x.count() as usize * bpp;
        let mut rows = view.y.count() as usize;
        // Rows with nothing between them are one long row.
        if row_bits as isize == step {
            row_bits *= rows;
            rows = 1;
        }
        Self { read, bits: start..start + row_bits, row_bits, step, rows_left: rows - 1 }
    }

    /// Moves on to the next row if this one is done. Returns `None` after the last.
    #[inline(always)]
    fn find_row(&mut self) -> Option<()> {
        if self.bits.start == self.bits.end {
            self.rows_left = self.rows_left.checked_sub(1)?;
            let end = self.bits.end.wrapping_add_signed(self.step);
            self.bits = end - self.row_bits..end;
        }
        Some(())
    }

    /// Returns the next span of a frame whose pixels take whole bytes.
    #[cold]
    #[inline(never)]
    pub fn next_bytes(&mut self) -> Option<&'a [B]> {
        self.find_row()?;
        let bytes = (self.read)(self.bits.start / 8..self.bits.end / 8);
        self.bits.start += 8 * bytes.len();
        Some(bytes)
    }

    /// Returns the next span of a frame whose pixels share bytes.
    #[cold]
    #[inline(never)]
    pub fn next_bits(&mut self) -> Option<Span<'a, B>> {
        self.find_row()?;
        let pairs = self.whole_pairs();
        if !pairs.is_empty() {
            return Some(Span { loose_bits: BitQueue::EMPTY, pairs });
        }
        let Range { start, end } = self.bits;
        let byte = (self.read)(start / 8..start / 8 + 1)[0].get();
        let count = (8 - start % 8).min(end - start);
        self.bits.start += count;
        let loose_bits = BitQueue::new(u16::from(byte >> (8 - start % 8 - count)), count);
        Some(Span { loose_bits, pairs: &[] })
    }

    /// Returns the whole pairs of bytes that come next in this row, which may be none.
    #[inline(always)]
    pub fn whole_pairs(&mut self) -> &'a [[B; 2]] {
        let Range { start, end } = self.bits;
        if start % 8 != 0 {
            return &[];
        }
        let (pairs, _) = (self.read)(start / 8..end / 8).as_chunks();
        self.bits.start += 16 * pairs.len();
        pairs
    }
}
