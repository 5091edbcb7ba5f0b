//! Scores a position without looking ahead: the static evaluation.
//!
//! The evaluation is tapered: each term has one weight for the middle game and one for the ending,
//! and the two totals are blended by how many pieces are left.

mod packed_score;
mod pawns;
mod pieces;
pub(crate) mod terms;
mod weights;

use chess::{Board, Kind, Position, Side, SquareSet};

use self::packed_score::PackedScore;
use self::pawns::PawnCache;
use self::pieces::AttackMap;
use self::terms::{Tally, Term};
use crate::exchange::piece_value;
use crate::level::SearchOptions;
use crate::score::Score;

/// The game phase of the starting position. The phase falls to 0 as pieces are taken.
pub const FULL_PHASE: Score = 24;

const RECENT_ENTRIES: usize = 512;
const KINDS_BUT_KING: [Kind; 5] = [Kind::Pawn, Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen];

/// The caches that [`evaluate`] keeps between calls.
pub(crate) struct Evaluator {
    pawns: PawnCache,
    /// Recent totals, each with the high half of its position's key. A search returns to many
    /// positions as it deepens or searches a move again.
    recent: [(u32, PackedScore); RECENT_ENTRIES],
}

impl Evaluator {
    pub const fn new() -> Self {
        Self { pawns: PawnCache::new(), recent: [(0, PackedScore(0)); RECENT_ENTRIES] }
    }

    /// Returns the weighted total of every term for the side to move, from the cache if possible.
    fn sum(&mut self, position: &Position, materials: [&SideMaterial; 2]) -> PackedScore {
        let check = (position.key() >> 32) as u32;
        let (known, sum) = &mut self.recent[position.key() as usize % RECENT_ENTRIES];
        if *known != check {
            let us = position.side_to_move();
            let structure = self.pawns.get(position.board());
            let mut sums = materials.map(|material| material.score);
            sums[0].0 += structure.sums[us.index()].0;
            sums[1].0 += structure.sums[(!us).index()].0;
            count_activity(position, structure.passed, &mut sums);
            *known = check;
            *sum = PackedScore(sums[0].0 - sums[1].0);
        }
        *sum
    }
}

/// Returns the score of `position` in centipawns, for the side to move.
pub(crate) fn evaluate(
    position: &Position,
    options: &SearchOptions,
    evaluator: &mut Evaluator,
) -> Score {
    let (board, us) = (position.board(), position.side_to_move());
    let ours = SideMaterial::of(board, us);
    let theirs = SideMaterial::of(board, !us);
    let lead = if theirs.is_bare && ours.phase > 0 {
        mop_up_score(position, us, &ours)
    } else if ours.is_bare && theirs.phase > 0 {
        -mop_up_score(position, !us, &theirs)
    } else {
        let phase = (ours.phase + theirs.phase).min(FULL_PHASE);
        let [middle, end] = evaluator.sum(position, [&ours, &theirs]).scores();
        ((middle + noise(position, options)) * phase + end * (FULL_PHASE - phase)) / FULL_PHASE
    };
    let (ahead, behind) = if lead > 0 { (ours, theirs) } else { (theirs, ours) };
    let lead = if ahead.can_beat(&behind) { lead } else { lead / 8 };
    // A lead fades as the fifty-move rule draws near, so that pushing a pawn looks like progress.
    lead * (256 - Score::from(position.halfmove_clock().min(100))) / 256
}

/// Counts every term into `tallies`: first the side to move's, then the other side's.
pub fn count(position: &Position, tallies: &mut [impl Tally; 2]) {
    let us = position.side_to_move();
    let mut passed = SquareSet::EMPTY;
    for (side, tally) in [us, !us].into_iter().zip(&mut *tallies) {
        for kind in KINDS_BUT_KING {
            tally.add(
                Term::Material.row(kind.index()),
                position.board().pieces(side, kind).len() as i32,
            );
        }
        passed = passed | pawns::count_structure(position.board(), side, tally);
    }
    count_activity(position, passed, tallies);
}

/// Counts every term except material and pawn structure.
fn count_activity(position: &Position, passed: SquareSet, tallies: &mut [impl Tally; 2]) {
    let us = position.side_to_move();
    let [white, black] =
        tallies.get_disjoint_mut([us.index(), (!us).index()]).expect("the sides differ");
    let of_white = AttackMap::count(position, Side::White, white);
    let of_black = AttackMap::count(position, Side::Black, black);
    pawns::count(position, Side::White, passed, white);
    pawns::count(position, Side::Black, passed, black);
    of_white.count_against(&of_black, position, white);
    of_black.count_against(&of_white, position, black);
    tallies[0].add(Term::Tempo.row(0), 1);
}

/// Returns the game phase, or `None` if a side has no pawns. Special rules may then override the
/// weights, so the fitter skips the position.
pub fn phase(position: &Position) -> Option<Score> {
    let materials = Side::ALL.map(|side| SideMaterial::of(position.board(), side));
    materials
        .iter()
        .all(|material| material.has_pawns)
        .then(|| (materials[0].phase + materials[1].phase).min(FULL_PHASE))
}

/// A summary of one side's material.
struct SideMaterial {
    /// The total of the material weights.
    score: PackedScore,
    /// The total value of the knights, bishops, rooks and queens.
    pieces: Score,
    phase: Score,
    has_pawns: bool,
    /// True if the only pieces, apart from the king and pawns, are two knights.
    is_two_knights: bool,
    is_bare: bool,
}

impl SideMaterial {
    fn of(board: &Board, side: Side) -> Self {
        let [pawns, knights, bishops, rooks, queens] =
            KINDS_BUT_KING.map(|kind| board.pieces(side, kind).len() as Score);
        let mut score = PackedScore::default();
        for (case, number) in [pawns, knights, bishops, rooks, queens].into_iter().enumerate() {
            score.add(Term::Material.row(case), number);
        }
        let minors = knights + bishops;
        let pieces = minors * piece_value(Kind::Knight)
            + rooks * piece_value(Kind::Rook)
            + queens * piece_value(Kind::Queen);
        let phase = minors + 2 * rooks + 4 * queens;
        let has_pawns = pawns > 0;
        Self {
            score,
            pieces,
            phase,
            has_pawns,
            is_two_knights: knights == 2 && phase == 2,
            is_bare: phase == 0 && !has_pawns,
        }
    }

    /// Returns whether this material can win. Without pawns, one extra minor piece cannot, and nor
    /// can two knights.
    fn can_beat(&self, other: &Self) -> bool {
        self.has_pawns
            || (self.pieces - other.pieces > piece_value(Kind::Bishop) && !self.is_two_knights)
    }
}

/// Scores an ending against a bare king. The score rises as that king nears a corner and as the
/// other king closes in.
fn mop_up_score(position: &Position, winner: Side, material: &SideMaterial) -> Score {
    let (king, bare_king) = (position.king(winner), position.king(!winner));
    let pawns = position.board().pieces(winner, Kind::Pawn).into_iter();
    let pawns: Score = pawns.map(|pawn| 150 + 30 * Score::from(winner.rank(pawn.rank()))).sum();
    let steps = Score::from(
        king.file().abs_diff(bare_king.file()) + king.rank().abs_diff(bare_king.rank()),
    );
    let off_center = |line: u8| Score::from(line.abs_diff(3).min(line.abs_diff(4)));
    let cornered = off_center(bare_king.file()) + off_center(bare_king.rank());
    // This exceeds what the weights would give, so taking the last pawn never lowers the score.
    material.pieces * 3 / 2 + pawns + 300 + 20 * cornered - 10 * steps
}

/// Returns the deliberate error that weakens the lower levels. It is a hash of the position and the
/// seed, so every visit to a position gets the same error.
fn noise(position: &Position, options: &SearchOptions) -> Score {
    let mixed =
        (position.key() as u32 ^ options.seed.wrapping_mul(0x85EB_CA6B)).wrapping_mul(0x9E37_79B9);
    let noise = Score::from(options.noise);
    (mixed >> 16) as Score % (2 * noise + 1) - noise
}
