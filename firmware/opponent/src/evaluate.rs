//! How good a position is, without looking ahead.
//!
//! Each term has a weight for the middle game and one for the ending, blended by how many pieces
//! are left.

mod pawns;
mod pieces;
pub(crate) mod terms;
mod weights;

use chess::{Board, Kind, Position, Side, Square};

use self::pieces::Reach;
use self::terms::{ROWS, Tally, Term};
use self::weights::WEIGHTS;
use crate::exchange::worth;
use crate::level::Effort;
use crate::score::Score;

/// The phase of the first position. It falls to 0 as pieces are taken.
pub const FULL_PHASE: Score = 24;

pub(crate) fn evaluate(position: &Position, effort: &Effort) -> Score {
    let (board, us) = (position.board(), position.side_to_move());
    let [ours, theirs] = [us, !us].map(|side| Army::of(board, side));
    let lead = if theirs.is_bare && ours.phase > 0 {
        hunt(position, us, &ours)
    } else if ours.is_bare && theirs.phase > 0 {
        -hunt(position, !us, &theirs)
    } else {
        let (mut sums, phase) = ([Sum::default(); 2], (ours.phase + theirs.phase).min(FULL_PHASE));
        count(position, &mut sums);
        let [middle, end] = Sum(sums[0].0 - sums[1].0).scores();
        ((middle + blur(position, effort)) * phase + end * (FULL_PHASE - phase)) / FULL_PHASE
    };
    let (ahead, behind) = if lead > 0 { (ours, theirs) } else { (theirs, ours) };
    let lead = if ahead.can_beat(&behind) { lead } else { lead / 8 };
    // A lead fades as the fifty-move rule draws near, so that pushing a pawn looks like progress.
    lead * (256 - Score::from(position.halfmove_clock().min(100))) / 256
}

/// Counts every term, for the side to move and then for the other.
pub fn count(position: &Position, tallies: &mut [impl Tally; 2]) {
    let sides = [position.side_to_move(), !position.side_to_move()];
    let reaches = [0, 1].map(|at| Reach::count(position, sides[at], &mut tallies[at]));
    for (at, tally) in tallies.iter_mut().enumerate() {
        pawns::count(position, sides[at], tally);
        reaches[at].count_against(&reaches[1 - at], position, tally);
    }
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

/// A score for the middle game, plus 65536 times one for the ending, so that one addition does both.
#[derive(Clone, Copy, Default)]
struct Sum(i32);

static PAIRED_WEIGHTS: [i32; ROWS] = {
    let mut paired = [0; ROWS];
    let mut row = 0;
    while row < ROWS {
        paired[row] = WEIGHTS[row][0] as i32 + ((WEIGHTS[row][1] as i32) << 16);
        row += 1;
    }
    paired
};

impl Sum {
    /// For the middle game, and for the ending.
    fn scores(self) -> [Score; 2] {
        let middle = Score::from(self.0 as i16);
        [middle, (self.0 - middle) >> 16]
    }
}

impl Tally for Sum {
    fn add(&mut self, row: usize, times: i32) {
        self.0 += PAIRED_WEIGHTS[row] * times;
    }
}

struct Army {
    /// The worth of its knights, bishops, rooks and queens.
    pieces: Score,
    phase: Score,
    has_pawns: bool,
    has_only_knights: bool,
    is_bare: bool,
}

impl Army {
    fn of(board: &Board, side: Side) -> Self {
        let (mut pieces, mut phase) = (0, 0);
        for (kind, weight) in
            [(Kind::Knight, 1), (Kind::Bishop, 1), (Kind::Rook, 2), (Kind::Queen, 4)]
        {
            let number = board.pieces(side, kind).len() as Score;
            (pieces, phase) = (pieces + number * worth(kind), phase + number * weight);
        }
        let has_pawns = !board.pieces(side, Kind::Pawn).is_empty();
        let others = board.side(side) & !board.kind(Kind::King) & !board.kind(Kind::Knight);
        Self {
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
    tally.add_if(kind != Kind::King, Term::Material.row(kind.index()));
    tally.add(Term::Placement.row(32 * kind.index() + usize::from(4 * rank + file)), 1);
}
