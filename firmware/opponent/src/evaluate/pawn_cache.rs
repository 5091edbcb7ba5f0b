//! Caches the score of each pawn structure, since most moves leave the pawns as they are.

use chess::{Board, Kind, Side, SquareSet};

use super::pawns::count_structure;
use super::sum::Sum;

const ENTRY_BITS: u32 = 7;

pub(super) struct PawnCache([Structure; 1 << ENTRY_BITS]);

#[derive(Clone, Copy)]
pub(super) struct Structure {
    /// Each side's pawns, which are the cache's key. Indexed by side, as `sums` is.
    pawns: [SquareSet; 2],
    pub sums: [Sum; 2],
    /// The passed pawns of both sides.
    pub passed: SquareSet,
}

impl PawnCache {
    /// Fills the cache with the correct entry for a board with no pawns, so no entry is ever
    /// invalid.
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
