//! Scores are hundredths of a pawn, for the side to move.

pub(crate) type Score = i32;

pub(crate) const DRAW: Score = 0;
/// Less one for each ply that the mate takes.
pub(crate) const MATE: Score = 30_000;
pub(crate) const INFINITE: Score = MATE + 1;

pub(crate) fn is_mate(score: Score) -> bool {
    score.abs() > MATE - 256
}

/// In how many moves a score says that the side to move mates or, if negative, is mated.
pub fn mate_in(score: i32) -> Option<i32> {
    is_mate(score).then(|| (MATE - score.abs() + 1) / 2 * score.signum())
}
