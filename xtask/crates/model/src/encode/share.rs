//! An output's frames in, and the same with their blocks numbered out, so that equal ones are
//! stored once. Sizes and emitters both go by these numbers.

use std::collections::HashMap;

use super::group::{Block, EncodedGroup, StoredFrame};
use crate::compress::Compress;

/// What an output stores once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    Nothing,
    /// Equal frames of one group.
    FramesOfGroup,
    /// Equal frames, of any group.
    Frames,
    /// Equal pixels and equal masks, each on their own, of any group.
    Planes,
}

pub fn number_blocks(groups: &mut [EncodedGroup<'_>], sharing: Sharing) {
    let mut blocks = Blocks::default();
    for group in groups.iter_mut() {
        if sharing == Sharing::FramesOfGroup {
            blocks.known.clear();
        }
        for sprite in &mut group.sprites {
            let is_words = sprite.recipe.encoding.is_words() && group.compress == Compress::None;
            for StoredFrame { data, block, alpha_block, .. } in &mut sprite.frames {
                *block = match sharing {
                    Sharing::Nothing => blocks.add(),
                    Sharing::FramesOfGroup | Sharing::Frames => blocks.find(&data.bytes, false),
                    Sharing::Planes => blocks.find(data.pixels(), is_words),
                };
                let is_apart = sharing == Sharing::Planes && !data.alpha().is_empty();
                *alpha_block = if is_apart { blocks.find(data.alpha(), false) } else { *block };
            }
        }
    }
}

#[derive(Default)]
struct Blocks<'a> {
    count: usize,
    /// An array of words cannot stand in for one of bytes, so the key says which it is.
    known: HashMap<(&'a [u8], bool), usize>,
}

impl<'a> Blocks<'a> {
    fn add(&mut self) -> Block {
        self.count += 1;
        Block { number: self.count - 1, is_repeat: false }
    }

    fn find(&mut self, bytes: &'a [u8], is_words: bool) -> Block {
        let number = *self.known.entry((bytes, is_words)).or_insert(self.count);
        if number == self.count { self.add() } else { Block { number, is_repeat: true } }
    }
}
