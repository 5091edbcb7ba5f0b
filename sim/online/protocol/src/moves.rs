//! Describes moves fully enough that a client which knows no rules can offer and show them.

use chess::{Move, Position, Square};
use serde::{Deserialize, Serialize};

use crate::json_repr;
use crate::text::Text;

/// A legal move, with all that it changes on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LegalMove {
    /// The move.
    #[serde(with = "json_repr")]
    pub uci: Move,
    /// The square of the piece that it takes, which in en passant is not its destination.
    #[serde(default, with = "json_repr", skip_serializing_if = "Option::is_none")]
    pub captures: Option<Square>,
    /// The rook's move, if this one castles.
    #[serde(default, with = "json_repr", skip_serializing_if = "Option::is_none")]
    pub rook: Option<Move>,
}

/// A move that has been played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayedMove {
    /// What it changed on the board.
    #[serde(flatten)]
    pub mv: LegalMove,
    /// The move in standard algebraic notation.
    pub san: Text,
    /// The square of the king that it put in check.
    #[serde(default, with = "json_repr", skip_serializing_if = "Option::is_none")]
    pub check: Option<Square>,
}

impl LegalMove {
    /// Describes every legal move of a position.
    pub(crate) fn all(position: &Position) -> Vec<Self> {
        position.legal_moves().iter().map(|&mv| Self::new(position, mv)).collect()
    }

    fn new(position: &Position, mv: Move) -> Self {
        let captures = position.victim(mv).map(|(square, _)| square);
        let rook = position.piece_at(mv.from).and_then(|piece| mv.rook_move(piece.kind));
        Self { uci: mv, captures, rook }
    }
}

impl PlayedMove {
    /// Describes a move from this position. Returns `None` if it is illegal.
    pub(crate) fn new(position: &Position, mv: Move) -> Option<Self> {
        let after = position.after(mv)?;
        Some(Self {
            mv: LegalMove::new(position, mv),
            san: Text::new(position.san(mv)?.as_str()),
            check: after.in_check().then(|| after.king(after.side_to_move())),
        })
    }

    /// Describes each move of a game from the standard position, up to any that is illegal.
    pub(crate) fn all(moves: &[Move]) -> Vec<Self> {
        let mut position = Position::start();
        let mut described = Vec::with_capacity(moves.len());
        for &mv in moves {
            let Some(played) = Self::new(&position, mv) else { break };
            described.push(played);
            position = position.after_legal(mv);
        }
        described
    }
}
