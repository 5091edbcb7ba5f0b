//! Looks up a character's glyph, and the kerning between two, wherever a packed font is kept.

use super::bit_reader::BitReader;
use super::font_header::{Field, FontHeader};
use super::glyph::Glyph;

/// A reference to a packed font, which is in the program or in a file.
pub trait FontData: Copy {
    /// Whether the data is as it was generated. A file may be damaged, so its numbers are checked.
    const IS_TRUSTED: bool;

    /// An iterator over the data, which ends early if a read fails.
    type Bytes: Iterator<Item = u8>;

    /// Returns the font's metrics, and the layout of its data.
    fn header(&self) -> &FontHeader;

    /// Reads the data from byte number `start` on.
    fn bytes(self, start: u32) -> Self::Bytes;

    /// Returns bytes of the program that start with the model, if the font is modelled.
    fn model(&self) -> &[u8];

    /// Returns a character's glyph, or else the replacement glyph.
    fn glyph(self, character: char) -> Glyph;

    /// Returns whether the latest glyph could not be read. No more of it is then drawn.
    fn has_failed(self) -> bool;
}

/// Finds the number of a character's glyph, by binary search among the ranges.
#[inline(always)]
pub(super) fn find(font: impl FontData, character: char) -> Option<u32> {
    let header = font.header();
    let FontHeader { character_bits, number_bits, .. } = *header;
    let wanted = u32::from(character);
    let number = wanted.wrapping_sub(header.first_character);
    if number < header.first_count.into() {
        return Some(number);
    }
    let mut low = 1;
    let mut high = u32::from(header.ranges);
    while low < high {
        let middle = (low + high) / 2;
        let start = middle * u32::from(character_bits + number_bits);
        let mut bits = bits_at(font, 0, start);
        let Some(past_first) = wanted.checked_sub(bits.take(character_bits)) else {
            high = middle;
            continue;
        };
        let number = bits.take(number_bits) + past_first;
        bits.take(character_bits);
        if number < bits.take(number_bits) {
            return Some(number);
        }
        low = middle + 1;
    }
    None
}

/// Unpacks the record of the glyph with this number.
#[inline(always)]
pub(super) fn record(font: impl FontData, number: u32) -> Glyph {
    let header = font.header();
    let mut bits = bits_at(font, header.records, number * u32::from(header.record_bits));
    Glyph {
        offset: bits.take(header.offset_bits),
        width: read(&mut bits, header.width) as u32,
        height: read(&mut bits, header.height) as u32,
        left: read(&mut bits, header.left),
        top: read(&mut bits, header.top),
        advance: read(&mut bits, header.advance),
        row: bits.take(header.row_bits),
        column: bits.take(header.column_bits),
    }
}

/// Returns the kerning between a glyph with this row of the table and a following one with this
/// column.
#[inline]
pub(super) fn kerning(font: impl FontData, row: u32, column: u32) -> i32 {
    if row == 0 || column == 0 {
        return 0;
    }
    let FontHeader { columns, amount, kerning, .. } = *font.header();
    let cell = (row - 1) * u32::from(columns) + column - 1;
    let pixels = read(&mut bits_at(font, kerning, cell * u32::from(amount.bits)), amount);
    if font.has_failed() { 0 } else { pixels }
}

/// Starts reading `bits` bits after the start of byte number `byte`.
#[inline(always)]
fn bits_at<F: FontData>(font: F, byte: u32, bits: u32) -> BitReader<F::Bytes> {
    let mut reader = BitReader::new(font.bytes(byte + bits / 8));
    reader.take((bits % 8) as u8);
    reader
}

#[inline(always)]
fn read(bits: &mut BitReader<impl Iterator<Item = u8>>, field: Field) -> i32 {
    i32::from(field.least) + bits.take(field.bits) as i32
}
