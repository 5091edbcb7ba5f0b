//! Sets of squares, one bit each.

use core::fmt;
use core::ops::{BitAnd, BitOr, BitXor, Not};

use crate::Square;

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
        self.0 & (1 << square.index()) != 0
    }

    /// Whether the set has no squares.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many squares the set has.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The squares of a file, from 0 to 7.
    pub const fn file(file: u8) -> SquareSet {
        SquareSet(0x0101_0101_0101_0101 << file)
    }

    /// The squares of a rank, from 0 to 7.
    pub const fn rank(rank: u8) -> SquareSet {
        SquareSet(0xFF << (rank * 8))
    }

    /// The squares to the left and right of these.
    pub const fn beside(self) -> SquareSet {
        SquareSet((self.0 & !Self::file(0).0) >> 1 | (self.0 & !Self::file(7).0) << 1)
    }

    /// The square with the lowest index.
    pub const fn first(self) -> Option<Square> {
        if self.is_empty() { None } else { Some(Square::from_index(self.0.trailing_zeros() as u8)) }
    }

    /// The square of a set that has exactly one. Cheaper than counting on a chip with no popcount.
    pub(crate) const fn only(self) -> Option<Square> {
        if self.0.is_power_of_two() { self.first() } else { None }
    }
}

impl From<Square> for SquareSet {
    fn from(square: Square) -> SquareSet {
        SquareSet(1 << square.index())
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
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }
}
