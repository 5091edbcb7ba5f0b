//! A list that can hold the moves of any position.

use core::ops::{Deref, DerefMut};

use crate::Move;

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
