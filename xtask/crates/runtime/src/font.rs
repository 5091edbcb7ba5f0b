//! Looks up a character's glyph, and the kerning between two glyphs, in a packed font.

use super::font_header::{Field, FontHeader};
use super::glyph::{BitReader, Glyph};

/// Glyphs and their kerning. [`Font::style`] gives what embedded-graphics draws text with.
#[derive(Debug, PartialEq, Eq)]
pub struct Font<'a> {
    pub(super) header: FontHeader,
    pub(super) data: &'a [u8],
}

impl<'a> Font<'a> {
    #[doc(hidden)]
    pub const fn new(header: FontHeader, data: &'a [u8]) -> Self {
        Self { header, data }
    }

    /// Returns the distance from one line of text to the next, in pixels.
    pub const fn line_height(&self) -> u32 {
        self.header.line_height as u32
    }

    /// Returns how many of a line's rows are above the baseline.
    pub const fn ascent(&self) -> u32 {
        self.header.ascent as u32
    }

    /// Returns whether the font has a glyph for this character. It draws a box for any other.
    pub fn contains(&self, character: char) -> bool {
        self.find(character).is_some()
    }

    /// Finds the number of a character's glyph, by binary search among the ranges.
    #[inline(always)]
    fn find(&self, character: char) -> Option<u32> {
        let FontHeader { character_bits, number_bits, .. } = self.header;
        let wanted = u32::from(character);
        let number = wanted.wrapping_sub(self.header.first_character);
        if number < self.header.first_count.into() {
            return Some(number);
        }
        let mut low = 1;
        let mut high = u32::from(self.header.ranges);
        while low < high {
            let middle = (low + high) / 2;
            let start = middle * u32::from(character_bits + number_bits);
            let mut bits = BitReader::new(self.data, 0, start);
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

    pub(super) fn glyph(&self, character: char) -> Glyph {
        let header = &self.header;
        let number = self.find(character).unwrap_or(header.replacement.into());
        let start = number * u32::from(header.record_bits);
        let mut bits = BitReader::new(self.data, header.records, start);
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
    pub(super) fn kerning(&self, row: u32, column: u32) -> i32 {
        if row == 0 || column == 0 {
            return 0;
        }
        let FontHeader { columns, amount, kerning, .. } = self.header;
        let cell = (row - 1) * u32::from(columns) + column - 1;
        read(&mut BitReader::new(self.data, kerning, cell * u32::from(amount.bits)), amount)
    }
}

#[inline(always)]
fn read(bits: &mut BitReader<'_>, field: Field) -> i32 {
    i32::from(field.least) + bits.take(field.bits) as i32
}
