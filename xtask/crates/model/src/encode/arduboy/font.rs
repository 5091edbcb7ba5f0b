//! Packs a font into one array that an Arduboy reads from flash.
//!
//! | Part | Holds |
//! | --- | --- |
//! | Header | The count of characters in 16 bits, and the line height |
//! | Records | The replacement's, then each character's in order: its code and the offset of its sprite in 16 bits each, its signed distance right of the pen and below the line's top, and its advance |
//! | Sprites | As Arduboy2's `Sprites` takes them: a width, a height, and pages of eight rows |
//!
//! Numbers have their low byte first.

use crate::diagnostic::Diagnostic;
use crate::encode::font::unsupported::FormatLimits;
use crate::encode::size::ByteCounts;
use crate::font::{Font, Glyph, describe};

const LAST_CHARACTER: char = '\u{FFFF}';
const HEADER_BYTES: usize = 3;
const RECORD_BYTES: usize = 7;

pub struct ArduboyFont {
    pub data: Vec<u8>,
    /// The length of the header and the records.
    table_bytes: usize,
}

impl ArduboyFont {
    pub fn new(font: &Font) -> Result<Self, Diagnostic> {
        let face = &font.face;
        let limits = FormatLimits { font, format: "an Arduboy's font" };
        limits.check_one_bit_unkerned(LAST_CHARACTER)?;
        limits.check_glyphs(u8::MAX.into())?;
        limits.check(|| "a line height".to_owned(), face.line_height, 0..=i8::MAX.into())?;

        let table_bytes = HEADER_BYTES + RECORD_BYTES * (1 + face.glyphs.len());
        let mut data: Vec<u8> = (face.glyphs.len() as u16).to_le_bytes().into();
        data.push(face.line_height as u8);
        let mut sprites: Vec<u8> = Vec::new();
        for (&character, glyph) in [(&'\0', &font.replacement)].into_iter().chain(&face.glyphs) {
            let down = face.ascent - glyph.top;
            let what = || format!("{} with a distance from the line's top", describe(character));
            limits.check(what, down, i8::MIN.into()..=i8::MAX.into())?;
            data.extend((character as u16).to_le_bytes());
            data.extend(((table_bytes + sprites.len()) as u16).to_le_bytes());
            data.extend([glyph.left, down, glyph.advance].map(|number| number as u8));
            sprites.extend(sprite(glyph));
        }
        data.extend(sprites);
        limits.check(|| "a length".to_owned(), data.len() as i32, 0..=i16::MAX.into())?;
        Ok(Self { data, table_bytes })
    }

    pub fn bytes(&self) -> ByteCounts {
        ByteCounts {
            pixels: self.data.len() - self.table_bytes,
            ..ByteCounts::of_tables(self.table_bytes)
        }
    }
}

/// Packs a glyph as its size, and then a byte for each column of each page, with the top row in bit
/// 0.
fn sprite(glyph: &Glyph) -> Vec<u8> {
    let size = glyph.size();
    let mut pages: Vec<u8> = vec![0; size.width * size.height.div_ceil(8)];
    for (y, row) in glyph.alpha.iter().flat_map(|alpha| alpha.rows()).enumerate() {
        for (x, &alpha) in row.iter().enumerate() {
            pages[y / 8 * size.width + x] |= u8::from(alpha > 0) << (y % 8);
        }
    }
    [vec![size.width as u8, size.height as u8], pages].concat()
}
