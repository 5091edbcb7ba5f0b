//! Decodes a glyph's pixels into rectangles of one alpha each, and reads the bit streams that fonts
//! are packed in.

use super::font_header::FontHeader;
use super::needs;

/// A glyph's record, unpacked.
#[derive(Clone, Copy)]
pub(super) struct Glyph {
    /// Where its pixels start, in bytes after the first glyph's.
    pub(super) offset: u32,
    pub(super) width: u32,
    pub(super) height: u32,
    /// How far its first column is to the right of the pen, and its first row above the baseline.
    pub(super) left: i32,
    pub(super) top: i32,
    pub(super) advance: i32,
    /// The glyph's row and column in the kerning table, counted from 1. 0 means no kerning.
    pub(super) row: u32,
    pub(super) column: u32,
}

/// A rectangle within a glyph, all of whose pixels have the same alpha.
#[derive(Clone, Copy)]
pub(super) struct AlphaRect {
    pub(super) x: u32,
    pub(super) y: u32,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) alpha: u8,
}

impl Glyph {
    /// Visits rectangles that cover every drawn pixel of the glyph exactly once.
    #[inline(always)]
    pub(super) fn for_each_run<E>(
        &self,
        header: &FontHeader,
        data: &[u8],
        mut visit: impl FnMut(AlphaRect) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut bits = BitReader::new(data, header.pixels + self.offset, 0);
        let mut y = 0;
        while y < self.height {
            // Equal rows are stored once, so a vertical stem becomes a single rectangle.
            let mut height = 1;
            while header.is_compressed && bits.take(1) == 1 {
                height += 1;
            }
            let band = AlphaRect { x: 0, y, width: self.width, height, alpha: u8::MAX };
            if needs::SMOOTH_TEXT && header.bpp > 1 {
                smooth_runs(&mut bits, header, band, &mut visit)?;
            } else {
                crisp_runs(&mut bits, band, &mut visit)?;
            }
            y += height;
        }
        Ok(())
    }
}

/// Visits each run of set pixels in one stored row of a 1-bit glyph.
#[inline(always)]
fn crisp_runs<E>(
    bits: &mut BitReader<'_>,
    band: AlphaRect,
    visit: &mut impl FnMut(AlphaRect) -> Result<(), E>,
) -> Result<(), E> {
    let mut start = 0;
    while start < band.width {
        let count = (band.width - start).min(MAX_BITS.into());
        let mut pixels = bits.take(count as u8);
        let mut x = start;
        // Small chips have no instruction for `trailing_zeros`, and glyphs have short runs.
        while pixels != 0 {
            while pixels & 1 == 0 {
                pixels >>= 1;
                x += 1;
            }
            let first = x;
            while pixels & 1 == 1 {
                pixels >>= 1;
                x += 1;
            }
            visit(AlphaRect { x: first, width: x - first, ..band })?;
        }
        start += count;
    }
    Ok(())
}

/// Visits each run of equal alpha in one stored row of a smooth glyph.
#[inline(always)]
fn smooth_runs<E>(
    bits: &mut BitReader<'_>,
    header: &FontHeader,
    band: AlphaRect,
    visit: &mut impl FnMut(AlphaRect) -> Result<(), E>,
) -> Result<(), E> {
    let step = match header.bpp {
        2 => 85,
        4 => 17,
        _ => 1,
    };
    let mut first = 0;
    let mut level = 0;
    // The step past the last pixel ends the last run.
    for x in 0..band.width + 1 {
        let next = if x == band.width {
            0
        } else if header.is_compressed && bits.take(1) == 0 {
            continue;
        } else {
            bits.take(header.bpp)
        };
        if next == level {
            continue;
        }
        if level != 0 {
            visit(AlphaRect { x: first, width: x - first, alpha: (level * step) as u8, ..band })?;
        }
        first = x;
        level = next;
    }
    Ok(())
}

/// The most bits that one number may have.
const MAX_BITS: u8 = 25;

/// Reads numbers of any width from a stream of bits, low bits first.
pub(super) struct BitReader<'a> {
    bytes: core::slice::Iter<'a, u8>,
    /// The bits that have been fetched and not yet taken.
    buffer: u32,
    /// How many bits `buffer` holds.
    count: u32,
}

impl<'a> BitReader<'a> {
    /// Starts reading `bits` bits after the start of byte number `byte`.
    #[inline(always)]
    pub(super) fn new(data: &'a [u8], byte: u32, bits: u32) -> Self {
        let bytes = data.get((byte + bits / 8) as usize..).unwrap_or_default().iter();
        let mut reader = Self { bytes, buffer: 0, count: 0 };
        reader.take((bits % 8) as u8);
        reader
    }

    #[inline(always)]
    pub(super) fn take(&mut self, bits: u8) -> u32 {
        let bits = u32::from(bits);
        while self.count < bits {
            self.buffer |= u32::from(self.bytes.next().copied().unwrap_or(0)) << self.count;
            self.count += 8;
        }
        let number = self.buffer & !(u32::MAX << bits);
        self.buffer >>= bits;
        self.count -= bits;
        number
    }
}
