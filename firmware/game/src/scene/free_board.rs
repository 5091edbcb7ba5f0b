//! Holds the free board, an editor in which pieces move without rules.

use chess::{Board, FenError, Piece, Position, Side, Square};

pub(crate) struct FreeBoard {
    pub board: Board,
    pub side_to_move: Side,
    /// The position that play would start from, or the reason that it is illegal.
    pub position: Result<Position, FenError>,
}

impl FreeBoard {
    pub fn new(board: Board, side_to_move: Side) -> Self {
        Self { board, side_to_move, position: Position::set_up(board, side_to_move) }
    }

    pub fn pass_turn(&mut self) {
        *self = Self::new(self.board, !self.side_to_move);
    }

    /// Moves a piece. `from` is `None` for a spare, and `to` is `None` to take the piece off.
    pub fn move_piece(&mut self, piece: Piece, from: Option<Square>, to: Option<Square>) {
        if let Some(from) = from {
            self.board.set(from, None);
        }
        if let Some(to) = to {
            self.board.set(to, Some(piece));
        }
        *self = Self::new(self.board, self.side_to_move);
    }
}
