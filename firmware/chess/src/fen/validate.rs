//! Checks that a position meets the move generator's assumptions. The position need not be
//! reachable in play.

use super::error::FenError;
use crate::board::Board;
use crate::castling::{Castle, CastlingRights};
use crate::piece::{Kind, Side};
use crate::position::Position;
use crate::square::Square;
use crate::square_set::SquareSet;

impl Position {
    /// Makes a position from pieces that were set out freely. A king and rook on their home squares
    /// may castle.
    ///
    /// # Errors
    ///
    /// Fails if the same position would be refused as a FEN.
    pub fn set_up(board: Board, side_to_move: Side) -> Result<Position, FenError> {
        let at_home = Castle::ALL.into_iter().filter(|&castle| is_at_home(&board, castle));
        let position = Position::new(
            board,
            side_to_move,
            at_home.fold(CastlingRights::NONE, CastlingRights::with),
        );
        self::position(&position).map(|()| position)
    }
}

pub(super) fn position(position: &Position) -> Result<(), FenError> {
    let board = &position.board;
    for side in Side::ALL {
        if board.pieces(side, Kind::King).len() != 1 {
            return Err(FenError::KingCount(side));
        }
        if pawns_and_promoted_pieces(board, side) > 8 {
            return Err(FenError::TooMuchMaterial(side));
        }
    }

    let back_ranks = SquareSet::rank(0) | SquareSet::rank(7);
    if let Some(square) = (board.kind(Kind::Pawn) & back_ranks).first() {
        return Err(FenError::PawnOnBackRank(square));
    }

    let waiting = !position.side_to_move;
    if !position.checkers(waiting).is_empty() {
        return Err(FenError::WaitingSideInCheck(waiting));
    }

    for castle in Castle::ALL {
        if position.castling.allows(castle) && !is_at_home(board, castle) {
            return Err(FenError::CastlingPiecesMoved(castle.fen_letter()));
        }
    }
    Ok(())
}

pub(super) fn en_passant(position: &Position, target: Square) -> Result<(), FenError> {
    let mover = !position.side_to_move;
    let [left, passed, reached] =
        [1, 2, 3].map(|steps| Square::at(target.file(), mover.rank(steps)));
    let pawn_passed = target == passed
        && position.board.pieces(mover, Kind::Pawn).contains(reached)
        && position.piece_at(passed).is_none()
        && position.piece_at(left).is_none();
    if pawn_passed { Ok(()) } else { Err(FenError::NoPawnPassed(target)) }
}

/// Counts the pawns and the pieces that must once have been pawns. The capacity of a move list
/// relies on this being at most eight.
fn pawns_and_promoted_pieces(board: &Board, side: Side) -> usize {
    [(Kind::Pawn, 0), (Kind::Knight, 2), (Kind::Bishop, 2), (Kind::Rook, 2), (Kind::Queen, 1)]
        .into_iter()
        .map(|(kind, unpromoted)| board.pieces(side, kind).len().saturating_sub(unpromoted))
        .sum()
}

fn is_at_home(board: &Board, castle: Castle) -> bool {
    board.pieces(castle.side, Kind::King).contains(castle.king_move().from)
        && board.pieces(castle.side, Kind::Rook).contains(castle.rook_move().from)
}
