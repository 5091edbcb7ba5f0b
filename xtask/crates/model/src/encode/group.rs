//! A plan for a group in, and every frame that the output is to hold out.

use std::rc::Rc;

use gridsprite_runtime::layout::Compression;

use super::compress::compress;
use super::encoding::Encoding;
use super::frame::{Container, EncodedFrame, pixel_bytes};
use super::map::EncodedMaps;
use super::recipe::{Coloring, Recipe};
use crate::asset::SpriteGroup;
use crate::compress::Compress;
use crate::diagnostic::Diagnostic;
use crate::display::Display;
use crate::limits;
use crate::sprite::{Frame, Pivot, Sprite};

/// What an output wants of a group.
pub struct GroupPlan<'a> {
    pub group: &'a SpriteGroup,
    /// That of its sprites, unless a recipe says otherwise.
    pub encoding: Encoding,
    /// Each version of each sprite. Those of one sprite are together.
    pub versions: Vec<(&'a Sprite, Rc<Recipe<'a>>)>,
}

pub struct EncodedGroup<'a> {
    pub group: &'a SpriteGroup,
    pub encoding: Encoding,
    /// What was asked for. Under `auto`, any number of its frames may be plain.
    pub compress: Compress,
    pub sprites: Vec<EncodedSprite<'a>>,
    /// Its plain and its compressed form share these.
    pub maps: Option<Rc<EncodedMaps<'a>>>,
}

/// One version of a sprite.
pub struct EncodedSprite<'a> {
    pub sprite: &'a Sprite,
    pub recipe: Rc<Recipe<'a>>,
    pub frames: Vec<StoredFrame>,
}

/// A frame, and where its output keeps it.
pub struct StoredFrame {
    pub data: EncodedFrame,
    pub ms: u16,
    pub pivot: Option<Pivot>,
    /// That of its palette and pixels.
    pub block: Block,
    /// The same as `block`, unless planes are shared one by one.
    pub alpha_block: Block,
}

/// A run of bytes in an output, which equal frames may share. [`super::share`] numbers them.
#[derive(Clone, Copy, Default)]
pub struct Block {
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

    /// `compress` says how the cells of its maps are stored. Its frames come out plain.
    pub fn encode(self, compress: Compress) -> Result<EncodedGroup<'a>, Diagnostic> {
        let mut sprites = Vec::with_capacity(self.versions.len());
        for (sprite, recipe) in self.versions {
            let mut frames = Vec::with_capacity(sprite.frames.len());
            for frame in &sprite.frames {
                let data = EncodedFrame::new(&frame.pixels, &recipe)
                    .map_err(|_| limits::no_room(&sprite.name.span))?;
                frames.push(StoredFrame::new(data, frame));
            }
            sprites.push(EncodedSprite { sprite, recipe, frames });
        }
        Ok(EncodedGroup {
            group: self.group,
            encoding: self.encoding,
            compress: Compress::None,
            sprites,
            maps: self
                .group
                .maps
                .as_ref()
                .map(|maps| Rc::new(EncodedMaps::new(maps, compress != Compress::None))),
        })
    }
}

impl StoredFrame {
    fn new(data: EncodedFrame, source: &Frame) -> Self {
        let block = Block::default();
        Self { data, ms: source.ms, pivot: source.pivot, block, alpha_block: block }
    }
}

impl<'a> EncodedGroup<'a> {
    /// A plain group, with each frame as its `compress` asks.
    pub fn compressed(&self, container: Container) -> Result<Self, Diagnostic> {
        let mut sprites = Vec::with_capacity(self.sprites.len());
        for EncodedSprite { sprite, recipe, frames: plain } in &self.sprites {
            let mut frames = Vec::with_capacity(plain.len());
            for (frame, source) in plain.iter().zip(&sprite.frames) {
                let data = compress(&frame.data, recipe.encoding, self.compress, container)
                    .map_err(|_| limits::no_room(&sprite.name.span))?;
                frames.push(StoredFrame::new(data, source));
            }
            sprites.push(EncodedSprite { sprite, recipe: Rc::clone(recipe), frames });
        }
        Ok(Self { sprites, maps: self.maps.clone(), ..*self })
    }

    pub fn frames(&self) -> impl Iterator<Item = &StoredFrame> {
        self.sprites.iter().flat_map(|sprite| &sprite.frames)
    }

    /// Whether any frame is stored in this way.
    pub fn uses(&self, compression: Compression) -> bool {
        self.frames().any(|frame| frame.data.compression() == compression)
    }

    /// The versions of each sprite in turn.
    pub fn by_sprite(&self) -> impl Iterator<Item = &[EncodedSprite<'a>]> {
        self.sprites.chunk_by(|one, next| std::ptr::eq(one.sprite, next.sprite))
    }
}
