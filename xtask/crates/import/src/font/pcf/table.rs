//! Finds the tables of a PCF, and reads their numbers in each one's own byte order.

use crate::font::PCF_SIGNATURE;

/// Names a table, and gives the number that stands for it in the table of contents.
#[derive(Clone, Copy)]
pub(super) struct TableKind {
    pub name: &'static str,
    number: u32,
}

pub(super) const PROPERTIES: TableKind = TableKind { name: "properties", number: 1 };
pub(super) const ACCELERATORS: TableKind = TableKind { name: "accelerators", number: 1 << 1 };
pub(super) const METRICS: TableKind = TableKind { name: "metrics", number: 1 << 2 };
pub(super) const BITMAPS: TableKind = TableKind { name: "bitmaps", number: 1 << 3 };
pub(super) const ENCODINGS: TableKind = TableKind { name: "encodings", number: 1 << 5 };
pub(super) const BDF_ACCELERATORS: TableKind = TableKind { name: "accelerators", number: 1 << 8 };

/// The word that starts each table, and says how it is laid out.
#[derive(Clone, Copy)]
pub(super) struct Format(u32);

impl Format {
    /// Returns the bytes to a multiple of which each row of a bitmap is padded.
    pub fn row_padding(self) -> usize {
        1 << (self.0 & 3)
    }

    pub fn is_big_endian(self) -> bool {
        self.0 & 4 != 0
    }

    pub fn has_high_bit_first(self) -> bool {
        self.0 & 8 != 0
    }

    /// Returns the bytes in each of the words that a bitmap is stored in.
    pub fn scan_unit(self) -> usize {
        1 << (self.0 >> 4 & 3)
    }

    pub fn has_compressed_metrics(self) -> bool {
        self.0 & 0x100 != 0
    }
}

/// What is left to read of a table. Each method returns `None` at the end of the file.
pub(super) struct Table<'a> {
    pub format: Format,
    rest: &'a [u8],
}

impl<'a> Table<'a> {
    pub fn find(file: &'a [u8], kind: TableKind) -> Option<Self> {
        let little_endian = |rest| Self { format: Format(0), rest };
        let mut contents = little_endian(file.get(PCF_SIGNATURE.len()..)?);
        for _ in 0..contents.u32()? {
            let number = contents.u32()?;
            // The table repeats its format, and `bdftopcf` overstates some sizes.
            contents.bytes(8)?;
            let offset = contents.count()?;
            if number == kind.number {
                let mut table = little_endian(file.get(offset..)?);
                table.format = Format(table.u32()?);
                return Some(table);
            }
        }
        None
    }

    pub fn bytes(&mut self, length: usize) -> Option<&'a [u8]> {
        self.rest.split_off(..length)
    }

    pub fn u8(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    pub fn u16(&mut self) -> Option<u16> {
        let read =
            if self.format.is_big_endian() { u16::from_be_bytes } else { u16::from_le_bytes };
        Some(read(self.bytes(2)?.try_into().ok()?))
    }

    pub fn u32(&mut self) -> Option<u32> {
        let read =
            if self.format.is_big_endian() { u32::from_be_bytes } else { u32::from_le_bytes };
        Some(read(self.bytes(4)?.try_into().ok()?))
    }

    /// Reads a count, a length or an offset.
    pub fn count(&mut self) -> Option<usize> {
        self.u32()?.try_into().ok()
    }
}
