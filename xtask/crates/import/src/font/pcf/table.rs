//! Finds the tables of a PCF, and reads their numbers in each one's own byte order.

use crate::font::PCF_SIGNATURE;

/// A kind of table: its name for errors, and its number in the table of contents.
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
pub(super) struct TableFormat(u32);

impl TableFormat {
    /// Returns the alignment, in bytes, of each row of a bitmap.
    pub fn row_padding(self) -> usize {
        1 << (self.0 & 3)
    }

    pub fn is_big_endian(self) -> bool {
        self.0 & 4 != 0
    }

    pub fn has_high_bit_first(self) -> bool {
        self.0 & 8 != 0
    }

    /// Returns the size, in bytes, of the words that a bitmap is stored in.
    pub fn scan_unit(self) -> usize {
        1 << (self.0 >> 4 & 3)
    }

    pub fn has_compressed_metrics(self) -> bool {
        self.0 & 0x100 != 0
    }
}

/// A cursor over the unread part of a table. Each method returns `None` at the end of the file.
pub(super) struct TableReader<'a> {
    pub format: TableFormat,
    rest: &'a [u8],
}

impl<'a> TableReader<'a> {
    pub fn find(file: &'a [u8], kind: TableKind) -> Option<Self> {
        let little_endian = |rest| Self { format: TableFormat(0), rest };
        let mut contents = little_endian(file.get(PCF_SIGNATURE.len()..)?);
        for _ in 0..contents.u32()? {
            let number = contents.u32()?;
            // Skip the format, which the table repeats, and the size, which `bdftopcf` can
            // overstate.
            contents.bytes(8)?;
            let offset = contents.count()?;
            if number == kind.number {
                let mut table = little_endian(file.get(offset..)?);
                table.format = TableFormat(table.u32()?);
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
