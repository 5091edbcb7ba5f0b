//! How good a position is, without looking ahead.
//!
//! Each term has a weight for the middle game and one for the ending, blended by how many pieces
//! are left.

mod pawn_cache;
mod pawns;
mod pieces;
mod sum;
pub(crate) mod terms;
mod weights;

use chess::{Board, Kind, Position, Side, Square, SquareSet};

use self::pawn_cache::PawnCache;
use self::pieces::Reach;
use self::sum::Sum;
use self::terms::{Tally, Term};
use crate::exchange::worth;
use crate::level::Effort;
use crate::score::Score;

/// The phase of the first position. It falls to 0 as pieces are taken.
pub const FULL_PHASE: Score = 24;

const RECENT: usize = 512;
const WITH_WORTH: [Kind; 5] = [Kind::Pawn, Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen];

/// Gives scores, and remembers what it has counted for them.
pub(crate) struct Evaluator {
    pawns: PawnCache,
    /// The high half of a position's key, and its sum. A search comes back to many positions, as it
    /// goes deeper or looks again at a move.
    recent: [(u32, Sum); RECENT],
}

impl Evaluator {
    pub const fn new() -> Self {
        Self { pawns: PawnCache::new(), recent: [(0, Sum(0)); RECENT] }
    }

    /// Of every term, for the side to move.
    fn sum(&mut self, position: &Position, armies: [&Army; 2]) -> Sum {
        let check = (position.key() >> 32) as u32;
        let (known, sum) = &mut self.recent[position.key() as usize % RECENT];
        if *known != check {
            let us = position.side_to_move();
            let structure = self.pawns.get(position.board());
            let mut sums = armies.map(|army| army.material);
            sums[0].0 += structure.sums[us.index()].0;
            sums[1].0 += structure.sums[(!us).index()].0;
            count_activity(position, structure.passed, &mut sums);
            *known = check;
            *sum = Sum(sums[0].0 - sums[1].0);
        }
        *sum
    }
}

pub(crate) fn evaluate(position: &Position, effort: &Effort, evaluator: &mut Evaluator) -> Score {
    let (board, us) = (position.board(), position.side_to_move());
    let ours = Army::of(board, us);
    let theirs = Army::of(board, !us);
    let lead = if theirs.is_bare && ours.phase > 0 {
        hunt(position, us, &ours)
    } else if ours.is_bare && theirs.phase > 0 {
        -hunt(position, !us, &theirs)
    } else {
        let phase = (ours.phase + theirs.phase).min(FULL_PHASE);
        let [middle, end] = evaluator.sum(position, [&ours, &theirs]).scores();
        ((middle + blur(position, effort)) * phase + end * (FULL_PHASE - phase)) / FULL_PHASE
    };
    let (ahead, behind) = if lead > 0 { (ours, theirs) } else { (theirs, ours) };
    let lead = if ahead.can_beat(&behind) { lead } else { lead / 8 };
    // A lead fades as the fifty-move rule draws near, so that pushing a pawn looks like progress.
    lead * (256 - Score::from(position.halfmove_clock().min(100))) / 256
}

/// Counts every term, for the side to move and then for the other.
pub fn count(position: &Position, tallies: &mut [impl Tally; 2]) {
    let us = position.side_to_move();
    let mut passed = SquareSet::EMPTY;
    for (side, tally) in [us, !us].into_iter().zip(&mut *tallies) {
        for kind in WITH_WORTH {
            tally.add(
                Term::Material.row(kind.index()),
                position.board().pieces(side, kind).len() as i32,
            );
        }
        passed = passed | pawns::count_structure(position.board(), side, tally);
    }
    count_activity(position, passed, tallies);
}

/// Counts all but material and the pawns' structure.
fn count_activity(position: &Position, passed: SquareSet, tallies: &mut [impl Tally; 2]) {
    let us = position.side_to_move();
    let [white, black] =
        tallies.get_disjoint_mut([us.index(), (!us).index()]).expect("the sides differ");
    let of_white = Reach::count(position, Side::White, white);
    let of_black = Reach::count(position, Side::Black, black);
    pawns::count(position, Side::White, passed, white);
    pawns::count(position, Side::Black, passed, black);
    of_white.count_against(&of_black, position, white);
    of_black.count_against(&of_white, position, black);
    tallies[0].add(Term::Tempo.row(0), 1);
}

/// How much of the middle game is left, unless the weights do not decide this position's score.
pub fn phase(position: &Position) -> Option<Score> {
    let armies = Side::ALL.map(|side| Army::of(position.board(), side));
    armies
        .iter()
        .all(|army| army.has_pawns)
        .then(|| (armies[0].phase + armies[1].phase).min(FULL_PHASE))
}

struct Army {
    material: Sum,
    /// The worth of its knights, bishops, rooks and queens.
    pieces: Score,
    phase: Score,
    has_pawns: bool,
    has_only_knights: bool,
    is_bare: bool,
}

impl Army {
    fn of(board: &Board, side: Side) -> Self {
        let [pawns, knights, bishops, rooks, queens] =
            WITH_WORTH.map(|kind| board.pieces(side, kind).len() as Score);
        let mut material = Sum::default();
        for (case, number) in [pawns, knights, bishops, rooks, queens].into_iter().enumerate() {
            material.add(Term::Material.row(case), number);
        }
        let minors = knights + bishops;
        let pieces =
            minors * worth(Kind::Knight) + rooks * worth(Kind::Rook) + queens * worth(Kind::Queen);
        let phase = minors + 2 * rooks + 4 * queens;
        let has_pawns = pawns > 0;
        let others = board.side(side) & !board.kind(Kind::King) & !board.kind(Kind::Knight);
        Self {
            material,
            pieces,
            phase,
            has_pawns,
            has_only_knights: others.is_empty(),
            is_bare: phase == 0 && !has_pawns,
        }
    }

    /// Without pawns, one knight or bishop more does not win, and nor do two knights.
    fn can_beat(&self, other: &Self) -> bool {
        let is_two_knights = self.has_only_knights && self.phase == 2;
        self.has_pawns || (self.pieces - other.pieces > worth(Kind::Bishop) && !is_two_knights)
    }
}

/// Against a bare king, what matters is its nearness to a corner and to the other king.
fn hunt(position: &Position, hunter: Side, army: &Army) -> Score {
    let (king, prey) = (position.king(hunter), position.king(!hunter));
    let pawns = position.board().pieces(hunter, Kind::Pawn).into_iter();
    let pawns: Score = pawns.map(|pawn| 150 + 30 * Score::from(hunter.rank(pawn.rank()))).sum();
    let steps = Score::from(king.file().abs_diff(prey.file()) + king.rank().abs_diff(prey.rank()));
    let off_center = |line: u8| Score::from(line.abs_diff(3).min(line.abs_diff(4)));
    let cornered = off_center(prey.file()) + off_center(prey.rank());
    // More than the weights would give, so that taking the last pawn is never a loss.
    army.pieces * 3 / 2 + pawns + 300 + 20 * cornered - 10 * steps
}

/// An error that is fixed for each position and seed, so that it is the same at every visit.
fn blur(position: &Position, effort: &Effort) -> Score {
    let mixed =
        (position.key() as u32 ^ effort.seed.wrapping_mul(0x85EB_CA6B)).wrapping_mul(0x9E37_79B9);
    let blur = Score::from(effort.blur);
    (mixed >> 16) as Score % (2 * blur + 1) - blur
}

fn count_piece(kind: Kind, side: Side, square: Square, tally: &mut impl Tally) {
    let (rank, file) = (side.rank(square.rank()), square.file().min(7 - square.file()));
    tally.add(Term::Placement.row(32 * kind.index() + usize::from(4 * rank + file)), 1);
}
