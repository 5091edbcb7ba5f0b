//! Applies palette chunks, each of which changes the palette from its frame on.

use std::rc::Rc;

use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use gridsprite_model::color::Rgba;

use crate::image::aseprite::chunks::{self, Chunk, Fields, parsed};
use crate::image::fault::Fault;

/// A palette may have more entries, but a pixel cannot name them.
const MOST_ENTRIES: usize = 256;
/// The colour of an entry that no chunk has set.
const UNSET: Rgba = [0, 0, 0, u8::MAX];
const HAS_NAME: u16 = 1;

#[derive(Default)]
pub(super) struct Palette {
    /// Frames share this until a chunk changes it.
    pub colors: Rc<Vec<Rgba>>,
    has_new_chunk: bool,
}

impl Palette {
    pub fn apply(&mut self, chunk: &Chunk<'_>) -> Result<(), Fault> {
        if chunk.kind == chunks::PALETTE {
            self.has_new_chunk = true;
            return apply_new(Rc::make_mut(&mut self.colors), chunk.body);
        }
        // Beside a new chunk, an old one is only a copy without alpha.
        if self.has_new_chunk {
            return Ok(());
        }
        apply_old(Rc::make_mut(&mut self.colors), chunk)
    }
}

/// aseprite-loader refuses this chunk if it changes only some entries, or has more than 256.
fn apply_new(colors: &mut Vec<Rgba>, body: &[u8]) -> Result<(), Fault> {
    let mut fields = Fields(body);
    let entries = fields.dword()? as usize;
    let first = fields.dword()? as usize;
    let last = fields.dword()? as usize;
    fields.skip(8)?;
    if entries > 0 {
        colors.resize(entries.min(MOST_ENTRIES), UNSET);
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

fn apply_old(colors: &mut Vec<Rgba>, chunk: &Chunk<'_>) -> Result<(), Fault> {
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
    if index < MOST_ENTRIES {
        colors.resize(colors.len().max(index + 1), UNSET);
        colors[index] = color;
    }
}
