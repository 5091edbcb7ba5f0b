//! Holds the free board, an editor in which pieces move without rules.

use chess::{Board, FenError, Position, Side, Square};

use super::grip::Grip;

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

    /// Takes a piece to a square, or off the board.
    pub fn carry(&mut self, grip: Grip, to: Option<Square>) {
        for (square, piece) in [(grip.from, None), (to, Some(grip.piece))] {
            square.into_iter().for_each(|square| self.board.set(square, piece));
        }
        *self = Self::new(self.board, self.side_to_move);
    }
}
