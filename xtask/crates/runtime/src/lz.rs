//! Decodes `compress = "lz"`, a variant of LZ77 with short codes for copying from the row above.
//!
//! The stream is bits, high ones first. Four give the width of a literal, less 1. Then each token
//! is a literal, or a copy whose distance and length count units:
//!
//! | Code | Then | Distance |
//! | --- | --- | --- |
//! | `00` | a literal | |
//! | `01` | a length | a row |
//! | `100` | a length | 1 |
//! | `101` | 5 bits, a length | those bits + 2 |
//! | `110` | 10 bits, a length | those bits + 1 |
//! | `1110` | a length | a row + 1 |
//! | `1111` | a length | a row - 1 |
//!
//! A length is stored as N zeros, and then the length plus 3 in N + 3 bits. A copy that reaches
//! back before the first unit reads zeros.

use core::cell::Cell;
use core::ops::Range;

use super::decoder::{CompressedPlane, Decoder};

const HEADER_BITS: usize = 4;
/// The most zeros that start a length.
const MOST_ZEROS: usize = 13;

pub(super) fn decode(
    state: &mut Decoder,
    plane: CompressedPlane<'_>,
    window: &[Cell<u8>],
    range: Range<usize>,
) {
    let CompressedPlane { stream, stride, unit, .. } = plane;
    let literal_bits = usize::from(stream.first().map_or(0, |first| first >> 4)) + 1;
    let Decoder { read, mut left, mut distance } = *state;
    let mut bits = BitStream { stream, read: read.max(HEADER_BITS) };

    let mut at = range.start;
    while at < range.end {
        if left == 0 {
            let next = bits.peek();
            let field = |skipped: usize, count: usize| (next << skipped >> (32 - count)) as usize;
            let (code_bits, copy_distance) = match next >> 28 {
                0b0000..=0b0011 => {
                    let literal = field(2, literal_bits);
                    window[at].set((literal >> (8 * (unit - 1))) as u8);
                    window[at + unit - 1].set(literal as u8);
                    bits.read += 2 + literal_bits;
                    at += unit;
                    continue;
                }
                0b0100..=0b0111 => (2, stride),
                0b1000..=0b1001 => (3, unit),
                0b1010..=0b1011 => (8, (field(3, 5) + 2) * unit),
                0b1100..=0b1101 => (13, (field(3, 10) + 1) * unit),
                0b1110 => (4, stride + unit),
                _ => (4, stride - unit),
            };
            bits.read += code_bits;
            // Only a damaged stream reaches further back than the window.
            distance = copy_distance.min(window.len());
            left = bits.length(next << code_bits) * unit;
        }

        let from = if at >= distance { at - distance } else { at + window.len() - distance };
        let count = left.min(range.end - at).min(window.len() - from);
        for (to, from) in window[at..at + count].iter().zip(&window[from..from + count]) {
            to.set(from.get());
        }
        left -= count;
        at += count;
    }
    *state = Decoder { read: bits.read, left, distance };
}

struct BitStream<'a> {
    stream: &'a [u8],
    read: usize,
}

impl BitStream<'_> {
    /// Returns at least the next 25 bits, in the high bits of a word. Past the stream's end they
    /// are zeros.
    #[inline]
    fn peek(&self) -> u32 {
        let rest = self.stream.get(self.read / 8..).unwrap_or_default();
        let word = match rest.first_chunk() {
            Some(&bytes) => u32::from_be_bytes(bytes),
            None => rest.iter().rfold(0, |word, &byte| (word >> 8) | (u32::from(byte) << 24)),
        };
        word << (self.read % 8)
    }

    /// Reads a length. `next` must hold at least its first 12 bits, which is the whole of a short
    /// one.
    #[inline]
    fn length(&mut self, mut next: u32) -> usize {
        let is_short = next >> 27 != 0;
        if !is_short {
            next = self.peek() | (1 << (31 - MOST_ZEROS));
        }
        let mut zeros = 0;
        while next >> 31 == 0 {
            next <<= 1;
            zeros += 1;
        }
        self.read += zeros;
        if !is_short {
            next = self.peek() | (1 << 31);
        }
        self.read += zeros + 3;
        (next >> (29 - zeros)) as usize - 3
    }
}
