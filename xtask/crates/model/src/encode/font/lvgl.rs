//! Builds the tables of LVGL's `lv_font_fmt_txt_dsc_t` from a font.

pub mod cmap;
pub mod file;
pub mod image;
mod rle;

use std::collections::HashMap;

use self::cmap::{Cmap, RangeCheck};
use self::image::GlyphImages;
use super::BitmapPool;
use super::classes::KerningClasses;
use super::unsupported::FormatLimits;
use crate::compress::Compress;
use crate::depth::Depth;
use crate::diagnostic::{Code, Diagnostic};
use crate::encode::bits::pack_levels;
use crate::encode::encoding::BitOrder;
use crate::encode::size::ByteCounts;
use crate::font::{Font, Glyph};
use crate::source::Spanned;

// The sizes of LVGL 9's structs on a 32-bit target.
const GLYPH_BYTES: usize = 8;
const LARGE_GLYPH_BYTES: usize = 16;
const KERNING_BYTES: usize = 16;
/// The font, its link to the default font, and the descriptor of its tables.
const FONT_BYTES: usize = 36 + 36 + 24;

/// Without `LV_FONT_FMT_TXT_LARGE`, an offset has 20 bits.
const SMALL_BITMAP_BYTES: usize = 1 << 20;

pub struct LvglFont {
    pub format: BitmapFormat,
    pub bitmaps: Vec<u8>,
    /// Where each glyph's bitmap starts.
    pub offsets: Vec<usize>,
    /// The colour glyphs. They have metrics as the others do, but no bitmaps.
    pub images: GlyphImages,
    pub cmaps: Vec<Cmap>,
    pub kerning: Option<Kerning>,
    /// True if the font needs `LV_FONT_FMT_TXT_LARGE`.
    pub is_large: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BitmapFormat {
    Plain,
    /// Run-length encoded, after each row is XORed with the one above.
    Compressed,
    CompressedNoPrefilter,
}

impl BitmapFormat {
    /// Returns the number that LVGL stores. Its named constants cannot be used, because LVGL 8
    /// gives the last two the same value.
    pub fn number(self) -> u8 {
        match self {
            Self::Plain => 0,
            Self::Compressed => 1,
            Self::CompressedNoPrefilter => 2,
        }
    }
}

/// LVGL's two ways to store kerning. Amounts are in whole pixels.
pub enum Kerning {
    /// A table of classes, and each glyph's row and column in it, starting with glyph 0.
    Classes { rows: Vec<u8>, columns: Vec<u8>, table: KerningClasses },
    /// A list of pairs. `glyphs` has two entries for each of `amounts`.
    Pairs { glyphs: Vec<u16>, amounts: Vec<i32> },
}

impl LvglFont {
    pub fn new(
        font: &Font,
        compress: Option<&Spanned<Compress>>,
        range_check: RangeCheck,
    ) -> Result<Self, Diagnostic> {
        let limits = FormatLimits { font, format: "LVGL" };
        for pair in &font.face.kerning {
            limits.check(|| "kerning".to_owned(), pair.amount, i8::MIN.into()..=i8::MAX.into())?;
        }
        let encoded =
            formats(font, compress)?.iter().map(|&format| (format, bitmaps(font, format)));
        let (format, (bitmaps, offsets)) = encoded
            .min_by_key(|(_, (bitmaps, _))| bitmaps.len())
            .expect("there is always a format");
        let is_large =
            bitmaps.len() >= SMALL_BITMAP_BYTES || !font.face.glyphs.values().all(is_small);
        let cmaps = cmap::cmaps(&font.face.ranges(), range_check);
        let images = GlyphImages::new(&font.face);
        Ok(Self { format, bitmaps, offsets, images, cmaps, kerning: kerning(font), is_large })
    }

    pub fn bytes(&self) -> ByteCounts {
        let glyphs =
            (1 + self.offsets.len()) * if self.is_large { LARGE_GLYPH_BYTES } else { GLYPH_BYTES };
        let cmaps: usize = self.cmaps.iter().map(Cmap::bytes).sum();
        let kerning = self.kerning.as_ref().map_or(0, |kerning| KERNING_BYTES + kerning.bytes());
        let tables = ByteCounts::of_tables(glyphs + cmaps + kerning + FONT_BYTES);
        ByteCounts { pixels: self.bitmaps.len(), ..tables } + self.images.size()
    }
}

/// Returns the underline's thickness in pixels, which is also its distance below the baseline.
pub fn underline_thickness(font: &Font) -> i32 {
    1 + font.face.ascent / 24
}

/// Returns true if a glyph's metrics fit without `LV_FONT_FMT_TXT_LARGE`.
fn is_small(glyph: &Glyph) -> bool {
    [glyph.width(), glyph.height(), glyph.advance]
        .into_iter()
        .all(|side| u8::try_from(side).is_ok())
        && [glyph.left, glyph.bottom()].into_iter().all(|offset| i8::try_from(offset).is_ok())
}

/// Lists the bitmap formats that `compress` allows.
fn formats(
    font: &Font,
    compress: Option<&Spanned<Compress>>,
) -> Result<&'static [BitmapFormat], Diagnostic> {
    use BitmapFormat::{Compressed, CompressedNoPrefilter, Plain};

    let Some(asked) = compress else { return Ok(&[Plain]) };
    let has_decoder = matches!(font.depth, Depth::Two | Depth::Four);
    match (asked.value, has_decoder) {
        (Compress::None, _) | (Compress::Auto | Compress::Smallest | Compress::Jpeg, false) => {
            Ok(&[Plain])
        }
        (Compress::Auto | Compress::Smallest | Compress::Jpeg, true) => {
            Ok(&[Plain, CompressedNoPrefilter, Compressed])
        }
        (Compress::Rle | Compress::Lz, true) => Ok(&[CompressedNoPrefilter, Compressed]),
        (Compress::Rle | Compress::Lz, false) => {
            let message = format!(
                "LVGL decodes fonts of 2 or 4 bits, and font `{}` has {}",
                font.name,
                font.depth.bits()
            );
            let help = format!("set {}", asked.span.setting("compress", "\"auto\""));
            Err(Diagnostic::error(Code::Value, &asked.span, message).help(help))
        }
    }
}

fn bitmap(glyph: &Glyph, depth: Depth, format: BitmapFormat) -> Vec<u8> {
    if glyph.colors.is_some() {
        return Vec::new();
    }
    let levels = glyph.levels(depth);
    match format {
        BitmapFormat::Plain => pack_levels(&levels, depth.bits(), BitOrder::Msb),
        BitmapFormat::Compressed => {
            rle::compress(&rle::prefilter(&levels, glyph.size().width), depth.bits())
        }
        BitmapFormat::CompressedNoPrefilter => rle::compress(&levels, depth.bits()),
    }
}

/// Stores each different bitmap once. Returns the bytes, and where each glyph's bitmap starts.
fn bitmaps(font: &Font, format: BitmapFormat) -> (Vec<u8>, Vec<usize>) {
    let mut pool = BitmapPool::default();
    let glyphs = font.face.glyphs.values();
    let offsets = glyphs.map(|glyph| pool.add(bitmap(glyph, font.depth, format))).collect();
    let mut bytes = pool.bytes;
    // The decoder reads a byte past its last bit, and C has no empty arrays.
    if format != BitmapFormat::Plain || bytes.is_empty() {
        bytes.push(0);
    }
    (bytes, offsets)
}

/// Stores the kerning as pairs or as classes, whichever is smaller.
fn kerning(font: &Font) -> Option<Kerning> {
    let face = &font.face;
    if face.kerning.is_empty() {
        return None;
    }
    let numbers: HashMap<char, u16> = face.glyphs.keys().copied().zip(1..).collect();
    let pairs = Kerning::Pairs {
        glyphs: face
            .kerning
            .iter()
            .flat_map(|pair| [numbers[&pair.first], numbers[&pair.second]])
            .collect(),
        amounts: face.kerning.iter().map(|pair| pair.amount).collect(),
    };
    let table = KerningClasses::new(&face.kerning);
    let by_glyph = |class: &dyn Fn(char) -> usize| -> Option<Vec<u8>> {
        let own = face.glyphs.keys().map(|&character| u8::try_from(class(character)).ok());
        [Some(0)].into_iter().chain(own).collect()
    };
    let rows = by_glyph(&|character| table.row(character));
    let columns = by_glyph(&|character| table.column(character));
    // LVGL stores a class in a byte, so a font with more classes must use pairs.
    let (Some(rows), Some(columns)) = (rows, columns) else { return Some(pairs) };
    Some(std::cmp::min_by_key(Kerning::Classes { rows, columns, table }, pairs, Kerning::bytes))
}

impl Kerning {
    /// Returns true if the pairs need 16 bits for a glyph's number.
    pub fn is_wide(&self) -> bool {
        matches!(self, Self::Pairs { glyphs, .. } if glyphs.iter().any(|&glyph| glyph > u8::MAX.into()))
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Classes { rows, columns, table } => {
                rows.len() + columns.len() + table.amounts.len()
            }
            Self::Pairs { glyphs, amounts } => {
                glyphs.len() * if self.is_wide() { 2 } else { 1 } + amounts.len()
            }
        }
    }
}
