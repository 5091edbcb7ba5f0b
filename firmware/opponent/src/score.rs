//! Defines scores, which are in centipawns for the side to move, and how they encode a mate.

pub(crate) type Score = i32;

/// The longest line that a search follows, and so the farthest mate that it can score.
pub(crate) const MAX_PLIES: usize = 48;

pub(crate) const DRAW: Score = 0;
/// The score of a mate on the board. A mate that is `n` plies away scores `MATE - n`.
pub(crate) const MATE: Score = 30_000;
pub(crate) const INFINITE: Score = MATE + 1;

pub(crate) fn is_mate(score: Score) -> bool {
    score.abs() > MATE - 256
}

/// Returns the number of moves to mate if `score` is a mate score. The number is negative if the
/// side to move is the one mated.
pub fn mate_in(score: i32) -> Option<i32> {
    is_mate(score).then(|| (MATE - score.abs() + 1) / 2 * score.signum())
}
