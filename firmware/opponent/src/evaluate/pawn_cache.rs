//! What the pawns alone are worth. Most moves leave them as they are, so it is remembered.

use chess::{Board, Kind, Side, SquareSet};

use super::pawns::count_structure;
use super::sum::Sum;

const ENTRY_BITS: u32 = 7;

pub(super) struct PawnCache([Structure; 1 << ENTRY_BITS]);

#[derive(Clone, Copy)]
pub(super) struct Structure {
    /// This and `sums` are by side.
    pawns: [SquareSet; 2],
    pub sums: [Sum; 2],
    /// Of both sides.
    pub passed: SquareSet,
}

impl PawnCache {
    /// Each entry starts as the right answer for no pawns, so none is ever wrong.
    pub const fn new() -> Self {
        let none =
            Structure { pawns: [SquareSet::EMPTY; 2], sums: [Sum(0); 2], passed: SquareSet::EMPTY };
        Self([none; _])
    }

    pub fn get(&mut self, board: &Board) -> &Structure {
        let pawns = Side::ALL.map(|side| board.pieces(side, Kind::Pawn));
        let entry = &mut self.0[board.kind(Kind::Pawn).hash() as usize >> (32 - ENTRY_BITS)];
        if entry.pawns != pawns {
            let mut sums = [Sum::default(); 2];
            let passed =
                Side::ALL.map(|side| count_structure(board, side, &mut sums[side.index()]));
            *entry = Structure { pawns, sums, passed: passed[0] | passed[1] };
        }
        entry
    }
}
