//! Splits the bytes after the header into each frame's chunks, without parsing them.
//!
//! aseprite-loader's own walk parses every chunk, and one that changes no pixel can fail it or, as
//! with nested user data, overflow the stack. This lets us parse only those that are drawn from.

use crate::image::fault::Fault;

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

pub(super) struct Chunk<'a> {
    pub kind: u16,
    pub body: &'a [u8],
}

pub(super) struct FrameChunks<'a> {
    /// 0 in old files, whose frames all last as long as the header says.
    pub ms: u16,
    chunks_left: u32,
    fields: Fields<'a>,
}

impl<'a> FrameChunks<'a> {
    pub fn take_from(file: &mut Fields<'a>) -> Result<Self, Fault> {
        let mut fields = file.sized_part()?;
        if fields.word()? != FRAME_MAGIC {
            return Err(Fault::Damaged("a frame does not start like one".to_owned()));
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

    pub fn next_chunk(&mut self) -> Result<Option<Chunk<'a>>, Fault> {
        if self.chunks_left == 0 {
            return Ok(None);
        }
        self.chunks_left -= 1;
        let mut fields = self.fields.sized_part()?;
        let kind = fields.word()?;
        Ok(Some(Chunk { kind, body: fields.0 }))
    }
}

/// Little-endian fields that have yet to be read.
pub(super) struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    pub fn bytes<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        let (field, rest) = self.0.split_first_chunk().ok_or_else(Fault::cut_short)?;
        self.0 = rest;
        Ok(*field)
    }

    pub fn word(&mut self) -> Result<u16, Fault> {
        Ok(u16::from_le_bytes(self.bytes()?))
    }

    pub fn dword(&mut self) -> Result<u32, Fault> {
        Ok(u32::from_le_bytes(self.bytes()?))
    }

    pub fn skip(&mut self, length: usize) -> Result<&'a [u8], Fault> {
        self.0.split_off(..length).ok_or_else(Fault::cut_short)
    }

    /// Takes a part that starts with its own length, which counts those four bytes too.
    fn sized_part(&mut self) -> Result<Self, Fault> {
        let length = self.dword()?.saturating_sub(4);
        Ok(Self(self.skip(length as usize)?))
    }
}

/// What one of aseprite-loader's parsers found. Its errors hold only the bytes that were left, so
/// `part` names what it was parsing.
pub(super) fn parsed<T, E>(part: &str, result: Result<(&[u8], T), E>) -> Result<T, Fault> {
    match result {
        Ok((_, value)) => Ok(value),
        Err(_) => Err(Fault::Damaged(format!("{part} is malformed"))),
    }
}
