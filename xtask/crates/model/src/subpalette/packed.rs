//! Stores the tiles of a group of maps as slots of sub-palettes, for our own runtimes.

use super::color_set::ColorSet;
use super::fit::fit;
use super::looks::Looks;
use super::misfit::Misfit;
use super::problem::{Room, Savings, Tenant};
use crate::depth::Depth;
use crate::sprite::{Frame, Pixels, Sprite};

/// A group's tiles, each in the slots of one sub-palette. Tiles that differ only in their
/// sub-palette have equal pixels, which an output then stores once.
pub struct PackedTiles {
    pub depth: Depth,
    /// True if slot 0 of every sub-palette is transparent.
    pub is_zero_clear: bool,
    /// Has a frame for each of the group's own, in the same order.
    pub sprite: Sprite,
    /// The sub-palette of each frame.
    pub of_frames: Vec<u8>,
    /// The group's pixel value in each slot, or `None` if the slot is transparent or unused. Each
    /// sub-palette has all the slots of `depth`.
    pub palettes: Vec<Vec<Option<u8>>>,
}

impl PackedTiles {
    /// Fits tiles into at most `most` sub-palettes. `known` may hold some that are known to fit.
    ///
    /// # Panics
    ///
    /// Panics if the tiles have no pixel values.
    pub fn new(
        tiles: &Sprite,
        looks: &Looks,
        depth: Depth,
        most: usize,
        known: &[ColorSet],
    ) -> Result<Self, Misfit> {
        let tenant = |frame: &Frame| Tenant {
            pixels: looks.of_frame(&frame.pixels).expect("the tiles are indexed"),
            can_share: true,
        };
        let tenants: Vec<Tenant> = tiles.frames.iter().map(tenant).collect();
        // A soft tile has its transparency in its alpha, and needs no slot for it.
        let is_cut = tiles.frames.iter().all(|frame| matches!(frame.pixels, Pixels::Inks(_)));
        let is_zero_clear = is_cut && tenants.iter().any(|it| it.pixels.pixels().contains(&None));
        let room = Room { depth, most, reserves_zero: is_zero_clear };
        // A frame has no flips of its own, so only upright tiles can share their pixels.
        let savings = Savings { flips: false, spare_palettes: true };
        let known: Vec<ColorSet> = known.iter().map(|&values| looks.firsts(values)).collect();
        let fitted = fit(&tenants, room, savings, &looks.colors, &known)?;

        let mut sprite = tiles.clone();
        for (index, frame) in sprite.frames.iter_mut().enumerate() {
            if let Pixels::Inks(values) | Pixels::SoftInks { values, .. } = &mut frame.pixels {
                *values = fitted.slots(&tenants[index].pixels, fitted.of_tiles[index]);
            }
        }
        let of_frames = fitted.of_tiles.iter().map(|&palette| palette as u8).collect();
        Ok(Self { depth, is_zero_clear, sprite, of_frames, palettes: fitted.palettes })
    }

    /// Turns a table with an entry for each of the group's values into one with an entry for each
    /// slot of each sub-palette in turn.
    pub fn by_slot<T: Clone>(&self, by_value: &[Option<T>]) -> Vec<Option<T>> {
        let entry = |value: &Option<u8>| by_value.get(usize::from((*value)?))?.clone();
        self.palettes.iter().flatten().map(entry).collect()
    }
}
