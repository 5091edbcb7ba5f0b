//! States the problem of sharing sub-palettes, and its answer.

use crate::depth::Depth;
use crate::pixmap::Pixmap;

/// The most sub-palettes that a group may have. A device converts all their colours on its stack.
pub const MOST: usize = 64;

/// The value of each pixel, or `None` where the tile is transparent.
pub type TilePixels = Pixmap<Option<u8>>;

/// A tile that needs a sub-palette.
pub struct Tenant {
    pub pixels: TilePixels,
    /// False if the tile is stored on its own, even when another has the same slots.
    pub can_share: bool,
}

/// The sub-palettes that some tiles may have.
#[derive(Clone, Copy, Hash)]
pub struct Room {
    pub depth: Depth,
    pub most: usize,
    /// True if slot 0 of each is transparent.
    pub reserves_zero: bool,
}

/// What may be done so that more tiles are stored once.
#[derive(Clone, Copy)]
pub struct Savings {
    /// True if a tile can be drawn mirrored.
    pub flips: bool,
    /// True if sub-palettes that the colours do not need may be used, where that saves bytes.
    pub spare_palettes: bool,
}

/// Some sub-palettes, and which of them each tile takes.
pub struct Fitted {
    /// The value in each slot of each sub-palette. There is at least one sub-palette.
    pub palettes: Vec<Vec<Option<u8>>>,
    pub of_tiles: Vec<usize>,
}

impl Room {
    /// Returns how many colours one sub-palette holds.
    pub fn capacity(self) -> usize {
        self.depth.values() - usize::from(self.reserves_zero)
    }
}

impl Fitted {
    /// Returns the slot of each pixel in a sub-palette that has all the tile's colours. A
    /// transparent pixel gets slot 0.
    pub fn slots(&self, pixels: &TilePixels, palette: usize) -> Pixmap<u8> {
        let slot_of = |value: Option<u8>| {
            let slot = self.palettes[palette].iter().position(|&held| held == value);
            slot.filter(|_| value.is_some()).unwrap_or(0) as u8
        };
        Pixmap::new(pixels.size(), pixels.pixels().iter().copied().map(slot_of).collect())
    }
}
