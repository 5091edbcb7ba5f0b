//! Writes a font as the `.bin` file that LVGL loads at run time.
//!
//! The file is a sequence of tables: `head`, `cmap`, `loca` (where each glyph starts), `glyf` and
//! perhaps `kern`. Each starts with its length and its label. Numbers are little-endian.

use super::{
    BitmapFormat, Cmap, Kerning, LvglFont, SMALL_BITMAP_BYTES, bitmap, underline_thickness,
};
use crate::encode::bits::{BitWriter, bits_for};
use crate::encode::encoding::BitOrder;
use crate::encode::size::ByteCounts;
use crate::font::{Font, Glyph};

/// The size of a table's length and label.
const TABLE_HEADER_BYTES: usize = 8;
const CMAP_ENTRY_BYTES: usize = 16;
const CMAP_WITHOUT_GAPS: u8 = 2;
const CMAP_WITH_LIST: u8 = 3;
const KERNING_PAIRS: u32 = 0;
const KERNING_CLASSES: u32 = 3;
/// With this scale, an amount of kerning is in whole pixels.
const KERNING_SCALE: u16 = 256;

pub struct LvglFontFile {
    pub bytes: Vec<u8>,
    bitmap_bytes: usize,
    /// True if the font needs `LV_FONT_FMT_TXT_LARGE`. Glyphs in a file cannot share a bitmap, so a
    /// file may need that when the same font as C source does not.
    pub is_large: bool,
}

/// The number of bits in each metric that precedes a glyph's bitmap. They add up to whole bytes,
/// which lets LVGL read the bitmap in one piece.
#[derive(Clone, Copy)]
struct MetricBits {
    advance: u8,
    offset: u8,
    side: u8,
}

/// The body of the `glyf` table.
struct GlyphTable {
    bytes: Vec<u8>,
    /// The offset of each glyph from the start of the table, beginning with glyph 0.
    starts: Vec<u32>,
    bitmap_bytes: usize,
}

impl LvglFontFile {
    pub fn new(font: &Font, tables: &LvglFont) -> Self {
        let widths = MetricBits::of(font);
        let glyphs = GlyphTable::new(font, tables.format, widths);
        let mut bytes: Vec<u8> = Vec::new();
        append(&mut bytes, b"head", &head(font, tables, widths, &glyphs));
        append(&mut bytes, b"cmap", &cmap(&tables.cmaps));
        append(&mut bytes, b"loca", &glyphs.loca());
        append(&mut bytes, b"glyf", &glyphs.bytes);
        if let Some(kerning) = &tables.kerning {
            append(&mut bytes, b"kern", &kern(kerning));
        }
        let GlyphTable { bitmap_bytes, .. } = glyphs;
        Self {
            bytes,
            bitmap_bytes,
            is_large: tables.is_large || bitmap_bytes >= SMALL_BITMAP_BYTES,
        }
    }

    pub fn size(&self) -> ByteCounts {
        let tables = self.bytes.len() - self.bitmap_bytes;
        ByteCounts { pixels: self.bitmap_bytes, ..ByteCounts::of_tables(tables) }
    }
}

fn append(file: &mut Vec<u8>, label: &[u8; 4], body: &[u8]) {
    let length = TABLE_HEADER_BYTES + body.len().next_multiple_of(4);
    let end = file.len() + length;
    file.extend((length as u32).to_le_bytes());
    file.extend(label);
    file.extend(body);
    file.resize(end, 0);
}

impl MetricBits {
    fn of(font: &Font) -> Self {
        let most = |measure: fn(&Glyph) -> i32| -> u8 {
            let measures = font.face.glyphs.values().map(|glyph| measure(glyph).unsigned_abs());
            bits_for(measures.fold(1, u32::max))
        };
        let offset = 1 + most(|glyph| glyph.left).max(most(Glyph::bottom));
        let side = most(Glyph::width).max(most(Glyph::height));
        let others = 2 * (offset + side);
        let total = (others + most(|glyph| glyph.advance)).next_multiple_of(8);
        Self { advance: total - others, offset, side }
    }

    fn pack(self, glyph: &Glyph) -> Vec<u8> {
        let mut bits = BitWriter::new(BitOrder::Msb);
        bits.put(glyph.advance.cast_unsigned(), self.advance);
        bits.put(glyph.left.cast_unsigned(), self.offset);
        bits.put(glyph.bottom().cast_unsigned(), self.offset);
        bits.put(glyph.width().cast_unsigned(), self.side);
        bits.put(glyph.height().cast_unsigned(), self.side);
        bits.finish()
    }
}

impl GlyphTable {
    fn new(font: &Font, format: BitmapFormat, widths: MetricBits) -> Self {
        let none = Glyph::default();
        let glyphs: Vec<&Glyph> = [&none].into_iter().chain(font.face.glyphs.values()).collect();
        let last_inked = glyphs.iter().rposition(|glyph| glyph.alpha.is_some());
        let mut table = Self { bytes: Vec::new(), starts: Vec::new(), bitmap_bytes: 0 };
        for (index, glyph) in glyphs.into_iter().enumerate() {
            let mut bitmap = bitmap(glyph, font.depth, format);
            // LVGL joins the bitmaps in memory, and its decoder reads a byte past their end.
            if format != BitmapFormat::Plain && Some(index) == last_inked {
                bitmap.push(0);
            }
            table.starts.push((TABLE_HEADER_BYTES + table.bytes.len()) as u32);
            table.bitmap_bytes += bitmap.len();
            table.bytes.extend(widths.pack(glyph));
            table.bytes.extend(bitmap);
        }
        table
    }

    fn has_long_starts(&self) -> bool {
        self.starts.last().is_some_and(|&start| start > u16::MAX.into())
    }

    fn loca(&self) -> Vec<u8> {
        let size = if self.has_long_starts() { 4 } else { 2 };
        let mut body = Vec::from((self.starts.len() as u32).to_le_bytes());
        for start in &self.starts {
            body.extend(&start.to_le_bytes()[..size]);
        }
        body
    }
}

fn head(font: &Font, tables: &LvglFont, widths: MetricBits, glyphs: &GlyphTable) -> Vec<u8> {
    const VERSION: u32 = 1;
    let face = &font.face;
    let descent = face.ascent - face.line_height;
    let underline = underline_thickness(font);
    let words = |numbers: &[i32]| -> Vec<u8> {
        numbers.iter().flat_map(|&number| (number as u16).to_le_bytes()).collect()
    };

    let mut body = Vec::from(VERSION.to_le_bytes());
    let further_tables = if tables.kerning.is_some() { 4 } else { 3 };
    body.extend(words(&[further_tables, face.line_height, face.ascent, descent]));
    // LVGL reads none of these: the typographic measures, the extremes, and a default advance.
    body.extend(words(&[face.ascent, descent, 0, descent, face.ascent, 0]));
    body.extend(KERNING_SCALE.to_le_bytes());
    body.push(glyphs.has_long_starts().into());
    body.push(tables.kerning.as_ref().is_some_and(Kerning::is_wide).into());
    // An advance is in whole pixels.
    body.push(0);
    body.extend([font.depth.bits(), widths.offset, widths.side, widths.advance]);
    body.push(tables.format.number());
    // No subpixel rendering, and then a byte of padding.
    body.extend([0, 0]);
    body.extend(words(&[-underline, underline]));
    body
}

fn cmap(cmaps: &[Cmap]) -> Vec<u8> {
    let mut body = Vec::from((cmaps.len() as u32).to_le_bytes());
    let lists_start = TABLE_HEADER_BYTES + body.len() + CMAP_ENTRY_BYTES * cmaps.len();
    let mut lists: Vec<u8> = Vec::new();
    for cmap in cmaps {
        body.extend(((lists_start + lists.len()) as u32).to_le_bytes());
        body.extend(cmap.start.to_le_bytes());
        for number in [cmap.length as usize, cmap.first_glyph, cmap.list.len()] {
            body.extend((number as u16).to_le_bytes());
        }
        body.extend([if cmap.list.is_empty() { CMAP_WITHOUT_GAPS } else { CMAP_WITH_LIST }, 0]);
        lists.extend(cmap.list.iter().flat_map(|distance| distance.to_le_bytes()));
    }
    [body, lists].concat()
}

fn kern(kerning: &Kerning) -> Vec<u8> {
    let mut body: Vec<u8> = Vec::new();
    let amounts = match kerning {
        Kerning::Pairs { glyphs, amounts } => {
            let size = if kerning.is_wide() { 2 } else { 1 };
            body.extend(KERNING_PAIRS.to_le_bytes());
            body.extend((amounts.len() as u32).to_le_bytes());
            for glyph in glyphs {
                body.extend(&glyph.to_le_bytes()[..size]);
            }
            amounts
        }
        Kerning::Classes { rows, columns, table } => {
            body.extend(KERNING_CLASSES.to_le_bytes());
            body.extend((rows.len() as u16).to_le_bytes());
            body.extend([table.row_count as u8, table.column_count as u8]);
            body.extend(rows);
            body.extend(columns);
            &table.amounts
        }
    };
    body.extend(amounts.iter().map(|&amount| amount as u8));
    body
}
