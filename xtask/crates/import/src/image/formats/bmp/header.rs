//! Reads a BMP's size, how its pixels are stored, and where they are.

use gridsprite_model::color::Rgba;
use gridsprite_model::pixmap::Size;

use crate::image::error::DecodeError;

/// The length of the file header, which comes before the header that describes the picture.
pub(super) const FILE_HEADER_BYTES: usize = 14;

// The lengths of the header's versions. The length is all that tells them apart.
const OS2_FIRST: usize = 12;
const OS2_SECOND_SHORT: usize = 16;
const OS2_SECOND: usize = 64;
const WINDOWS_FIRST: usize = 40;
const WINDOWS_WITH_ALPHA: usize = 56;
const WINDOWS_VERSIONS: [usize; 5] = [WINDOWS_FIRST, 52, WINDOWS_WITH_ALPHA, 108, 124];

// The values of the compression field.
const PLAIN: u32 = 0;
const RUNS_8: u32 = 1;
const RUNS_4: u32 = 2;
const MASKS: u32 = 3;
const JPEG: u32 = 4;
const PNG: u32 = 5;
const MASKS_WITH_ALPHA: u32 = 6;

/// The offset in the file of the red, green, blue and alpha masks, whether in the header or after
/// it.
const MASKS_AT: usize = FILE_HEADER_BYTES + WINDOWS_FIRST;
const BYTE_MASKS: [u32; 4] = [0x00FF_0000, 0x0000_FF00, 0x0000_00FF, 0xFF00_0000];
/// The masks of a 16-bit file that gives none.
const RGB555_MASKS: [u32; 4] = [0x7C00, 0x03E0, 0x001F, 0];

#[derive(Clone, Copy)]
pub(super) enum BmpStorage {
    Indices,
    /// Indices, run-length encoded.
    Runs,
    /// A byte each of blue, green and red. At 32 bits a fourth follows, which may be alpha.
    Bytes {
        has_alpha: bool,
    },
    /// Colours of 16 or 32 bits, with these masks for red, green, blue and alpha. An alpha mask of
    /// 0 means no alpha.
    Masks([u32; 4]),
}

pub(super) struct BmpHeader<'a> {
    pub size: Size,
    pub bits: usize,
    pub storage: BmpStorage,
    /// The bytes from the first pixel to the end of the file.
    pub pixels: &'a [u8],
    is_top_down: bool,
    /// The palette as stored, with `entry_length` bytes for each colour.
    table: &'a [u8],
    entry_length: usize,
}

/// The fields that the reader needs, from any version of the header.
struct InfoFields {
    length: usize,
    width: i32,
    /// The height, which is negative if the top row comes first.
    height: i32,
    bits: usize,
    compression: u32,
    /// The number of palette entries, or 0 for as many as the depth allows.
    colors: usize,
}

impl<'a> BmpHeader<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, DecodeError> {
        let fields = InfoFields::read(bytes)?;
        let storage = fields.storage(bytes)?;
        let Ok(width) = usize::try_from(fields.width) else {
            return Err(DecodeError::Damaged("its width is negative".to_owned()));
        };

        let entry_length = if fields.length == OS2_FIRST { 3 } else { 4 };
        let entries = match (storage, fields.colors) {
            (BmpStorage::Bytes { .. } | BmpStorage::Masks(_), _) => 0,
            (_, 0) => 1 << fields.bits,
            (_, listed) => listed.min(1 << fields.bits),
        };
        let table_start = FILE_HEADER_BYTES + fields.length;
        let pixels_start = read_number(bytes, 10, 4)? as usize;
        let shortest_table = if entries > 0 { entry_length } else { 0 };
        if pixels_start < table_start + shortest_table {
            return Err(DecodeError::Damaged("its pixels overlap its header".to_owned()));
        }
        let Some((front, pixels)) = bytes.split_at_checked(pixels_start) else {
            return Err(DecodeError::truncated());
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

    /// Converts between a row's number in the file and its number from the top of the picture.
    pub fn flip(&self, y: usize) -> usize {
        if self.is_top_down { y } else { self.size.height - 1 - y }
    }

    /// Lists the rows of an uncompressed file from the top, without their padding.
    pub fn rows(&self) -> Result<impl Iterator<Item = &'a [u8]>, DecodeError> {
        let length = (self.size.width * self.bits).div_ceil(8);
        let stride = length.next_multiple_of(4);
        // Some writers leave out the last row's padding.
        if self.pixels.len() < stride * (self.size.height - 1) + length {
            return Err(DecodeError::truncated());
        }
        Ok((0..self.size.height).map(move |y| &self.pixels[self.flip(y) * stride..][..length]))
    }
}

impl InfoFields {
    fn read(bytes: &[u8]) -> Result<Self, DecodeError> {
        let length = read_number(bytes, FILE_HEADER_BYTES, 4)? as usize;
        if length != OS2_FIRST && length < OS2_SECOND_SHORT {
            return Err(DecodeError::Damaged(format!("no version has a header of {length} bytes")));
        }
        let header = bytes
            .get(FILE_HEADER_BYTES..FILE_HEADER_BYTES + length)
            .ok_or_else(DecodeError::truncated)?;
        // OS/2 may leave fields off the end, and they count as 0.
        let field = |at: usize, length: usize| read_number(header, at, length).unwrap_or(0);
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

    /// Works out how the pixels are stored, and refuses the ways that are not supported.
    fn storage(&self, bytes: &[u8]) -> Result<BmpStorage, DecodeError> {
        let has_masks = |count: usize| {
            (0..count)
                .all(|nth| read_number(bytes, MASKS_AT + 4 * nth, 4).ok() == Some(BYTE_MASKS[nth]))
        };
        let feature = match (self.compression, self.bits) {
            (PLAIN, 1 | 2 | 4 | 8) => return Ok(BmpStorage::Indices),
            (RUNS_8, 8) | (RUNS_4, 4) => return Ok(BmpStorage::Runs),
            (PLAIN, 24) => return Ok(BmpStorage::Bytes { has_alpha: false }),
            (PLAIN, 32) => {
                let is_recent = self.length >= WINDOWS_WITH_ALPHA && self.length != OS2_SECOND;
                let has_alpha = is_recent && read_number(bytes, MASKS_AT + 12, 4)? == BYTE_MASKS[3];
                return Ok(BmpStorage::Bytes { has_alpha });
            }
            (MASKS, 32) if self.length == WINDOWS_FIRST && has_masks(3) => {
                return Ok(BmpStorage::Bytes { has_alpha: false });
            }
            (MASKS_WITH_ALPHA, 32) if has_masks(4) => {
                return Ok(BmpStorage::Bytes { has_alpha: true });
            }
            (PLAIN, 16) | (MASKS, 16 | 32) if !WINDOWS_VERSIONS.contains(&self.length) => {
                "bit masks with a header that is not one of Windows'"
            }
            (PLAIN, 16) => return Ok(BmpStorage::Masks(RGB555_MASKS)),
            (MASKS, 16 | 32) => {
                let mask = |nth: usize| read_number(bytes, MASKS_AT + 4 * nth, 4);
                let alpha = if self.length >= WINDOWS_WITH_ALPHA { mask(3)? } else { 0 };
                return Ok(BmpStorage::Masks([mask(0)?, mask(1)?, mask(2)?, alpha]));
            }
            (PLAIN, 64) => "64 bits a pixel",
            // OS/2 gave these two numbers meanings of its own.
            (MASKS, 1) => "Huffman compression",
            (JPEG, 24) if self.length == OS2_SECOND => "24-bit run lengths",
            (JPEG, _) => "JPEG compression",
            (PNG, _) => "PNG compression",
            (MASKS_WITH_ALPHA, _) => "the bit masks of Windows CE",
            (compression, bits) => {
                let cause = format!("no version has compression {compression} at {bits} bits");
                return Err(DecodeError::Damaged(cause));
            }
        };
        Err(DecodeError::Unsupported {
            cause: format!("it uses {feature}"),
            help: "export it as a PNG, or as a BMP with no compression and at most 32 bits a pixel",
        })
    }
}

/// Reads a little-endian number of up to four bytes.
pub(super) fn read_number(bytes: &[u8], at: usize, length: usize) -> Result<u32, DecodeError> {
    let field = bytes.get(at..at + length).ok_or_else(DecodeError::truncated)?;
    let mut padded = [0; 4];
    padded[..length].copy_from_slice(field);
    Ok(u32::from_le_bytes(padded))
}
