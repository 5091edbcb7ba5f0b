//! Adds up the bytes that assets take in an output, on a 32-bit target.

use std::iter::Sum;
use std::ops::Add;

use super::group::EncodedSprite;
use crate::asset::SpriteGroup;
use crate::font::Font;
use crate::name::Name;
use crate::sprite::Sprite;
use crate::strings::StringTable;

/// A size in bytes, split by what the bytes hold.
#[derive(Clone, Copy, Default)]
pub struct ByteCounts {
    pub pixels: usize,
    /// Masks and alpha.
    pub masks: usize,
    /// Palettes, inks and the colours of roles.
    pub palettes: usize,
    /// Everything that describes the rest: sizes, pointers, timings and names.
    pub tables: usize,
}

pub struct OutputSize<'a> {
    pub groups: Vec<GroupSize<'a>>,
    pub fonts: Vec<(&'a Font, ByteCounts)>,
    pub strings: Vec<(&'a StringTable, ByteCounts)>,
    /// The bytes that belong to no group, font or table.
    pub themes: ByteCounts,
}

pub struct GroupSize<'a> {
    pub group: &'a SpriteGroup,
    pub bits_per_pixel: u8,
    /// The size of each sprite, in all its versions. A shared frame counts for its first user.
    pub sprites: Vec<(&'a Sprite, ByteCounts)>,
    /// The bytes that belong to no sprite or map.
    pub skins: ByteCounts,
    /// The size of each map's tables, including its cells and objects.
    pub maps: Vec<(&'a Name, usize)>,
    /// The bytes of RAM that decoding takes while the group is drawn.
    pub decoder_ram: usize,
}

/// The size of the tables of a group's maps.
pub struct MapBytes {
    /// The bytes that the maps share: legends, and the properties and animations of tiles.
    pub shared: usize,
    pub each: Vec<usize>,
}

impl ByteCounts {
    /// Counts a sprite's frames, leaving out the blocks that an earlier frame has stored.
    pub fn of_frames(sprite: &EncodedSprite<'_>) -> Self {
        let mut bytes = Self::default();
        for frame in &sprite.frames {
            if !frame.block.is_repeat {
                bytes.palettes += frame.data.palette().len();
                bytes.pixels += frame.data.pixels().len();
            }
            if !frame.alpha_block.is_repeat {
                bytes.masks += frame.data.alpha().len();
            }
        }
        bytes
    }

    pub fn of_tables(tables: usize) -> Self {
        Self { tables, ..Self::default() }
    }

    pub fn of_palettes(palettes: usize) -> Self {
        Self { palettes, ..Self::default() }
    }

    pub fn total(self) -> usize {
        self.pixels + self.masks + self.palettes + self.tables
    }
}

impl Add for ByteCounts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            pixels: self.pixels + other.pixels,
            masks: self.masks + other.masks,
            palettes: self.palettes + other.palettes,
            tables: self.tables + other.tables,
        }
    }
}

impl Sum for ByteCounts {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}

impl GroupSize<'_> {
    pub fn bytes(&self) -> ByteCounts {
        let maps = ByteCounts::of_tables(self.maps.iter().map(|(_, bytes)| bytes).sum());
        self.skins + maps + self.sprites.iter().map(|(_, bytes)| *bytes).sum()
    }
}

impl OutputSize<'_> {
    pub fn bytes(&self) -> ByteCounts {
        let text: ByteCounts = self.fonts_and_strings().map(|(_, bytes)| bytes).sum();
        self.themes + text + self.groups.iter().map(GroupSize::bytes).sum()
    }

    /// Lists the name and the size of each font, and then of each table of strings.
    pub fn fonts_and_strings(&self) -> impl Iterator<Item = (&Name, ByteCounts)> {
        let fonts = self.fonts.iter().map(|(font, bytes)| (&font.name, *bytes));
        fonts.chain(self.strings.iter().map(|(table, bytes)| (&table.name, *bytes)))
    }
}
