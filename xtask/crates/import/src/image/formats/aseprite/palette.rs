//! Applies palette chunks, each of which changes the palette from its frame on.

use std::rc::Rc;

use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use gridsprite_model::color::Rgba;

use crate::image::error::DecodeError;
use crate::image::formats::aseprite::chunks::{self, FieldReader, RawChunk, parsed};

/// The most entries that are kept. A palette may have more, but no pixel can refer to them.
const MAX_ENTRIES: usize = 256;
/// The colour of an entry that no chunk has set.
const UNSET: Rgba = [0, 0, 0, u8::MAX];
const HAS_NAME: u16 = 1;

/// The palette as the chunks so far have left it.
#[derive(Default)]
pub(super) struct RunningPalette {
    /// The colours, which frames share until a chunk changes them.
    pub colors: Rc<Vec<Rgba>>,
    has_new_chunk: bool,
}

impl RunningPalette {
    pub fn apply(&mut self, chunk: &RawChunk<'_>) -> Result<(), DecodeError> {
        if chunk.kind == chunks::PALETTE {
            self.has_new_chunk = true;
            return apply_new(Rc::make_mut(&mut self.colors), chunk.body);
        }
        // In a file that has a new-style chunk, an old-style one is only a copy without alpha.
        if self.has_new_chunk {
            return Ok(());
        }
        apply_old(Rc::make_mut(&mut self.colors), chunk)
    }
}

/// Applies a new-style palette chunk. It is parsed here, because aseprite-loader refuses one that
/// changes only some entries or has more than 256.
fn apply_new(colors: &mut Vec<Rgba>, body: &[u8]) -> Result<(), DecodeError> {
    let mut fields = FieldReader(body);
    let entries = fields.dword()? as usize;
    let first = fields.dword()? as usize;
    let last = fields.dword()? as usize;
    fields.skip(8)?;
    if entries > 0 {
        colors.resize(entries.min(MAX_ENTRIES), UNSET);
    }
    for index in first..=last {
        let flags = fields.word()?;
        set(colors, index, fields.bytes()?);
        if flags & HAS_NAME != 0 {
            let length = fields.word()?;
            fields.skip(length.into())?;
        }
    }
    Ok(())
}

fn apply_old(colors: &mut Vec<Rgba>, chunk: &RawChunk<'_>) -> Result<(), DecodeError> {
    let widen = |level: u8| match chunk.kind {
        chunks::OLD_6_BIT_PALETTE => level << 2 | level >> 4,
        _ => level,
    };
    let mut index = 0;
    for packet in parsed("a palette", parse_old_palette_chunk(chunk.body))?.packets {
        index += usize::from(packet.entries_to_skip);
        for color in packet.colors {
            set(colors, index, [widen(color.red), widen(color.green), widen(color.blue), u8::MAX]);
            index += 1;
        }
    }
    Ok(())
}

fn set(colors: &mut Vec<Rgba>, index: usize, color: Rgba) {
    if index < MAX_ENTRIES {
        colors.resize(colors.len().max(index + 1), UNSET);
        colors[index] = color;
    }
}
