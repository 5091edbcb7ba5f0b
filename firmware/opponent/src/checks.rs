//! Rules out that a move gives check, without making it.

use chess::{Kind, Move, Piece, Position, SquareSet, attacks};

/// The squares that matter to a check on the waiting side's king.
pub(crate) struct CheckingSquares {
    /// What a queen would see from the king's square. A piece checks from one of these, or uncovers
    /// a check by leaving one.
    in_sight: SquareSet,
    knight_jumps: SquareSet,
}

impl CheckingSquares {
    pub fn of(position: &Position) -> Self {
        let side = !position.side_to_move();
        let reach = |kind: Kind| {
            attacks::of(Piece { side, kind }, position.king(side), position.occupied())
        };
        Self { in_sight: reach(Kind::Queen), knight_jumps: reach(Kind::Knight) }
    }

    /// Returns `false` only if the move cannot give check.
    pub fn may_give_check(&self, position: &Position, mv: Move) -> bool {
        let is = |kind: Kind| position.board().kind(kind).contains(mv.from);
        let files = mv.from.file().abs_diff(mv.to.file());
        // Castling and en passant change more than the move's two squares.
        let may_change_more = (is(Kind::King) && files == 2) || (is(Kind::Pawn) && files == 1);
        let may_be_a_knight = is(Kind::Knight) || mv.promotion.is_some();
        may_change_more
            || self.in_sight.contains(mv.from)
            || self.in_sight.contains(mv.to)
            || (may_be_a_knight && self.knight_jumps.contains(mv.to))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_check_is_ruled_out_and_most_other_moves_are() {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut moves, mut ruled_out) = (0, 0);
        for fen in [
            "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq",
            "5k2/8/8/8/8/8/8/4K2R w K",
            "8/8/8/1k1pP2R/8/8/8/4K3 w - d6",
            "8/P7/1k6/8/8/8/8/4K3 w",
        ] {
            for _ in 0..20 {
                let mut position: Position = fen.parse().unwrap();
                for _ in 0..40 {
                    let (legal, squares) = (position.legal_moves(), CheckingSquares::of(&position));
                    for &mv in legal.iter().filter(|mv| !squares.may_give_check(&position, **mv)) {
                        assert!(!position.after_legal(mv).in_check(), "{mv} in {position}");
                        ruled_out += 1;
                    }
                    moves += legal.len();
                    let Some(&mv) = rng.choice(&*legal) else { break };
                    position = position.after_legal(mv);
                }
            }
        }
        assert!(2 * ruled_out > moves, "{ruled_out} of {moves}");
    }
}
