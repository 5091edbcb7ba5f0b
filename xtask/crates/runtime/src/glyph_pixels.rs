//! Decodes a glyph that has no colours of its own, in reading order.

use super::bit_reader::BitReader;
use super::font_data::FontData;
use super::font_header::FontHeader;
use super::glyph::Glyph;

/// Some rows of a glyph that are all alike, and so are stored once.
#[derive(Clone, Copy)]
pub(super) struct Band {
    pub(super) y: u32,
    pub(super) height: u32,
}

/// Reads the bands of a glyph from the top. After each, all the pixels of one row must be read.
pub(super) struct GlyphPixels<F: FontData> {
    pub(super) bits: BitReader<F::Bytes>,
    is_compressed: bool,
    bpp: u8,
    /// The factor that turns a stored level into an alpha from 0 to 255.
    gain: u32,
    /// The alpha of the previous pixel in the row.
    alpha: u32,
    /// The first row of the next band.
    y: u32,
    height: u32,
}

impl<F: FontData> GlyphPixels<F> {
    /// Starts at a glyph's first row, which `bits` must be at.
    #[inline(always)]
    pub(super) fn new(glyph: &Glyph, header: &FontHeader, bits: BitReader<F::Bytes>) -> Self {
        let FontHeader { bpp, is_compressed, .. } = *header;
        let gain = match bpp {
            2 => 85,
            4 => 17,
            _ => 1,
        };
        Self { bits, is_compressed, bpp, gain, alpha: 0, y: 0, height: glyph.height }
    }

    #[inline(always)]
    pub(super) fn next_band(&mut self) -> Option<Band> {
        let y = self.y;
        if y >= self.height {
            return None;
        }
        let mut height = 1;
        while self.is_compressed && self.bits.take(1) == 1 {
            if !F::IS_TRUSTED && y + height == self.height {
                break;
            }
            height += 1;
        }
        self.y += height;
        self.alpha = 0;
        Some(Band { y, height })
    }

    /// Reads the alpha of a smooth glyph's next pixel, from 0 to 255. Every way of drawing such a
    /// glyph gets its pixels from here.
    #[inline(always)]
    pub(super) fn next_alpha(&mut self) -> u32 {
        // In a compressed row, a 0 bit repeats the pixel before.
        if !self.is_compressed || self.bits.take_short(1) == 1 {
            self.alpha = self.bits.take_short(self.bpp) * self.gain;
        }
        self.alpha
    }
}
