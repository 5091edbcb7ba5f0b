//! Defines a move, its coordinate notation, and a list of moves that needs no heap.

use core::fmt::{self, Write};
use core::ops::{Deref, DerefMut};
use core::str::FromStr;

use crate::piece::Kind;
use crate::square::Square;

/// A move, legal or not. It is read and written in coordinate form: `e2e4`, `e7e8n`.
///
/// Castling is the king's move of two squares, such as `e1g1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Where the piece stands.
    pub from: Square,
    /// Where it lands.
    pub to: Square,
    /// What a pawn becomes on the last rank. `None` for every other move.
    pub promotion: Option<Kind>,
}

// A search keeps a list of these on the stack for each ply.
const _: () = assert!(size_of::<Move>() <= 3);

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Move, ParseMoveError> {
        parse(text.as_bytes()).ok_or(ParseMoveError)
    }
}

fn parse(text: &[u8]) -> Option<Move> {
    let (&from, rest) = text.split_first_chunk()?;
    let (&to, rest) = rest.split_first_chunk()?;
    let promotion = match *rest {
        [] => None,
        [letter] => Some(Kind::from_promotion_letter(letter)?),
        _ => return None,
    };
    Some(Move { from: Square::from_name(from)?, to: Square::from_name(to)?, promotion })
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)?;
        match self.promotion {
            Some(kind) => f.write_char(kind.letter().to_ascii_lowercase().into()),
            None => Ok(()),
        }
    }
}

/// The text is not a move in coordinate form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseMoveError;

impl fmt::Display for ParseMoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected two squares, then q, r, b or n to promote, such as e2e4 or e7e8n")
    }
}

impl core::error::Error for ParseMoveError {}

/// An upper bound on a position's moves: nine queens, two rooks, two bishops, two knights and a
/// king, each on an empty board. A pawn has fewer moves than a queen, and the FEN reader refuses
/// any larger army.
const CAPACITY: usize = 9 * 27 + 2 * 14 + 2 * 13 + 2 * 8 + 8;

/// The legal moves of a position, as a slice. It takes just under 1 KiB.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveList(heapless::Vec<Move, CAPACITY>);

impl MoveList {
    pub(crate) const fn new() -> MoveList {
        MoveList(heapless::Vec::new())
    }

    pub(crate) fn push(&mut self, mv: Move) {
        let pushed = self.0.push(mv);
        debug_assert!(pushed.is_ok(), "no army has more moves than the capacity");
    }
}

impl Deref for MoveList {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl DerefMut for MoveList {
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.0
    }
}
