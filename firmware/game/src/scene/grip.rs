//! A piece in the hand, with where it came from and where it may go.

use chess::{Piece, Square, SquareSet};

/// A piece that has been picked up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Grip {
    pub piece: Piece,
    /// The square that the piece came from, or `None` for one of the free board's spares.
    pub from: Option<Square>,
    pub targets: SquareSet,
}
