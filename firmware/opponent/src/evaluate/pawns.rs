//! Counts the terms for pawn structure, passed pawns and the king's pawn shield.

use chess::attacks::span;
use chess::{Board, Kind, Position, Side, Square, SquareSet, attacks};

use super::packed_score::PackedScore;
use super::terms::{Tally, Term, count_placement};

/// Counts the terms that depend on the pawns alone, and returns the passed pawns of `side`.
pub(super) fn count_structure(board: &Board, side: Side, tally: &mut impl Tally) -> SquareSet {
    let (ours, theirs) = (board.pieces(side, Kind::Pawn), board.pieces(!side, Kind::Pawn));
    let (behind_ours, ahead_of_theirs) = (span(!side, ours), span(!side, theirs));
    let stoppable = ahead_of_theirs | ahead_of_theirs.beside() | behind_ours;
    let ahead_of_ours = span(side, ours);
    let supportable = (ahead_of_ours | ours).beside();
    let held_back = attacks::forward(!side, attacks::pawns(!side, theirs)) & !supportable;
    let isolated = ours & !(ahead_of_ours | ours | behind_ours).beside();
    tally.add(Term::Doubled.row(0), (ours & behind_ours).len() as i32);
    tally.add(Term::Isolated.row(0), isolated.len() as i32);
    tally.add(Term::Backward.row(0), (ours & held_back).len() as i32);
    for pawn in ours {
        count_placement(Kind::Pawn, side, pawn, tally);
    }
    for (term, pawns) in
        [(Term::Phalanx, ours.beside()), (Term::Defended, attacks::pawns(side, ours))]
    {
        for pawn in ours & pawns {
            tally.add(term.row(side.rank(pawn.rank()).into()), 1);
        }
    }
    ours & !stoppable
}

/// Counts the pawn terms that also depend on other pieces. `passed` may hold pawns of both sides.
pub(super) fn count(position: &Position, side: Side, passed: SquareSet, tally: &mut impl Tally) {
    let ours = position.board().pieces(side, Kind::Pawn);
    for pawn in ours & passed {
        count_passed(position, side, pawn, tally);
    }
    count_king(position.king(side), side, ours, tally);
}

fn count_passed(position: &Position, side: Side, pawn: Square, tally: &mut impl Tally) {
    let (board, rank) = (position.board(), side.rank(pawn.rank()));
    // Counts the king moves to the square of the pawn's file that is on `rank`.
    let distance = |king: Side, rank: u8| {
        let king = position.king(king);
        i32::from(king.file().abs_diff(pawn.file()).max(king.rank().abs_diff(side.rank(rank))))
    };
    let is_blocked = !(attacks::forward(side, pawn.into()) & board.occupied()).is_empty();
    tally.add(Term::Passed.row(rank.into()), 1);
    tally.add_if(is_blocked, Term::Blockaded.row(rank.into()));
    tally.add(Term::OwnKingDistance.row(rank.into()), distance(side, rank + 1));
    tally.add(Term::EnemyKingDistance.row(rank.into()), distance(!side, rank + 1));
    let is_alone =
        (board.side(!side) & !board.kind(Kind::Pawn) & !board.kind(Kind::King)).is_empty();
    let head_start = i32::from(position.side_to_move() != side);
    let is_too_far = distance(!side, 7) - head_start > i32::from(7 - rank.max(2));
    tally.add_if(is_alone && is_too_far, Term::Unstoppable.row(0));
}

fn count_king(king: Square, side: Side, pawns: SquareSet, tally: &mut impl Tally) {
    count_placement(Kind::King, side, king, tally);
    let beside = SquareSet::from(king).beside();
    let near = attacks::forward(side, beside | king.into());
    tally.add(Term::Shield.row(0), (near & pawns).len() as i32);
    tally.add(Term::Shield.row(1), (attacks::forward(side, near) & pawns).len() as i32);
    let is_open = |file: u8| file < 8 && (SquareSet::file(file) & pawns).is_empty();
    tally.add_if(is_open(king.file()), Term::OpenBesideKing.row(0));
    for file in [king.file().wrapping_sub(1), king.file() + 1] {
        tally.add_if(is_open(file), Term::OpenBesideKing.row(1));
    }
}

const ENTRY_BITS: u32 = 7;

/// Caches the score of each pawn structure, since most moves leave the pawns as they are.
pub(super) struct PawnCache([PawnStructure; 1 << ENTRY_BITS]);

#[derive(Clone, Copy)]
pub(super) struct PawnStructure {
    /// Each side's pawns, which are the cache's key. Indexed by side, as `sums` is.
    pawns: [SquareSet; 2],
    pub sums: [PackedScore; 2],
    /// The passed pawns of both sides.
    pub passed: SquareSet,
}

impl PawnCache {
    /// Fills the cache with the correct entry for a board with no pawns, so no entry is ever
    /// invalid.
    pub const fn new() -> Self {
        let none = PawnStructure {
            pawns: [SquareSet::EMPTY; 2],
            sums: [PackedScore(0); 2],
            passed: SquareSet::EMPTY,
        };
        Self([none; _])
    }

    pub fn get(&mut self, board: &Board) -> &PawnStructure {
        let pawns = Side::ALL.map(|side| board.pieces(side, Kind::Pawn));
        let entry = &mut self.0[board.kind(Kind::Pawn).hash() as usize >> (32 - ENTRY_BITS)];
        if entry.pawns != pawns {
            let mut sums = [PackedScore::default(); 2];
            let passed =
                Side::ALL.map(|side| count_structure(board, side, &mut sums[side.index()]));
            *entry = PawnStructure { pawns, sums, passed: passed[0] | passed[1] };
        }
        entry
    }
}
