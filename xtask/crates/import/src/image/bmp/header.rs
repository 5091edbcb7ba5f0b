//! Reads a BMP's size, how its pixels are stored, and where they are.

use gridsprite_model::color::Rgba;
use gridsprite_model::pixmap::Size;

use crate::image::fault::Fault;

pub(super) const FILE_HEADER: usize = 14;

// A header's length tells its version.
const OS2_FIRST: usize = 12;
const OS2_SECOND_SHORT: usize = 16;
const OS2_SECOND: usize = 64;
const WINDOWS_FIRST: usize = 40;
const WINDOWS_WITH_ALPHA: usize = 56;

// The values of the compression field.
const PLAIN: u32 = 0;
const RUNS_8: u32 = 1;
const RUNS_4: u32 = 2;
const MASKS: u32 = 3;
const JPEG: u32 = 4;
const PNG: u32 = 5;
const MASKS_WITH_ALPHA: u32 = 6;

/// Where the red, green, blue and alpha masks are in the file, whether in the header or after it.
const MASKS_AT: usize = FILE_HEADER + WINDOWS_FIRST;
const BYTE_MASKS: [u32; 4] = [0x00FF_0000, 0x0000_FF00, 0x0000_00FF, 0xFF00_0000];

#[derive(Clone, Copy)]
pub(super) enum Storage {
    Indices,
    /// Indices, run-length encoded.
    Runs,
    /// A byte each of blue, green and red. At 32 bits a fourth follows, which may be alpha.
    Bytes {
        has_alpha: bool,
    },
    /// Colours of 16 or 32 bits, whose channels have any width.
    Masks,
}

pub(super) struct Header<'a> {
    pub size: Size,
    pub bits: usize,
    pub storage: Storage,
    /// From the first pixel to the end of the file.
    pub pixels: &'a [u8],
    is_top_down: bool,
    table: &'a [u8],
    entry_length: usize,
}

/// The fields that matter, whichever header they came from.
struct Fields {
    length: usize,
    width: i32,
    /// Negative if the top row comes first.
    height: i32,
    bits: usize,
    compression: u32,
    /// 0 stands for as many as the depth allows.
    colors: usize,
}

impl<'a> Header<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, Fault> {
        let fields = Fields::read(bytes)?;
        let storage = fields.storage(bytes)?;
        let Ok(width) = usize::try_from(fields.width) else {
            return Err(Fault::Damaged("its width is negative".to_owned()));
        };

        let entry_length = if fields.length == OS2_FIRST { 3 } else { 4 };
        let entries = match (storage, fields.colors) {
            (Storage::Bytes { .. } | Storage::Masks, _) => 0,
            (_, 0) => 1 << fields.bits,
            (_, listed) => listed.min(1 << fields.bits),
        };
        let table_start = FILE_HEADER + fields.length;
        let pixels_start = number(bytes, 10, 4)? as usize;
        let shortest_table = if entries > 0 { entry_length } else { 0 };
        if pixels_start < table_start + shortest_table {
            return Err(Fault::Damaged("its pixels overlap its header".to_owned()));
        }
        let Some((front, pixels)) = bytes.split_at_checked(pixels_start) else {
            return Err(Fault::cut_short());
        };
        // A palette may be shorter than declared, and then it ends where the pixels start.
        let table_end = pixels_start.min(table_start + entries * entry_length);

        Ok(Self {
            size: Size { width, height: fields.height.unsigned_abs() as usize },
            bits: fields.bits,
            storage,
            pixels,
            is_top_down: fields.height < 0,
            table: &front[table_start..table_end],
            entry_length,
        })
    }

    pub fn palette(&self) -> Vec<Rgba> {
        let entries = self.table.chunks_exact(self.entry_length);
        entries.map(|entry: &[u8]| [entry[2], entry[1], entry[0], u8::MAX]).collect()
    }

    /// Turns a row's number in the file into its number from the top, or back.
    pub fn flip(&self, y: usize) -> usize {
        if self.is_top_down { y } else { self.size.height - 1 - y }
    }

    /// The rows of an uncompressed file, from the top, without their padding.
    pub fn rows(&self) -> Result<impl Iterator<Item = &'a [u8]>, Fault> {
        let length = (self.size.width * self.bits).div_ceil(8);
        let stride = length.next_multiple_of(4);
        // Some writers leave out the last row's padding.
        if self.pixels.len() < stride * (self.size.height - 1) + length {
            return Err(Fault::cut_short());
        }
        Ok((0..self.size.height).map(move |y| &self.pixels[self.flip(y) * stride..][..length]))
    }
}

impl Fields {
    fn read(bytes: &[u8]) -> Result<Self, Fault> {
        let length = number(bytes, FILE_HEADER, 4)? as usize;
        if length != OS2_FIRST && length < OS2_SECOND_SHORT {
            return Err(Fault::Damaged(format!("no version has a header of {length} bytes")));
        }
        let header = bytes.get(FILE_HEADER..FILE_HEADER + length).ok_or_else(Fault::cut_short)?;
        // OS/2 may leave fields off the end, and they count as 0.
        let field = |at: usize, length: usize| number(header, at, length).unwrap_or(0);
        if length == OS2_FIRST {
            return Ok(Self {
                length,
                width: field(4, 2) as i32,
                height: field(6, 2) as i32,
                bits: field(10, 2) as usize,
                compression: PLAIN,
                colors: 0,
            });
        }
        Ok(Self {
            length,
            width: field(4, 4) as i32,
            height: field(8, 4) as i32,
            bits: field(14, 2) as usize,
            compression: field(16, 4),
            colors: field(32, 4) as usize,
        })
    }

    fn storage(&self, bytes: &[u8]) -> Result<Storage, Fault> {
        let has_masks = |count: usize| {
            (0..count).all(|nth| number(bytes, MASKS_AT + 4 * nth, 4).ok() == Some(BYTE_MASKS[nth]))
        };
        let feature = match (self.compression, self.bits) {
            (PLAIN, 1 | 2 | 4 | 8) => return Ok(Storage::Indices),
            (RUNS_8, 8) | (RUNS_4, 4) => return Ok(Storage::Runs),
            (PLAIN, 24) => return Ok(Storage::Bytes { has_alpha: false }),
            (PLAIN, 32) => {
                let is_recent = self.length >= WINDOWS_WITH_ALPHA && self.length != OS2_SECOND;
                let has_alpha = is_recent && number(bytes, MASKS_AT + 12, 4)? == BYTE_MASKS[3];
                return Ok(Storage::Bytes { has_alpha });
            }
            (MASKS, 32) if self.length == WINDOWS_FIRST && has_masks(3) => {
                return Ok(Storage::Bytes { has_alpha: false });
            }
            (MASKS_WITH_ALPHA, 32) if has_masks(4) => {
                return Ok(Storage::Bytes { has_alpha: true });
            }
            (PLAIN, 16) | (MASKS, 16 | 32) => return Ok(Storage::Masks),
            (PLAIN, 64) => "64 bits a pixel",
            // OS/2 gave these two numbers meanings of its own.
            (MASKS, 1) => "Huffman compression",
            (JPEG, 24) if self.length == OS2_SECOND => "24-bit run lengths",
            (JPEG, _) => "JPEG compression",
            (PNG, _) => "PNG compression",
            (MASKS_WITH_ALPHA, _) => "the bit masks of Windows CE",
            (compression, bits) => {
                let cause = format!("no version has compression {compression} at {bits} bits");
                return Err(Fault::Damaged(cause));
            }
        };
        Err(Fault::Unsupported {
            cause: format!("it uses {feature}"),
            help: "export it as a PNG, or as a BMP with no compression and at most 32 bits a pixel",
        })
    }
}

/// A little-endian number of up to four bytes.
pub(super) fn number(bytes: &[u8], at: usize, length: usize) -> Result<u32, Fault> {
    let field = bytes.get(at..at + length).ok_or_else(Fault::cut_short)?;
    let mut padded = [0; 4];
    padded[..length].copy_from_slice(field);
    Ok(u32::from_le_bytes(padded))
}
