//! Splits the bytes after the header into each frame's chunks, without parsing them.
//!
//! aseprite-loader's own reader parses every chunk. A chunk that changes no pixel can make it fail,
//! and nested user data can overflow its stack. Splitting the chunks here means that only the
//! needed ones are parsed.

use crate::image::error::DecodeError;

// The kinds of chunk that can change a pixel, a tag or a pivot.
pub(super) const OLD_PALETTE: u16 = 0x0004;
pub(super) const OLD_6_BIT_PALETTE: u16 = 0x0011;
pub(super) const LAYER: u16 = 0x2004;
pub(super) const CEL: u16 = 0x2005;
pub(super) const COLOR_PROFILE: u16 = 0x2007;
pub(super) const TAGS: u16 = 0x2018;
pub(super) const PALETTE: u16 = 0x2019;
pub(super) const SLICE: u16 = 0x2022;
pub(super) const TILESET: u16 = 0x2023;

const FRAME_MAGIC: u16 = 0xF1FA;

pub(super) struct RawChunk<'a> {
    pub kind: u16,
    pub body: &'a [u8],
}

/// The chunks of one frame that are still to be read.
pub(super) struct FrameChunks<'a> {
    /// The frame's duration. It is 0 in old files, whose header gives one duration for all frames.
    pub ms: u16,
    chunks_left: u32,
    fields: FieldReader<'a>,
}

impl<'a> FrameChunks<'a> {
    pub fn take_from(file: &mut FieldReader<'a>) -> Result<Self, DecodeError> {
        let mut fields = file.sized_part()?;
        if fields.word()? != FRAME_MAGIC {
            return Err(DecodeError::Damaged("a frame does not start like one".to_owned()));
        }
        let old_count = fields.word()?;
        let ms = fields.word()?;
        fields.skip(2)?;
        let chunks_left = match fields.dword()? {
            0 => u32::from(old_count),
            count => count,
        };
        Ok(Self { ms, chunks_left, fields })
    }

    pub fn next_chunk(&mut self) -> Result<Option<RawChunk<'a>>, DecodeError> {
        if self.chunks_left == 0 {
            return Ok(None);
        }
        self.chunks_left -= 1;
        let mut fields = self.fields.sized_part()?;
        let kind = fields.word()?;
        Ok(Some(RawChunk { kind, body: fields.0 }))
    }
}

/// A cursor that reads little-endian fields from the front of a slice.
pub(super) struct FieldReader<'a>(pub &'a [u8]);

impl<'a> FieldReader<'a> {
    pub fn bytes<const N: usize>(&mut self) -> Result<[u8; N], DecodeError> {
        let (field, rest) = self.0.split_first_chunk().ok_or_else(DecodeError::truncated)?;
        self.0 = rest;
        Ok(*field)
    }

    pub fn word(&mut self) -> Result<u16, DecodeError> {
        Ok(u16::from_le_bytes(self.bytes()?))
    }

    pub fn dword(&mut self) -> Result<u32, DecodeError> {
        Ok(u32::from_le_bytes(self.bytes()?))
    }

    /// Moves past `length` bytes, and returns them.
    pub fn skip(&mut self, length: usize) -> Result<&'a [u8], DecodeError> {
        self.0.split_off(..length).ok_or_else(DecodeError::truncated)
    }

    /// Takes a part that starts with its own length, which counts those four bytes too.
    fn sized_part(&mut self) -> Result<Self, DecodeError> {
        let length = self.dword()?.saturating_sub(4);
        Ok(Self(self.skip(length as usize)?))
    }
}

/// Unwraps the result of one of aseprite-loader's parsers. Those errors hold only the unread bytes,
/// so `part` names what was being parsed.
pub(super) fn parsed<T, E>(part: &str, result: Result<(&[u8], T), E>) -> Result<T, DecodeError> {
    match result {
        Ok((_, value)) => Ok(value),
        Err(_) => Err(DecodeError::Damaged(format!("{part} is malformed"))),
    }
}
