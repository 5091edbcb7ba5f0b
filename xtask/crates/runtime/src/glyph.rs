//! A glyph's record, and its pixels as rectangles of one alpha.

use super::bit_reader::{BitReader, WIDEST};
use super::font_header::FontHeader;
use super::needs;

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
    /// Its row and its column in the table of kerning, from 1. With 0 it has none.
    pub(super) row: u32,
    pub(super) column: u32,
}

/// A rectangle within a glyph.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) x: u32,
    pub(super) y: u32,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) alpha: u8,
}

impl Glyph {
    /// Visits all that it draws, and no pixel twice.
    #[inline(always)]
    pub(super) fn for_each_run<E>(
        &self,
        header: &FontHeader,
        data: &[u8],
        mut visit: impl FnMut(Run) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut bits = BitReader::new(data, header.pixels + self.offset, 0);
        let mut y = 0;
        while y < self.height {
            // Equal rows are stored once, and so a stem is drawn in one go.
            let mut height = 1;
            while header.is_compressed && bits.take(1) == 1 {
                height += 1;
            }
            let band = Run { x: 0, y, width: self.width, height, alpha: u8::MAX };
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

#[inline(always)]
fn crisp_runs<E>(
    bits: &mut BitReader<'_>,
    band: Run,
    visit: &mut impl FnMut(Run) -> Result<(), E>,
) -> Result<(), E> {
    let mut start = 0;
    while start < band.width {
        let count = (band.width - start).min(WIDEST.into());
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
            visit(Run { x: first, width: x - first, ..band })?;
        }
        start += count;
    }
    Ok(())
}

#[inline(always)]
fn smooth_runs<E>(
    bits: &mut BitReader<'_>,
    header: &FontHeader,
    band: Run,
    visit: &mut impl FnMut(Run) -> Result<(), E>,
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
            visit(Run { x: first, width: x - first, alpha: (level * step) as u8, ..band })?;
        }
        first = x;
        level = next;
    }
    Ok(())
}
