//! Packs numbers of a few bits into bytes: whole pixmaps with [`pack`], and bit streams with
//! [`BitWriter`].

use super::encoding::{BitOrder, Scan};
use crate::depth::Depth;
use crate::pixmap::Pixmap;

/// Packs a pixmap in the order of `scan`, and appends it to `bytes`. Each value must fit in
/// `depth`.
pub(super) fn pack(values: &Pixmap<u8>, depth: Depth, scan: Scan, bytes: &mut Vec<u8>) {
    match scan {
        Scan::Rows(order) => rows(values, depth, order, bytes),
        Scan::Pages => pages(values, bytes),
        Scan::Words => words(values, bytes),
    }
}

fn rows(values: &Pixmap<u8>, depth: Depth, order: BitOrder, bytes: &mut Vec<u8>) {
    use BitOrder::{Lsb, Msb};
    let one = |byte: u8, value: &u8| byte << 1 | value;
    let two = |byte: u8, value: &u8| byte << 2 | value;
    // Read as one word, a pair packs with vector instructions, ten times faster than byte by byte.
    let halves = |pair: u16| (pair >> 4 | pair) as u8;
    match (depth, order) {
        (Depth::One, Msb) => rows_of::<8>(values, bytes, |pixels| pixels.iter().fold(0, one)),
        (Depth::One, Lsb) => rows_of::<8>(values, bytes, |pixels| pixels.iter().rfold(0, one)),
        (Depth::Two, Msb) => rows_of::<4>(values, bytes, |pixels| pixels.iter().fold(0, two)),
        (Depth::Two, Lsb) => rows_of::<4>(values, bytes, |pixels| pixels.iter().rfold(0, two)),
        (Depth::Four, Msb) => rows_of(values, bytes, |pair| halves(u16::from_be_bytes(*pair))),
        (Depth::Four, Lsb) => rows_of(values, bytes, |pair| halves(u16::from_le_bytes(*pair))),
        (Depth::Eight, _) => bytes.extend_from_slice(values.pixels()),
    }
}

/// Packs `N` pixels into each byte, padding the end of each row with zeros.
fn rows_of<const N: usize>(
    values: &Pixmap<u8>,
    bytes: &mut Vec<u8>,
    to_byte: impl Fn(&[u8; N]) -> u8,
) {
    for row in values.rows() {
        let (whole, rest) = row.as_chunks::<N>();
        bytes.extend(whole.iter().map(&to_byte));
        if !rest.is_empty() {
            let mut padded = [0; N];
            padded[..rest.len()].copy_from_slice(rest);
            bytes.push(to_byte(&padded));
        }
    }
}

fn pages(values: &Pixmap<u8>, bytes: &mut Vec<u8>) {
    let width = values.size().width;
    for page in values.pixels().chunks(8 * width) {
        for x in 0..width {
            let column = page[x..].iter().step_by(width);
            bytes.push(column.rfold(0, |byte, value| byte << 1 | value));
        }
    }
}

fn words(values: &Pixmap<u8>, bytes: &mut Vec<u8>) {
    for row in values.rows() {
        let word: u16 = row.iter().fold(0, |word, &value| word << 1 | u16::from(value));
        bytes.extend(word.to_be_bytes());
    }
}

/// Writes numbers of any width as a stream of bits.
pub(super) struct BitWriter {
    /// Whether numbers are written, and bytes filled, from the high bit or the low bit.
    order: BitOrder,
    bytes: Vec<u8>,
    /// The bits of the last byte that are not yet written.
    spare: u8,
}

impl BitWriter {
    pub fn new(order: BitOrder) -> Self {
        Self::appending(Vec::new(), order)
    }

    /// Writes after the end of `bytes`, using any capacity that it has reserved.
    pub fn appending(bytes: Vec<u8>, order: BitOrder) -> Self {
        Self { order, bytes, spare: 0 }
    }

    /// Writes the low `bits` bits of a number, as many at a time as the last byte has room for.
    pub fn put(&mut self, number: u32, bits: u8) {
        let mut unwritten = bits;
        while unwritten > 0 {
            if self.spare == 0 {
                self.bytes.push(0);
                self.spare = 8;
            }
            let count = unwritten.min(self.spare);
            let (place_in_number, place_in_byte) = match self.order {
                BitOrder::Lsb => (bits - unwritten, 8 - self.spare),
                BitOrder::Msb => (unwritten - count, self.spare - count),
            };
            let piece = (number >> place_in_number) & ((1 << count) - 1);
            let last = self.bytes.len() - 1;
            self.bytes[last] |= (piece as u8) << place_in_byte;
            self.spare -= count;
            unwritten -= count;
        }
    }

    pub fn flag(&mut self, is_set: bool) {
        self.put(is_set.into(), 1);
    }

    /// Returns the bytes, with the last one padded with zeros.
    pub fn finish(self) -> Vec<u8> {
        self.bytes
    }
}

/// Packs a glyph's levels one after another, with no padding between rows.
pub(super) fn pack_levels(levels: &[u8], bpp: u8, order: BitOrder) -> Vec<u8> {
    let mut bits = BitWriter::new(order);
    for &level in levels {
        bits.put(level.into(), bpp);
    }
    bits.finish()
}

/// Returns the fewest bits that hold every number up to `highest`.
pub(super) fn bits_for(highest: u32) -> u8 {
    (u32::BITS - highest.leading_zeros()) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(order: BitOrder, numbers: &[(u32, u8)]) -> Vec<u8> {
        let mut writer = BitWriter::new(order);
        for &(number, bits) in numbers {
            writer.put(number, bits);
        }
        writer.finish()
    }

    #[test]
    fn numbers_run_on_across_bytes_in_either_order() {
        let numbers = [(0xA, 4), (0x1234_5678, 32), (0x3, 4), (1, 1)];
        assert_eq!(written(BitOrder::Msb, &numbers), [0xA1, 0x23, 0x45, 0x67, 0x83, 0x80]);
        assert_eq!(written(BitOrder::Lsb, &numbers), [0x8A, 0x67, 0x45, 0x23, 0x31, 0x01]);
    }

    #[test]
    fn only_the_low_bits_of_a_number_are_written() {
        let numbers = [(0, 1), (u32::MAX, 0), (u32::MAX, 3), (0, 1)];
        assert_eq!(written(BitOrder::Msb, &numbers), [0b0111_0000]);
        assert_eq!(written(BitOrder::Lsb, &numbers), [0b0000_1110]);
    }
}
