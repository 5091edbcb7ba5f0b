//! Packs a font in gridsprite's own format, which the runtime reads and the `bin` output writes.
//!
//! The data has four parts: the ranges of characters, a record for each glyph, the table of kerning
//! classes, and the pixels. Every number takes only as many bits as this font needs, and the header
//! gives those widths. `docs/reference/bin.md` specifies the format.

pub mod color;
pub(super) mod modelled;
mod pixels;
mod trees;

use std::cmp::min_by_key;

use gridsprite_runtime::font_file;
use gridsprite_runtime::font_header::{Field, FontHeader};

use self::pixels::{Coding, GlyphBitmaps};
use super::classes::KerningClasses;
use crate::compress::Compress;
use crate::encode::bits::{BitWriter, bits_for};
use crate::encode::encoding::BitOrder;
use crate::encode::size::ByteCounts;
use crate::font::{Face, Font, Glyph};
use crate::host::Host;

/// The first bytes of a file of version 1, which has no colours and no checksum.
const SIGNATURE_1: [u8; 4] = *b"GSF\x01";
/// The data of a later version is a whole number of these, since some flash is read in words.
const WORD_BYTES: usize = 4;
/// The most that a program spends on pointing to its copy of an external font's model.
const MODEL_POINTER_BYTES: usize = 8;

#[derive(Clone)]
pub struct PackedFont {
    pub header: FontHeader,
    pub data: Vec<u8>,
    /// The bytes in the model, which the pixels start with.
    model_length: usize,
    /// The first bytes of its file, which name the oldest version that can hold the font.
    signature: [u8; 4],
}

impl PackedFont {
    pub fn new(font: &Font, compress: Compress) -> Self {
        Self::with_host(font, compress, &Host::default())
    }

    /// Packs a font as [`Self::new`] does, and keeps any model in the host's cache.
    pub fn with_host(font: &Font, compress: Compress, host: &Host) -> Self {
        let pixels = |coding: Coding<'_>| GlyphBitmaps::new(&glyphs(font), font.depth, coding);
        let pixels = match compress {
            Compress::None => pixels(Coding::Plain),
            Compress::Rle | Compress::Lz => pixels(Coding::Repeats),
            Compress::Auto | Compress::Smallest | Compress::Jpeg => {
                min_by_key(pixels(Coding::Plain), pixels(Coding::Repeats), GlyphBitmaps::cost)
            }
        };
        let quick = Self::with_pixels(font, pixels);
        if compress != Compress::Smallest {
            return quick;
        }
        // Every output makes the same choice, so that one file serves them all.
        min_by_key(quick, Self::modelled(font, host), |packed| {
            let is_copied = font.external.is_some() && packed.header.is_modelled;
            let copy = if is_copied { packed.model_length + MODEL_POINTER_BYTES } else { 0 };
            packed.file().len() + copy
        })
    }

    /// Packs a font with a model, even if it is too small to gain by one.
    pub(super) fn modelled(font: &Font, host: &Host) -> Self {
        let glyphs = glyphs(font);
        let model = modelled::model(&glyphs, font.depth, host);
        Self::with_pixels(font, GlyphBitmaps::new(&glyphs, font.depth, Coding::Modelled(&model)))
    }

    fn with_pixels(font: &Font, pixels: GlyphBitmaps) -> Self {
        let classes = KerningClasses::new(&font.face.kerning);
        let mut header = layout(font, &glyphs(font), &pixels, &classes);

        let mut data = ranges(font, &mut header);
        header.records = data.len() as u32;
        data.extend(records(font, &pixels, &classes, &header));
        header.kerning = data.len() as u32;
        let mut amounts = BitWriter::new(BitOrder::Lsb);
        for &amount in &classes.amounts {
            put(&mut amounts, amount, header.amount);
        }
        data.extend(amounts.finish());
        header.pixels = data.len() as u32;
        data.extend(pixels.bytes);
        let signature = if header.is_modelled {
            font_file::MODELLED_SIGNATURE
        } else if header.has_colors || font.external.is_some() {
            font_file::SIGNATURE
        } else {
            SIGNATURE_1
        };
        if signature != SIGNATURE_1 {
            data.resize(data.len().next_multiple_of(WORD_BYTES), 0);
        }
        Self { header, data, model_length: pixels.model_length, signature }
    }

    /// Returns the model, which is empty unless the font is modelled. A program keeps a copy of an
    /// external font's, so that it reads only pixels from the file.
    pub fn model(&self) -> &[u8] {
        &self.data[self.header.pixels as usize..][..self.model_length]
    }

    /// Returns the size of the data, not counting the header.
    pub fn bytes(&self) -> ByteCounts {
        let tables = self.header.pixels as usize;
        ByteCounts { pixels: self.data.len() - tables, ..ByteCounts::of_tables(tables) }
    }

    /// Returns the size of the font's file.
    pub fn file_bytes(&self) -> ByteCounts {
        self.bytes() + ByteCounts::of_tables(self.file().len() - self.data.len())
    }

    /// Returns the CRC-32 of the data, by which a program knows the font's file.
    pub fn checksum(&self) -> u32 {
        crc32fast::hash(&self.data)
    }

    /// Serialises the font as a file.
    pub fn file(&self) -> Vec<u8> {
        if self.signature == SIGNATURE_1 {
            return [&SIGNATURE_1[..], &self.file_header(), &self.data].concat();
        }
        let checksum = self.checksum();
        let added = [self.header.has_colors.into(), self.data.len() as u32, checksum];
        let parts: [&[u8]; 5] = [
            &self.signature,
            &self.file_header(),
            &added.map(u32::to_le_bytes).concat(),
            &self.data,
            &checksum.to_le_bytes(),
        ];
        parts.concat()
    }

    /// Serialises the fields that follow the signature in a file of any version.
    fn file_header(&self) -> Vec<u8> {
        let header = &self.header;
        let mut bytes: Vec<u8> = Vec::new();
        bytes.extend(
            [header.records, header.kerning, header.pixels].map(u32::to_le_bytes).as_flattened(),
        );
        let counts =
            [header.ascent, header.line_height, header.ranges, header.replacement, header.columns];
        bytes.extend(counts.map(u16::to_le_bytes).as_flattened());
        let fields =
            [header.width, header.height, header.left, header.top, header.advance, header.amount];
        bytes.extend(fields.map(|field| field.least.to_le_bytes()).as_flattened());
        bytes.extend(fields.map(|field| field.bits));
        bytes.extend([
            header.character_bits,
            header.number_bits,
            header.offset_bits,
            header.row_bits,
            header.column_bits,
        ]);
        bytes.extend([header.record_bits, header.bpp, compression(header)]);
        bytes
    }
}

/// Returns the number by which a file, and the C runtime, say how a font's pixels are stored.
pub fn compression(header: &FontHeader) -> u8 {
    if header.is_modelled { 2 } else { header.is_compressed.into() }
}

/// Lists a font's glyphs in the order of their numbers.
fn glyphs(font: &Font) -> Vec<&Glyph> {
    font.face.glyphs.values().chain([&font.replacement]).collect()
}

/// Chooses the width of each field. The ranges and the parts' offsets are filled in later.
fn layout(
    font: &Font,
    glyphs: &[&Glyph],
    pixels: &GlyphBitmaps,
    classes: &KerningClasses,
) -> FontHeader {
    let of_glyphs = |value: fn(&Glyph) -> i32| field(glyphs.iter().map(|glyph| value(glyph)));
    let mut header = FontHeader {
        bpp: font.depth.bits(),
        is_compressed: pixels.is_compressed,
        is_modelled: pixels.model_length > 0,
        has_colors: pixels.has_colors,
        ascent: font.face.ascent as u16,
        line_height: font.face.line_height as u16,
        is_monospaced: is_monospaced(&font.face, glyphs),
        replacement: font.face.glyphs.len() as u16,
        offset_bits: pixels.offset_bits(),
        width: of_glyphs(Glyph::width),
        height: of_glyphs(Glyph::height),
        left: of_glyphs(|glyph| glyph.left),
        top: of_glyphs(|glyph| glyph.top),
        advance: of_glyphs(|glyph| glyph.advance),
        row_bits: bits_for(classes.row_count as u32),
        column_bits: bits_for(classes.column_count as u32),
        columns: classes.column_count as u16,
        // Include 0, because the runtime reads the minimum as the furthest that kerning moves the
        // pen back.
        amount: field(classes.amounts.iter().copied().chain([0])),
        ..FontHeader::default()
    };
    let metrics = [header.width, header.height, header.left, header.top, header.advance];
    let metric_bits: u8 = metrics.iter().map(|field| field.bits).sum();
    header.record_bits = header.offset_bits + metric_bits + header.row_bits + header.column_bits;
    header
}

fn is_monospaced(face: &Face, glyphs: &[&Glyph]) -> bool {
    let cell = glyphs[0].advance;
    let fits = |glyph: &&Glyph| {
        let fits_across = glyph.left >= 0 && glyph.left + glyph.width() <= cell;
        let fits_down =
            glyph.top <= face.ascent && glyph.bottom() >= face.ascent - face.line_height;
        glyph.advance == cell && fits_across && fits_down
    };
    face.kerning.is_empty() && glyphs.iter().all(fits)
}

/// Returns the narrowest field that holds all these numbers, as offsets from their minimum.
fn field(numbers: impl Iterator<Item = i32> + Clone) -> Field {
    let least = numbers.clone().min().unwrap_or(0);
    let most = numbers.max().unwrap_or(0);
    Field { least: least as i16, bits: bits_for(most.abs_diff(least)) }
}

fn put(bits: &mut BitWriter, number: i32, field: Field) {
    bits.put(number.abs_diff(field.least.into()), field.bits);
}

/// Packs each range as its first character and its first glyph's number, and describes them in the
/// header. A final entry holds the number of glyphs.
fn ranges(font: &Font, header: &mut FontHeader) -> Vec<u8> {
    let ranges = font.face.ranges();
    header.ranges = ranges.len() as u16;
    if let Some(first) = ranges.first() {
        header.first_character = (*first.start()).into();
        header.first_count = first.clone().count() as u16;
    }
    header.character_bits = bits_for(ranges.last().map_or(0, |last| (*last.start()).into()));
    header.number_bits = bits_for(header.replacement.into());
    let mut bits = BitWriter::new(BitOrder::Lsb);
    let mut number = 0;
    for range in ranges {
        bits.put((*range.start()).into(), header.character_bits);
        bits.put(number, header.number_bits);
        number += range.count() as u32;
    }
    bits.put(0, header.character_bits);
    bits.put(number, header.number_bits);
    bits.finish()
}

/// Packs each glyph's record: the offset of its pixels, its metrics and its kerning classes.
fn records(
    font: &Font,
    pixels: &GlyphBitmaps,
    classes: &KerningClasses,
    header: &FontHeader,
) -> Vec<u8> {
    let own = font.face.glyphs.iter();
    let own =
        own.map(|(&character, glyph)| (glyph, classes.row(character), classes.column(character)));
    let mut bits = BitWriter::new(BitOrder::Lsb);
    for ((glyph, row, column), &offset) in
        own.chain([(&font.replacement, 0, 0)]).zip(&pixels.offsets)
    {
        bits.put(offset, header.offset_bits);
        put(&mut bits, glyph.width(), header.width);
        put(&mut bits, glyph.height(), header.height);
        put(&mut bits, glyph.left, header.left);
        put(&mut bits, glyph.top, header.top);
        put(&mut bits, glyph.advance, header.advance);
        bits.put(row as u32, header.row_bits);
        bits.put(column as u32, header.column_bits);
    }
    bits.finish()
}
