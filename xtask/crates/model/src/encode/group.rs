//! Encodes all the frames of a sprite group, in every version that an output asks for.
//!
//! An output that stores colours in its pixels needs a version of each sprite for each skin and
//! theme.

use std::rc::Rc;

use super::compress::compress_for;
use super::decoder_needs::DecoderNeeds;
use super::encoding::Encoding;
use super::frame::{Container, EncodedFrame, Form, pixel_bytes};
use super::map::EncodedMaps;
use super::movie::{EncodedMovie, Footage};
use super::recipe::{Coloring, Recipe};
use crate::asset::SpriteGroup;
use crate::color::Rgb;
use crate::compress::Compress;
use crate::diagnostic::Diagnostic;
use crate::display::Display;
use crate::host::Host;
use crate::limits;
use crate::sprite::{Frame, Pivot, Pixels, Sprite};
use crate::subpalette::packed::PackedTiles;

/// How an output wants a group encoded.
pub struct GroupPlan<'a> {
    pub group: &'a SpriteGroup,
    /// The group's usual encoding. A sprite's recipe may have another.
    pub encoding: Encoding,
    /// Every version of every sprite. The versions of one sprite are adjacent.
    pub versions: Vec<(&'a Sprite, Rc<Recipe<'a>>)>,
    /// False if the cells of its maps must take whole bytes.
    pub packs_cells: bool,
    /// The tiles in sub-palettes, if they are stored so. Their sprite is then the only version.
    pub packed: Option<&'a PackedTiles>,
}

pub struct EncodedGroup<'a> {
    pub group: &'a SpriteGroup,
    pub encoding: Encoding,
    /// The compression that was asked for. Under `auto`, some or all frames may still be plain.
    pub compress: Compress,
    /// Empty if the group is stored as movies.
    pub sprites: Vec<EncodedSprite<'a>>,
    /// Every version of every sprite, if the group has `deltas = true`.
    pub movies: Vec<SpriteMovie<'a>>,
    /// The group's maps, which its plain and compressed forms share.
    pub maps: Option<Rc<EncodedMaps<'a>>>,
    /// The tiles in sub-palettes, if they are stored so. A stored pixel is then a slot, and not one
    /// of the group's values.
    pub packed: Option<&'a PackedTiles>,
}

/// One version of a sprite.
pub struct EncodedSprite<'a> {
    pub sprite: &'a Sprite,
    pub recipe: Rc<Recipe<'a>>,
    pub frames: Vec<StoredFrame>,
}

/// One version of a sprite, as a movie.
#[derive(Clone)]
pub struct SpriteMovie<'a> {
    pub sprite: &'a Sprite,
    pub recipe: Rc<Recipe<'a>>,
    pub movie: EncodedMovie,
}

/// A frame, and where its output keeps it.
pub struct StoredFrame {
    pub data: EncodedFrame,
    pub ms: u16,
    pub pivot: Option<Pivot>,
    /// The sub-palette that the frame is drawn with, if its group has any.
    pub subpalette: Option<u8>,
    /// The block that holds the frame's palette and pixels.
    pub block: BlockRef,
    /// The block that holds the frame's alpha. It equals `block` unless masks are shared
    /// separately.
    pub alpha_block: BlockRef,
}

/// Refers to a run of bytes in an output, which equal frames may share. [`super::share`] assigns
/// them.
#[derive(Clone, Copy, Default)]
pub struct BlockRef {
    /// Blocks are numbered from 0, in order of first use.
    pub number: usize,
    /// True if an earlier frame has already stored these bytes.
    pub is_repeat: bool,
}

impl<'a> GroupPlan<'a> {
    /// Plans every sprite in the same encoding, with a version for each colouring.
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
        Self { group, encoding, versions, packs_cells: true, packed: None }
    }

    /// Plans a group's tiles as slots of their sub-palettes. `encoding` must be indexed.
    pub fn in_subpalettes(
        group: &'a SpriteGroup,
        packed: &'a PackedTiles,
        encoding: Encoding,
        panel: Display,
    ) -> Self {
        let versions = vec![(&packed.sprite, Rc::new(Recipe::new(encoding, panel)))];
        Self { group, encoding, versions, packs_cells: true, packed: Some(packed) }
    }

    /// Returns the size of each frame's pixels, without encoding them.
    pub fn pixel_bytes(&self) -> impl Iterator<Item = u64> {
        self.versions.iter().flat_map(|(sprite, recipe)| {
            let sizes = sprite.frames.iter().map(|frame| frame.size().scaled(recipe.scale));
            sizes.map(|size| pixel_bytes(recipe.encoding, size) as u64)
        })
    }

    /// Encodes the group. `compress` applies only to the cells of its maps: frames stay plain until
    /// [`EncodedGroup::compressed`].
    pub fn encode(self, compress: Compress) -> Result<EncodedGroup<'a>, Diagnostic> {
        let mut sprites = Vec::with_capacity(self.versions.len());
        for (sprite, recipe) in self.versions {
            let mut frames = Vec::with_capacity(sprite.frames.len());
            for (index, frame) in sprite.frames.iter().enumerate() {
                let data = EncodedFrame::new(&frame.pixels, &recipe)
                    .map_err(|_| limits::out_of_memory(&sprite.name.span))?;
                let subpalette = self.packed.map(|packed| packed.of_frames[index]);
                frames.push(StoredFrame::new(data, frame, subpalette));
            }
            sprites.push(EncodedSprite { sprite, recipe, frames });
        }
        let Self { group, encoding, packs_cells, packed, .. } = self;
        let compresses = compress != Compress::None;
        let encode = if packs_cells { EncodedMaps::new } else { EncodedMaps::in_whole_bytes };
        let maps = group.maps.as_ref().map(|maps| Rc::new(encode(maps, compresses)));
        let movies = Vec::new();
        Ok(EncodedGroup {
            group,
            encoding,
            compress: Compress::None,
            sprites,
            movies,
            maps,
            packed,
        })
    }

    /// Encodes each sprite as a movie. Its frames must all have one size.
    pub fn encode_movies(
        self,
        compress: Compress,
        host: &Host,
    ) -> Result<EncodedGroup<'a>, Diagnostic> {
        let Self { group, encoding, versions, .. } = self;
        let footage =
            versions.iter().map(|(sprite, recipe)| Footage::of_sprite(group, sprite, recipe));
        let encoded = host.map(footage, Footage::area, |footage| {
            let entry = host.entry(footage.area(), ("movie", &footage, compress));
            entry.get_or_make(|| EncodedMovie::new(&footage, compress))
        });
        let mut movies: Vec<SpriteMovie<'a>> = Vec::with_capacity(versions.len());
        for ((sprite, recipe), movie) in versions.into_iter().zip(encoded) {
            let movie = movie.map_err(|_| limits::out_of_memory(&sprite.name.span))?;
            movies.push(SpriteMovie { sprite, recipe, movie });
        }
        Ok(EncodedGroup {
            group,
            encoding,
            compress,
            sprites: Vec::new(),
            movies,
            maps: None,
            packed: None,
        })
    }
}

impl StoredFrame {
    fn new(data: EncodedFrame, source: &Frame, subpalette: Option<u8>) -> Self {
        let block = BlockRef::default();
        Self { data, ms: source.ms, pivot: source.pivot, subpalette, block, alpha_block: block }
    }
}

impl<'a> EncodedGroup<'a> {
    /// Returns a copy of a plain group, with each frame compressed as `self.compress` asks.
    pub fn compressed(&self, container: Container, host: &Host) -> Result<Self, Diagnostic> {
        let mut jobs: Vec<(&EncodedFrame, &Frame, Footage<'_>)> = Vec::new();
        for EncodedSprite { sprite, recipe, frames } in &self.sprites {
            for (index, (plain, source)) in frames.iter().zip(&sprite.frames).enumerate() {
                if !sprite.repeats_at(index) {
                    jobs.push((&plain.data, source, self.footage(&source.pixels, recipe)));
                }
            }
        }
        let choice = self.compress;
        let results = host.map(
            jobs,
            |job| job.2.area(),
            |(plain, source, footage)| match &source.jpeg {
                Some(file) if choice == Compress::Jpeg => {
                    Ok(EncodedFrame::whole(plain.size, file.clone(), Form::Jpeg))
                }
                _ => host
                    .entry(footage.area(), ("compress", &footage, choice, container))
                    .get_or_make(|| compress_for(plain, &footage, choice, container)),
            },
        );

        let mut results = results.into_iter();
        let mut sprites = Vec::with_capacity(self.sprites.len());
        for EncodedSprite { sprite, recipe, frames: plain } in &self.sprites {
            let mut frames: Vec<StoredFrame> = Vec::with_capacity(sprite.frames.len());
            for (index, source) in sprite.frames.iter().enumerate() {
                let data = match frames.last() {
                    Some(last) if sprite.repeats_at(index) => last.data.try_clone(),
                    _ => results.next().expect("each frame that is no repeat had a job"),
                };
                let data = data.map_err(|_| limits::out_of_memory(&sprite.name.span))?;
                frames.push(StoredFrame::new(data, source, plain[index].subpalette));
            }
            sprites.push(EncodedSprite { sprite, recipe: Rc::clone(recipe), frames });
        }
        Ok(Self { sprites, movies: Vec::new(), maps: self.maps.clone(), ..*self })
    }

    /// Returns true if a pixel that is stored as index 0 is transparent.
    pub fn is_zero_clear(&self) -> bool {
        self.packed.map_or(self.group.values.transparent, |packed| packed.is_zero_clear)
    }

    /// Describes the pixels of one of the group's frames, for a compressor or a check.
    pub fn footage<'f>(&self, pixels: &'f Pixels, recipe: &'f Recipe<'f>) -> Footage<'f> {
        let is_zero_clear = self.is_zero_clear();
        Footage { is_zero_clear, ..Footage::of_still(self.group, pixels, recipe) }
    }

    /// Returns the length of the tables that [`Self::ink_table`] makes.
    pub fn ink_count(&self) -> usize {
        match self.packed {
            Some(packed) => packed.palettes.len() * packed.depth.values(),
            None => self.group.values.characters.len(),
        }
    }

    /// Turns the colour of each of the group's values into the table that stored pixels index.
    pub fn ink_table(&self, by_value: Vec<Option<Rgb>>) -> Vec<Option<Rgb>> {
        match self.packed {
            Some(packed) => packed.by_slot(&by_value),
            None => by_value,
        }
    }

    /// Returns where a frame's own inks start in such a table.
    pub fn first_ink(&self, frame: &StoredFrame) -> usize {
        frame.subpalette.map_or(0, |subpalette| usize::from(subpalette) << self.encoding.bits())
    }

    pub fn frames(&self) -> impl Iterator<Item = &StoredFrame> {
        self.sprites.iter().flat_map(|sprite| &sprite.frames)
    }

    /// Returns the decoders that the group's frames or movies need.
    pub fn needs(&self) -> DecoderNeeds {
        let of_frames = self.frames().map(|frame| frame.data.needs());
        of_frames.chain(self.movies.iter().map(|version| version.movie.needs)).sum()
    }

    /// Names the method of each frame, and those of the movies. A name may come more than once.
    pub fn method_names(&self) -> impl Iterator<Item = &'static str> {
        let is_plain_movie = self.has_movies() && !self.needs().is_any();
        let of_frames = self.frames().filter(|frame| !frame.data.needs().is_any());
        let others = of_frames.map(|frame| frame.data.method_name());
        self.needs().method_names().chain(others).chain(is_plain_movie.then_some("none"))
    }

    /// Returns true if the group's frames are streams, even if some of those hold plain bytes.
    pub fn has_streams(&self) -> bool {
        !matches!(self.compress, Compress::None | Compress::Jpeg) && !self.has_movies()
    }

    pub fn has_movies(&self) -> bool {
        !self.movies.is_empty()
    }

    /// Returns the movies of each sprite in turn.
    pub fn movies_by_sprite(&self) -> impl Iterator<Item = &[SpriteMovie<'a>]> {
        self.movies.chunk_by(|one, next| std::ptr::eq(one.sprite, next.sprite))
    }

    /// Returns the versions of each sprite in turn.
    pub fn by_sprite(&self) -> impl Iterator<Item = &[EncodedSprite<'a>]> {
        self.sprites.chunk_by(|one, next| std::ptr::eq(one.sprite, next.sprite))
    }
}
