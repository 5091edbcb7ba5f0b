//! Squares and their names.

use core::fmt;
use core::str::FromStr;

/// One of the 64 squares. It is read and written by name, such as `e4`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Square(u8);

impl Square {
    /// The square at `file` and `rank`, where a1 is (0, 0). `None` unless both are below 8.
    pub const fn new(file: u8, rank: u8) -> Option<Square> {
        if file < 8 && rank < 8 { Some(Square::at(file, rank)) } else { None }
    }

    /// The column: 0 for the a-file, up to 7 for the h-file.
    pub const fn file(self) -> u8 {
        self.0 % 8
    }

    /// The row: 0 for White's back rank, up to 7 for Black's.
    pub const fn rank(self) -> u8 {
        self.0 / 8
    }

    /// `rank * 8 + file`: 0 for a1, up to 63 for h8.
    pub const fn index(self) -> usize {
        // The mask changes nothing, but lets the compiler drop bounds checks on tables.
        (self.0 & 63) as usize
    }

    /// Every square, in the order of [`Square::index`].
    pub fn all() -> impl Iterator<Item = Square> {
        (0..64).map(Square)
    }

    /// Returns the square at coordinates that are known to be on the board.
    pub(crate) const fn at(file: u8, rank: u8) -> Square {
        debug_assert!(file < 8 && rank < 8);
        Square(rank * 8 + file)
    }

    pub(crate) const fn from_index(index: u8) -> Square {
        debug_assert!(index < 64);
        Square(index)
    }

    pub(crate) fn from_name([file, rank]: [u8; 2]) -> Option<Square> {
        Square::new(file.to_ascii_lowercase().wrapping_sub(b'a'), rank.wrapping_sub(b'1'))
    }

    /// The file's letter and the rank's digit.
    pub(crate) const fn name(self) -> [u8; 2] {
        [b'a' + self.file(), b'1' + self.rank()]
    }
}

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Square, ParseSquareError> {
        text.as_bytes().try_into().ok().and_then(Square::from_name).ok_or(ParseSquareError)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [file, rank] = self.name().map(char::from);
        write!(f, "{file}{rank}")
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The text is not the name of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseSquareError;

impl fmt::Display for ParseSquareError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected a square from a1 to h8")
    }
}

impl core::error::Error for ParseSquareError {}
