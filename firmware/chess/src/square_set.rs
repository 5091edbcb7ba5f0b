//! Sets of squares, one bit each.
//!
//! The microcontrollers have 32-bit words, and no instruction that counts or finds bits. Operations
//! on single squares therefore work on one half of the board at a time.

use core::fmt;
use core::ops::{BitAnd, BitOr, BitXor, Not};

use crate::square::Square;

/// A set of squares: a bitboard.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct SquareSet(pub(crate) u64);

impl SquareSet {
    /// The set of no squares.
    pub const EMPTY: SquareSet = SquareSet(0);

    pub(crate) const ALL: SquareSet = SquareSet(u64::MAX);
    /// The dark squares.
    pub const DARK: SquareSet = SquareSet(0xAA55_AA55_AA55_AA55);

    /// Whether `square` is in the set.
    pub const fn contains(self, square: Square) -> bool {
        let [low, high] = self.halves();
        let half = if square.index() < 32 { low } else { high };
        half >> (square.index() % 32) & 1 != 0
    }

    /// Whether the set has no squares.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many squares the set has.
    pub const fn len(self) -> usize {
        // Most sets have few squares, so clearing one bit at a time is quickest.
        let [mut low, mut high] = self.halves();
        let mut count = 0;
        while low != 0 {
            low &= low - 1;
            count += 1;
        }
        while high != 0 {
            high &= high - 1;
            count += 1;
        }
        count
    }

    /// The squares of a file, from 0 to 7.
    pub const fn file(file: u8) -> SquareSet {
        Self::of_halves([0x0101_0101 << file; 2])
    }

    /// The squares of a rank, from 0 to 7.
    pub const fn rank(rank: u8) -> SquareSet {
        let bits = 0xFF << (rank % 4 * 8);
        Self::of_halves(if rank < 4 { [bits, 0] } else { [0, bits] })
    }

    /// The squares to the left and right of these.
    pub const fn beside(self) -> SquareSet {
        const fn of_half(bits: u32) -> u32 {
            (bits & !0x0101_0101) >> 1 | (bits << 1) & !0x0101_0101
        }
        let [low, high] = self.halves();
        Self::of_halves([of_half(low), of_half(high)])
    }

    /// The square with the lowest index.
    pub const fn first(self) -> Option<Square> {
        match self.halves() {
            [0, 0] => None,
            [0, high] => Some(Square::from_index(32 + high.trailing_zeros() as u8)),
            [low, _] => Some(Square::from_index(low.trailing_zeros() as u8)),
        }
    }

    /// Returns a hash whose high bits depend on every square.
    pub const fn hash(self) -> u32 {
        let [low, high] = self.halves();
        low.wrapping_mul(0x9E37_79B9).wrapping_add(high).wrapping_mul(0x85EB_CA6B)
    }

    /// Splits the set into ranks 1 to 4 and ranks 5 to 8.
    pub(crate) const fn halves(self) -> [u32; 2] {
        [self.0 as u32, (self.0 >> 32) as u32]
    }

    pub(crate) const fn of_halves([low, high]: [u32; 2]) -> SquareSet {
        SquareSet(low as u64 | (high as u64) << 32)
    }

    /// Returns the set's square if it has exactly one. This is cheaper than counting on a chip with
    /// no popcount.
    pub(crate) const fn only(self) -> Option<Square> {
        if self.0.is_power_of_two() { self.first() } else { None }
    }
}

impl From<Square> for SquareSet {
    fn from(square: Square) -> SquareSet {
        let bit = 1 << (square.index() % 32);
        SquareSet::of_halves(if square.index() < 32 { [bit, 0] } else { [0, bit] })
    }
}

impl BitAnd for SquareSet {
    type Output = SquareSet;

    fn bitand(self, other: SquareSet) -> SquareSet {
        SquareSet(self.0 & other.0)
    }
}

impl BitOr for SquareSet {
    type Output = SquareSet;

    fn bitor(self, other: SquareSet) -> SquareSet {
        SquareSet(self.0 | other.0)
    }
}

impl BitXor for SquareSet {
    type Output = SquareSet;

    fn bitxor(self, other: SquareSet) -> SquareSet {
        SquareSet(self.0 ^ other.0)
    }
}

impl Not for SquareSet {
    type Output = SquareSet;

    fn not(self) -> SquareSet {
        SquareSet(!self.0)
    }
}

impl fmt::Debug for SquareSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

impl IntoIterator for SquareSet {
    type Item = Square;
    type IntoIter = Squares;

    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

/// The squares of a [`SquareSet`], in the order of [`Square::index`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Squares(SquareSet);

impl Iterator for Squares {
    type Item = Square;

    fn next(&mut self) -> Option<Square> {
        let (index, rest) = match self.0.halves() {
            [0, 0] => return None,
            [0, high] => (32 + high.trailing_zeros(), [0, high & (high - 1)]),
            [low, high] => (low.trailing_zeros(), [low & (low - 1), high]),
        };
        self.0 = SquareSet::of_halves(rest);
        Some(Square::from_index(index as u8))
    }
}
