//! Reads X11's Portable Compiled Format, which is a BDF in binary tables.
//!
//! Three tables are not needed: the ink's metrics, which the bitmaps imply; the widths for
//! printers; and the glyphs' names.

mod table;

use std::path::Path;

use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::font::{Face, Glyph, describe};
use gridsprite_model::limits::GlyphCount;
use gridsprite_model::pixmap::{Pixmap, Position, Size};
use gridsprite_model::source::Span;

use self::table::{Format, Table, TableKind};
use super::xlfd::Properties;
use super::{PCF_SIGNATURE, Selection, number, unreadable};

/// Stands in the table of encodings for a code that has no glyph.
const NO_GLYPH: u16 = 0xFFFF;

/// The edges of a glyph's bitmap, and its advance, in pixels from the pen.
#[derive(Clone, Copy)]
struct Metrics {
    left: i32,
    right: i32,
    advance: i32,
    ascent: i32,
    descent: i32,
}

struct Bitmaps<'a> {
    format: Format,
    /// Where each glyph starts in `data`.
    offsets: Vec<usize>,
    data: &'a [u8],
}

pub fn read(path: &Path, bytes: &[u8], selection: Selection<'_>) -> Result<Face, Diagnostic> {
    if !bytes.starts_with(PCF_SIGNATURE) {
        return Err(unreadable(path, "it does not start like a PCF"));
    }
    let span = Span::file(path);
    let pixels = |distance: i32| number::pixels(distance, || span.clone());
    let properties = parse(path, bytes, table::PROPERTIES, |table| properties(table, &span))?;
    let metrics = parse(path, bytes, table::METRICS, metrics)?;
    let bitmaps = parse(path, bytes, table::BITMAPS, bitmaps)?;
    let codes = parse(path, bytes, table::ENCODINGS, codes)?;
    let (ascent, descent) = parse(path, bytes, table::BDF_ACCELERATORS, line)
        .or_else(|_| parse(path, bytes, table::ACCELERATORS, line))?;
    let charset = selection.charset.map_or_else(|| properties.charset(), Ok)?;

    let mut face = Face {
        ascent: pixels(ascent)?,
        line_height: ascent + pixels(descent)?,
        notices: properties.notices,
        ..Face::default()
    };
    let mut total = GlyphCount::default();
    let characters = codes
        .into_iter()
        .flat_map(|(code, index)| charset.characters(code).map(move |it| (it, index)));
    for (character, index) in characters.filter(|&(it, _)| (selection.is_wanted)(it)) {
        let damaged =
            || unreadable(path, format!("the glyph of {} is damaged", describe(character)));
        let Metrics { left, right, advance, ascent, descent } =
            *metrics.get(index).ok_or_else(damaged)?;
        let (width, height) = (right - left, ascent + descent);
        total.add(width, height, &span)?;
        let size = Size { width: width as usize, height: height as usize };
        let alpha = match size.area() {
            0 => None,
            _ => Some(bitmaps.decode(index, size).ok_or_else(damaged)?),
        };
        let glyph =
            Glyph { advance: pixels(advance)?, left: pixels(left)?, top: pixels(ascent)?, alpha };
        if !charset.is_filler(character, &glyph) {
            face.glyphs.entry(character).or_insert(glyph);
        }
    }
    Ok(face)
}

/// Finds a table and reads it, or reports it by name.
fn parse<'a, T>(
    path: &Path,
    bytes: &'a [u8],
    kind: TableKind,
    read: impl FnOnce(Table<'a>) -> Option<T>,
) -> Result<T, Diagnostic> {
    Table::find(bytes, kind).and_then(read).ok_or_else(|| {
        unreadable(path, format!("its table of {} is missing or cut short", kind.name))
    })
}

/// Reads the properties whose values are text. The accelerators repeat the numbers that matter.
fn properties(mut table: Table<'_>, span: &Span) -> Option<Properties> {
    /// Bounds the work that a damaged table can ask for.
    const LONGEST_STRING: usize = 4096;

    let count = table.count()?;
    let mut offsets: Vec<(usize, usize)> = Vec::new();
    for _ in 0..count {
        let (key, is_text, value) = (table.count()?, table.u8()? != 0, table.count()?);
        if is_text {
            offsets.push((key, value));
        }
    }
    table.bytes(count.next_multiple_of(4) - count)?;
    let length = table.count()?;
    let strings = table.bytes(length)?;
    // As in a BDF, only a notice can be anything but ASCII.
    let string = |offset: usize| {
        let rest = strings.get(offset..)?;
        let bytes = rest[..rest.len().min(LONGEST_STRING)].split(|&byte| byte == 0).next()?;
        Some(String::from_utf8_lossy(bytes))
    };
    let mut properties = Properties::default();
    for (key, value) in offsets {
        properties.set(&string(key)?, &string(value)?, span);
    }
    Some(properties)
}

/// Reads the font's ascent and descent, which follow eight flags that sum up its metrics.
fn line(mut table: Table<'_>) -> Option<(i32, i32)> {
    table.bytes(8)?;
    Some((table.u32()?.cast_signed(), table.u32()?.cast_signed()))
}

fn metrics(mut table: Table<'_>) -> Option<Vec<Metrics>> {
    let is_compressed = table.format.has_compressed_metrics();
    let count = if is_compressed { table.u16()?.into() } else { table.count()? };
    let mut all: Vec<Metrics> = Vec::new();
    for _ in 0..count {
        let mut next = || match is_compressed {
            true => Some(i32::from(table.u8()?) - 0x80),
            false => Some(table.u16()?.cast_signed().into()),
        };
        let [left, right, advance, ascent, descent] = [next()?, next()?, next()?, next()?, next()?];
        all.push(Metrics { left, right, advance, ascent, descent });
        if !is_compressed {
            // Skip the attributes, which are flags for X11's clients.
            table.u16()?;
        }
    }
    Some(all)
}

fn bitmaps(mut table: Table<'_>) -> Option<Bitmaps<'_>> {
    let offsets = (0..table.count()?).map(|_| table.count()).collect::<Option<_>>()?;
    // The file gives the length that the data would have with each of the four paddings.
    let lengths = [table.count()?, table.count()?, table.count()?, table.count()?];
    let data = table.bytes(lengths[table.format.row_padding().ilog2() as usize])?;
    Some(Bitmaps { format: table.format, offsets, data })
}

/// Lists each code that has a glyph, with that glyph's index.
fn codes(mut table: Table<'_>) -> Option<Vec<(u32, usize)>> {
    let mut byte = || u8::try_from(table.u16()?).ok();
    let (low_bytes, high_bytes) = (byte()?..=byte()?, byte()?..=byte()?);
    // Skip the code of what X11 draws for a missing character.
    table.u16()?;
    let mut codes: Vec<(u32, usize)> = Vec::new();
    for high in high_bytes {
        for low in low_bytes.clone() {
            let index = table.u16()?;
            if index != NO_GLYPH {
                codes.push((u16::from_be_bytes([high, low]).into(), index.into()));
            }
        }
    }
    Some(codes)
}

impl Bitmaps<'_> {
    fn decode(&self, index: usize, size: Size) -> Option<Pixmap<u8>> {
        let format = self.format;
        let start = *self.offsets.get(index)?;
        let stride = size.width.div_ceil(8).next_multiple_of(format.row_padding());
        // If bytes and bits run opposite ways, the bytes of each word are in reverse.
        let is_reversed = format.is_big_endian() != format.has_high_bit_first();
        let swap = if is_reversed { format.scan_unit() - 1 } else { 0 };
        let alphas = (0..size.area()).map(|pixel| {
            let Position { x, y } = size.position_of(pixel);
            let byte = self.data.get(start.checked_add((y * stride + x / 8) ^ swap)?)?;
            let bit = if format.has_high_bit_first() { 7 - x % 8 } else { x % 8 };
            Some((byte >> bit & 1) * u8::MAX)
        });
        Some(Pixmap::new(size, alphas.collect::<Option<_>>()?))
    }
}
