//! A plan for a group in, and every frame that the output is to hold out.

use std::rc::Rc;

use super::encoding::Encoding;
use super::frame::{EncodedFrame, pixel_bytes};
use super::recipe::{Coloring, Recipe};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::model::asset::SpriteGroup;
use crate::model::display::Display;
use crate::model::sprite::Sprite;

/// What an output wants of a group.
pub(crate) struct GroupPlan<'a> {
    pub group: &'a SpriteGroup,
    /// That of its sprites, unless a recipe says otherwise.
    pub encoding: Encoding,
    /// Each version of each sprite. Those of one sprite are together.
    pub versions: Vec<(&'a Sprite, Rc<Recipe<'a>>)>,
}

pub(crate) struct EncodedGroup<'a> {
    pub group: &'a SpriteGroup,
    pub encoding: Encoding,
    pub sprites: Vec<EncodedSprite<'a>>,
}

/// One version of a sprite.
pub(crate) struct EncodedSprite<'a> {
    pub sprite: &'a Sprite,
    pub recipe: Rc<Recipe<'a>>,
    pub frames: Vec<StoredFrame>,
    /// Whether an earlier sprite of its group has the same blocks, sizes and timings.
    pub is_repeat: bool,
}

/// A frame, and where its output keeps it.
pub(crate) struct StoredFrame {
    pub data: EncodedFrame,
    pub ms: u16,
    /// That of its palette and pixels.
    pub block: Block,
    /// The same as `block`, unless planes are shared one by one.
    pub alpha_block: Block,
}

/// A run of bytes in an output, which equal frames may share. [`super::share`] numbers them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Block {
    /// From 0, in the order in which frames first need them.
    pub number: usize,
    /// Whether an earlier frame has stored it already.
    pub is_repeat: bool,
}

impl<'a> GroupPlan<'a> {
    /// Every sprite in one encoding, once for each colouring.
    pub fn uniform(
        group: &'a SpriteGroup,
        encoding: Encoding,
        panel: Display,
        colorings: Vec<Coloring<'a>>,
    ) -> Self {
        let recipe = |coloring| Rc::new(Recipe { coloring, ..Recipe::new(encoding, panel) });
        let recipes: Vec<Rc<Recipe<'a>>> = colorings.into_iter().map(recipe).collect();
        let mut versions = Vec::new();
        for sprite in &group.sprites {
            versions.extend(recipes.iter().map(|recipe| (sprite, Rc::clone(recipe))));
        }
        Self { group, encoding, versions }
    }

    /// What the pixels of each frame will take, worked out without a look at them.
    pub fn pixel_bytes(&self) -> impl Iterator<Item = u64> {
        self.versions.iter().flat_map(|(sprite, recipe)| {
            let sizes = sprite.frames.iter().map(|frame| frame.size().scaled(recipe.scale));
            sizes.map(|size| pixel_bytes(recipe.encoding, size) as u64)
        })
    }

    pub fn encode(self) -> Result<EncodedGroup<'a>, Diagnostic> {
        let mut sprites = Vec::with_capacity(self.versions.len());
        for (sprite, recipe) in self.versions {
            let mut frames = Vec::with_capacity(sprite.frames.len());
            for frame in &sprite.frames {
                let data = EncodedFrame::new(&frame.pixels, &recipe)
                    .map_err(|_| limits::no_room(&sprite.name.span))?;
                let block = Block::default();
                frames.push(StoredFrame { data, ms: frame.ms, block, alpha_block: block });
            }
            sprites.push(EncodedSprite { sprite, recipe, frames, is_repeat: false });
        }
        Ok(EncodedGroup { group: self.group, encoding: self.encoding, sprites })
    }
}

impl<'a> EncodedGroup<'a> {
    /// The versions of each sprite in turn.
    pub fn by_sprite(&self) -> impl Iterator<Item = &[EncodedSprite<'a>]> {
        self.sprites.chunk_by(|one, next| std::ptr::eq(one.sprite, next.sprite))
    }
}
