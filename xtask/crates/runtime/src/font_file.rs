//! Reads a font's file through the program's callback, a block at a time, and checks that it is the
//! right file.
//!
//! The file is a header, the font's data, and the data's checksum. The header ends with that
//! checksum too. The rest of the header is not read, since the generated code has its own copy.

use core::fmt;

/// The first bytes of the file. The last of them is the format's version.
pub const SIGNATURE: [u8; 4] = *b"GSF\x02";
/// The first bytes of a modelled font's file, which older readers cannot decode.
pub const MODELLED_SIGNATURE: [u8; 4] = *b"GSF\x03";
/// The length of the file's header.
pub const HEADER_BYTES: u32 = 64;
/// The length of a checksum.
pub const CHECKSUM_BYTES: u32 = 4;
/// The most bytes that are read at once.
const BLOCK_BYTES: u32 = 64;

/// Something that holds a font's file, such as a flash chip. A closure that takes the arguments of
/// [`read_at`](Self::read_at) is one too.
pub trait ReadAt {
    /// Why a read fails.
    type Error;

    /// Fills `buffer` with the file's bytes from `offset` on. The offset and the length are
    /// multiples of 4, and the length is at most 64.
    fn read_at(&mut self, offset: u32, buffer: &mut [u8]) -> Result<(), Self::Error>;
}

impl<E, F: FnMut(u32, &mut [u8]) -> Result<(), E>> ReadAt for F {
    type Error = E;

    fn read_at(&mut self, offset: u32, buffer: &mut [u8]) -> Result<(), E> {
        self(offset, buffer)
    }
}

/// Why an external font cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FontError<E> {
    /// The program's own read failed.
    Read(E),
    /// The file does not start as an external font does.
    NotAFont,
    /// The file is not the one that was generated with this code.
    Stale,
    /// The file's end is missing.
    Truncated,
    /// Some of the file's bytes have changed.
    Damaged,
}

impl<E: fmt::Display> fmt::Display for FontError<E> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Read(cause) => return write!(formatter, "cannot read the font's file: {cause}"),
            Self::NotAFont => "the file is not an external font",
            Self::Stale => "the font's file was not generated with this program",
            Self::Truncated => "the font's file is cut short",
            Self::Damaged => "the font's file is damaged",
        })
    }
}

impl<E: fmt::Debug + fmt::Display> core::error::Error for FontError<E> {}

/// An open file, with the block of its data that was read last.
pub(super) struct FontFile<R> {
    pub(super) reader: R,
    /// The length of the data.
    length: u32,
    block: [u8; BLOCK_BYTES as usize],
    /// Where `block` starts in the data, if it holds any.
    block_start: Option<u32>,
}

impl<R: ReadAt> FontFile<R> {
    /// Checks that the file starts and ends as the one whose data has this length and checksum.
    pub(super) fn open(
        mut reader: R,
        length: u32,
        checksum: u32,
    ) -> Result<Self, FontError<R::Error>> {
        let marks = [
            (0, SIGNATURE, FontError::NotAFont),
            (HEADER_BYTES - CHECKSUM_BYTES, checksum.to_le_bytes(), FontError::Stale),
            (HEADER_BYTES + length, checksum.to_le_bytes(), FontError::Truncated),
        ];
        for (offset, expected, error) in marks {
            let mut found = [0; 4];
            reader.read_at(offset, &mut found).map_err(FontError::Read)?;
            // Either signature will do, since the checksum tells whether the font is this one.
            if found != expected && !(offset == 0 && found == MODELLED_SIGNATURE) {
                return Err(error);
            }
        }
        Ok(Self { reader, length, block: [0; BLOCK_BYTES as usize], block_start: None })
    }

    /// Returns one byte of the data. Only a damaged file points past its own end.
    pub(super) fn byte(&mut self, at: u32) -> Result<u8, FontError<R::Error>> {
        if at >= self.length {
            return Err(FontError::Damaged);
        }
        let start = at - at % BLOCK_BYTES;
        if self.block_start != Some(start) {
            self.block_start = None;
            let block = &mut self.block[..BLOCK_BYTES.min(self.length - start) as usize];
            self.reader.read_at(HEADER_BYTES + start, block).map_err(FontError::Read)?;
            self.block_start = Some(start);
        }
        Ok(self.block[(at % BLOCK_BYTES) as usize])
    }

    /// Reads all the data, and computes its CRC-32 a bit at a time, which needs no table.
    pub(super) fn checksum(&mut self) -> Result<u32, FontError<R::Error>> {
        const POLYNOMIAL: u32 = 0xEDB8_8320;
        self.block_start = None;
        let mut sum = u32::MAX;
        for at in 0..self.length {
            sum ^= u32::from(self.byte(at)?);
            for _ in 0..8 {
                sum = if sum & 1 == 1 { (sum >> 1) ^ POLYNOMIAL } else { sum >> 1 };
            }
        }
        Ok(!sum)
    }
}
