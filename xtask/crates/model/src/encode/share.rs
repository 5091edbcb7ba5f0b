//! Deduplicates an output's frames, by giving equal bytes the same block number. Both the emitters
//! and the size reports go by those numbers.

use std::collections::HashMap;

use super::group::{BlockRef, EncodedGroup, StoredFrame};
use crate::compress::Compress;

/// Which equal data an output stores only once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    Nothing,
    /// Equal frames within a group.
    FramesOfGroup,
    /// Equal frames, across all groups.
    Frames,
    /// Equal pixels, and separately equal masks, across all groups.
    PixelsAndMasks,
}

/// Sets `block` and `alpha_block` in every frame.
pub fn number_blocks(groups: &mut [EncodedGroup<'_>], sharing: Sharing) {
    let mut blocks = Blocks::default();
    for group in groups.iter_mut() {
        // Tiles that differ only in their sub-palette are stored once in every output.
        let sharing = match sharing {
            Sharing::Nothing if group.packed.is_some() => Sharing::FramesOfGroup,
            asked => asked,
        };
        if sharing == Sharing::FramesOfGroup {
            blocks.known.clear();
        }
        for sprite in &mut group.sprites {
            let is_words = sprite.recipe.encoding.is_words() && group.compress == Compress::None;
            for StoredFrame { data, block, alpha_block, .. } in &mut sprite.frames {
                *block = match sharing {
                    Sharing::Nothing => blocks.add(),
                    Sharing::FramesOfGroup | Sharing::Frames => blocks.find(&data.bytes, false),
                    Sharing::PixelsAndMasks => blocks.find(data.pixels(), is_words),
                };
                let is_apart = sharing == Sharing::PixelsAndMasks && !data.alpha().is_empty();
                *alpha_block = if is_apart { blocks.find(data.alpha(), false) } else { *block };
            }
        }
    }
}

#[derive(Default)]
struct Blocks<'a> {
    count: usize,
    /// Block numbers by `(bytes, is an array of 16-bit words)`. Arrays of words and of bytes have
    /// different types in the output, so they cannot be shared.
    known: HashMap<(&'a [u8], bool), usize>,
}

impl<'a> Blocks<'a> {
    fn add(&mut self) -> BlockRef {
        self.count += 1;
        BlockRef { number: self.count - 1, is_repeat: false }
    }

    fn find(&mut self, bytes: &'a [u8], is_words: bool) -> BlockRef {
        let number = *self.known.entry((bytes, is_words)).or_insert(self.count);
        if number == self.count { self.add() } else { BlockRef { number, is_repeat: true } }
    }
}
