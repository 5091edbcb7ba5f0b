//! Decodes a glyph's pixels into rectangles of one paint each.

use embedded_graphics::geometry::Size;

use super::bit_reader::{BitReader, MAX_BITS};
use super::color_glyph::{self, GlyphKind};
use super::font_data::FontData;
use super::glyph::{Glyph, Paint, Run};
use super::glyph_pixels::{Band, GlyphPixels};
use super::{glyph_decoder, needs};

/// Visits rectangles that cover every drawn pixel of a glyph exactly once. Any that are not
/// within `wanted` of its top left corner may be left out.
#[inline(always)]
pub(super) fn for_each_run<F: FontData, E>(
    glyph: &Glyph,
    font: F,
    wanted: Size,
    mut visit: impl FnMut(Run) -> Result<(), E>,
) -> Result<(), E> {
    let header = font.header();
    let mut bits = BitReader::new(font.bytes(header.pixels + glyph.offset));
    if needs::COLOR_TEXT && header.has_colors {
        let kind = GlyphKind::read(&mut bits);
        if kind != GlyphKind::Plain {
            return color_glyph::for_each_run(glyph, kind, bits, visit);
        }
    }
    if needs::MODELLED_TEXT && header.is_modelled {
        return glyph_decoder::for_each_run(glyph, font, wanted, visit);
    }
    let mut pixels = GlyphPixels::<F>::new(glyph, header, bits);
    // Equal rows are stored once, so a vertical stem becomes a single rectangle.
    while let Some(Band { y, height }) = pixels.next_band() {
        let band = Run { x: 0, y, width: glyph.width, height, paint: Paint::of_text(u8::MAX) };
        if needs::SMOOTH_TEXT && header.bpp > 1 {
            smooth_runs(&mut pixels, band, &mut visit)?;
        } else {
            crisp_runs(&mut pixels.bits, band, &mut visit)?;
        }
    }
    Ok(())
}

/// Visits each run of set pixels in one stored row of a 1-bit glyph.
#[inline(always)]
fn crisp_runs<E>(
    bits: &mut BitReader<impl Iterator<Item = u8>>,
    band: Run,
    visit: &mut impl FnMut(Run) -> Result<(), E>,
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
            visit(Run { x: first, width: x - first, ..band })?;
        }
        start += count;
    }
    Ok(())
}

/// Visits each run of equal alpha in one stored row of a smooth glyph.
#[inline(always)]
fn smooth_runs<E>(
    pixels: &mut GlyphPixels<impl FontData>,
    band: Run,
    visit: &mut impl FnMut(Run) -> Result<(), E>,
) -> Result<(), E> {
    let mut first = 0;
    let mut alpha = 0;
    // The step past the last pixel ends the last run.
    for x in 0..band.width + 1 {
        let next = if x == band.width { 0 } else { pixels.next_alpha() };
        if next == alpha {
            continue;
        }
        if alpha != 0 {
            let paint = Paint::of_text(alpha as u8);
            visit(Run { x: first, width: x - first, paint, ..band })?;
        }
        first = x;
        alpha = next;
    }
    Ok(())
}
