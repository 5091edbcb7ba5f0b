//! Packs a font into the tables of Adafruit GFX's `GFXfont`: one-bit bitmaps with no padding
//! between rows, and a record for each character in one unbroken range.

use super::unsupported::FormatLimits;
use crate::diagnostic::Diagnostic;
use crate::encode::bits::pack_levels;
use crate::encode::encoding::BitOrder;
use crate::encode::size::ByteCounts;
use crate::font::{Font, Glyph};

/// Adafruit GFX takes text a byte at a time, and reads only the low byte of a font's `last`.
const LAST_CHARACTER: char = '\u{FF}';
// The sizes of `GFXglyph` and `GFXfont` on a 32-bit target, with padding.
const GLYPH_BYTES: usize = 8;
const FONT_BYTES: usize = 16;

pub struct GfxFont {
    pub bitmaps: Vec<u8>,
    /// A glyph for each character from the first to the last. Those that the font lacks are blank.
    pub glyphs: Vec<GfxGlyph>,
}

pub struct GfxGlyph {
    pub character: char,
    /// The members of `GFXglyph`: `bitmapOffset`, `width`, `height`, `xAdvance`, `xOffset` and
    /// `yOffset`.
    pub fields: [i32; 6],
}

impl GfxFont {
    pub fn new(font: &Font) -> Result<Self, Diagnostic> {
        let limits = FormatLimits { font, format: "a GFXfont" };
        limits.check_one_bit_unkerned(LAST_CHARACTER)?;
        limits.check_glyphs(u8::MAX.into())?;
        limits.check(|| "a line height".to_owned(), font.face.line_height, 0..=u8::MAX.into())?;

        let characters = || font.face.glyphs.keys().copied();
        let blank = Glyph::default();
        let mut bitmaps: Vec<u8> = Vec::new();
        let mut glyphs: Vec<GfxGlyph> = Vec::new();
        for character in
            characters().next().unwrap_or(' ')..=characters().next_back().unwrap_or(' ')
        {
            let glyph = font.face.glyphs.get(&character).unwrap_or(&blank);
            // The cursor is in the last row above the baseline, as in Adafruit's own fonts.
            let fields = [
                bitmaps.len() as i32,
                glyph.width(),
                glyph.height(),
                glyph.advance,
                glyph.left,
                1 - glyph.top,
            ];
            glyphs.push(GfxGlyph { character, fields });
            bitmaps.extend(pack_levels(&glyph.levels(font.depth), 1, BitOrder::Msb));
        }
        limits.check(
            || "bitmaps with a length".to_owned(),
            bitmaps.len() as i32,
            0..=u16::MAX.into(),
        )?;
        if bitmaps.is_empty() {
            // C has no empty arrays.
            bitmaps.push(0);
        }
        Ok(Self { bitmaps, glyphs })
    }

    /// Returns the code of the font's first character.
    pub fn first(&self) -> u32 {
        self.glyphs[0].character.into()
    }

    pub fn last(&self) -> u32 {
        self.first() + self.glyphs.len() as u32 - 1
    }

    pub fn bytes(&self) -> ByteCounts {
        ByteCounts {
            pixels: self.bitmaps.len(),
            ..ByteCounts::of_tables(GLYPH_BYTES * self.glyphs.len() + FONT_BYTES)
        }
    }
}
