//! Sides and pieces.

use core::ops::Not;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Moves first, from ranks 1 and 2.
    White,
    /// Moves second, from ranks 7 and 8.
    Black,
}

impl Side {
    /// Both sides, in the order of [`Side::index`].
    pub const ALL: [Side; 2] = [Side::White, Side::Black];

    /// Returns this side's index in [`Side::ALL`].
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Returns the side's name, capitalised.
    pub const fn name(self) -> &'static str {
        match self {
            Side::White => "White",
            Side::Black => "Black",
        }
    }

    /// Converts between a rank of the board and a rank counted from this side's back rank. The
    /// conversion is the same in both directions.
    pub const fn rank(self, steps: u8) -> u8 {
        match self {
            Side::White => steps,
            Side::Black => 7 - steps,
        }
    }
}

impl Not for Side {
    type Output = Side;

    fn not(self) -> Side {
        match self {
            Side::White => Side::Black,
            Side::Black => Side::White,
        }
    }
}

/// What a piece is, whoever owns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A pawn.
    Pawn,
    /// A knight.
    Knight,
    /// A bishop.
    Bishop,
    /// A rook.
    Rook,
    /// A queen.
    Queen,
    /// A king.
    King,
}

impl Kind {
    /// Every kind, in the order of [`Kind::index`].
    pub const ALL: [Kind; 6] =
        [Kind::Pawn, Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen, Kind::King];

    /// What a pawn may become.
    pub const PROMOTIONS: [Kind; 4] = [Kind::Queen, Kind::Rook, Kind::Bishop, Kind::Knight];

    /// The place of this kind in [`Kind::ALL`].
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The capital letter of this kind in FEN and SAN.
    pub const fn letter(self) -> u8 {
        b"PNBRQK"[self.index()]
    }

    pub(crate) fn from_letter(capital: u8) -> Option<Kind> {
        Kind::ALL.into_iter().find(|kind| kind.letter() == capital)
    }

    /// Reads what a pawn may become, in either letter case.
    pub(crate) fn from_promotion_letter(letter: u8) -> Option<Kind> {
        Kind::PROMOTIONS.into_iter().find(|kind| kind.letter() == letter.to_ascii_uppercase())
    }
}

/// A piece and its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Who owns it.
    pub side: Side,
    /// What it is.
    pub kind: Kind,
}

impl Piece {
    /// Returns the piece's letter in FEN, which is a capital for White.
    pub fn letter(self) -> char {
        let capital = char::from(self.kind.letter());
        if self.side == Side::White { capital } else { capital.to_ascii_lowercase() }
    }
}
