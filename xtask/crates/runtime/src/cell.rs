//! Packs one cell of a map, which is a tile and its flips, into 16 bits.

use core::num::NonZeroU16;

/// How a tile is placed. Its rows and columns are swapped first, and then it is mirrored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flips {
    /// Whether its rows and columns are swapped.
    pub transposed: bool,
    /// Whether it is mirrored left to right.
    pub x: bool,
    /// Whether it is mirrored top to bottom.
    pub y: bool,
}

/// A cell that is not empty. The top three bits are its flips, in Tiled's order, and the rest are
/// its tile's number plus 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub NonZeroU16);

const FLIP_X: u16 = 1 << 15;
const FLIP_Y: u16 = 1 << 14;
const TRANSPOSED: u16 = 1 << 13;

impl Cell {
    /// How many different tiles a cell can refer to.
    pub const MOST_TILES: usize = TRANSPOSED as usize - 1;

    /// Packs a tile and its flips. Returns `None` if the tile's number is too high.
    pub fn new(tile: usize, flips: Flips) -> Option<Self> {
        let bit = |is_set: bool, bit: u16| if is_set { bit } else { 0 };
        let flips = bit(flips.x, FLIP_X) | bit(flips.y, FLIP_Y) | bit(flips.transposed, TRANSPOSED);
        if tile < Self::MOST_TILES { Self::from_word(flips | (tile as u16 + 1)) } else { None }
    }

    /// Reads a cell as a map stores it. Returns `None` for 0, which is an empty cell.
    #[inline(always)]
    pub const fn from_word(word: u16) -> Option<Self> {
        match NonZeroU16::new(word) {
            Some(word) => Some(Self(word)),
            None => None,
        }
    }

    /// Returns the cell as a map stores it.
    #[inline(always)]
    pub const fn word(self) -> u16 {
        self.0.get()
    }

    /// Returns the tile's number, counted from 0.
    #[inline(always)]
    pub const fn tile(self) -> usize {
        (self.word() % TRANSPOSED) as usize - 1
    }

    /// Returns which way round the tile is placed.
    #[inline(always)]
    pub const fn flips(self) -> Flips {
        let word = self.word();
        Flips { transposed: word & TRANSPOSED != 0, x: word & FLIP_X != 0, y: word & FLIP_Y != 0 }
    }
}
