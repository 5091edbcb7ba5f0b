//! Plays a game move by move, and decides when and how it ends.

use crate::chess_move::Move;
use crate::piece::{Piece, Side};
use crate::position::Position;
use crate::san::San;
use crate::square::Square;

/// Fifty moves by each side.
const HALFMOVE_LIMIT: usize = 100;

/// A game in progress or over. It takes under 1 KiB, however long it lasts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    position: Position,
    /// The keys of earlier positions that could come again: those since the last capture or pawn
    /// move. The fifty-move rule ends the game before there are too many.
    earlier_keys: heapless::Vec<u64, HALFMOVE_LIMIT>,
    outcome: Option<Outcome>,
}

/// What happened in one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    /// The move.
    pub mv: Move,
    /// The piece that moved: the pawn in a promotion, and the king in castling.
    pub piece: Piece,
    /// The piece taken, and its square, which in en passant is not the destination.
    pub victim: Option<(Square, Piece)>,
    /// Whether the move gave check, mate included.
    pub check: bool,
    /// The move's notation.
    pub san: San,
}

/// How a game ended. Draws need no claim, and where several endings apply the first listed wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The side to move is in check and has no legal move.
    Checkmate {
        /// The side that gave mate.
        winner: Side,
    },
    /// One side gave up.
    Resigned {
        /// The other side.
        winner: Side,
    },
    /// The side to move ran out of time.
    Timeout {
        /// The other side, unless its pieces could never mate, which makes this a draw.
        winner: Option<Side>,
    },
    /// The side to move has no legal move and is not in check.
    Stalemate,
    /// Each side made fifty moves with no capture and no pawn move.
    FiftyMoves,
    /// The same position stood three times, with the same turn and the same rights.
    Repetition,
    /// Bare kings, a lone knight, or only bishops that all stand on one colour.
    InsufficientMaterial,
    /// The players agreed to a draw.
    Agreed,
    /// A player left, and did not come back.
    Abandoned {
        /// The other side, unless both left together.
        winner: Option<Side>,
    },
}

impl Outcome {
    /// Returns the winner, or `None` for a draw.
    pub fn winner(self) -> Option<Side> {
        match self {
            Self::Checkmate { winner } | Self::Resigned { winner } => Some(winner),
            Self::Timeout { winner } | Self::Abandoned { winner } => winner,
            Self::Stalemate
            | Self::FiftyMoves
            | Self::Repetition
            | Self::InsufficientMaterial
            | Self::Agreed => None,
        }
    }
}

impl Game {
    /// A game that starts from `position`. If that is already finished, so is the game.
    pub fn new(position: Position) -> Game {
        let mut game = Game { position, earlier_keys: heapless::Vec::new(), outcome: None };
        game.outcome = game.find_outcome();
        game
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How the game ended. `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Plays `mv`. `None`, with nothing changed, if it is illegal or the game is over.
    pub fn play(&mut self, mv: Move) -> Option<Played> {
        if self.outcome.is_some() {
            return None;
        }
        let next = self.position.after(mv)?;
        let played = Played {
            mv,
            piece: self.position.piece_at(mv.from)?,
            victim: self.position.victim(mv),
            check: next.in_check(),
            san: self.position.san(mv)?,
        };

        if next.halfmove_clock == 0 {
            self.earlier_keys.clear();
        } else {
            let pushed = self.earlier_keys.push(self.position.key);
            debug_assert!(pushed.is_ok(), "the fifty-move rule bounds the history");
        }
        self.position = next;
        self.outcome = self.find_outcome();
        Some(played)
    }

    /// Ends the game as an arbiter has ruled. Does nothing if the game is over.
    pub fn end(&mut self, outcome: Outcome) {
        self.outcome.get_or_insert(outcome);
    }

    /// `side` resigns. Does nothing if the game is over.
    pub fn resign(&mut self, side: Side) {
        self.end(Outcome::Resigned { winner: !side });
    }

    /// The side to move runs out of time. Does nothing if the game is over.
    pub fn time_out(&mut self) {
        let other = !self.position.side_to_move;
        let winner = self.position.board.can_mate(other).then_some(other);
        self.end(Outcome::Timeout { winner });
    }

    /// The [keys](Position::key) of the earlier positions that could come again, oldest first.
    pub fn earlier_keys(&self) -> &[u64] {
        &self.earlier_keys
    }

    fn find_outcome(&self) -> Option<Outcome> {
        let position = &self.position;
        if !position.has_legal_move() {
            let mate = Outcome::Checkmate { winner: !position.side_to_move };
            Some(if position.in_check() { mate } else { Outcome::Stalemate })
        } else if usize::from(position.halfmove_clock) >= HALFMOVE_LIMIT {
            Some(Outcome::FiftyMoves)
        } else if self.earlier_keys.iter().filter(|&&key| key == position.key).count() >= 2 {
            Some(Outcome::Repetition)
        } else if position.board.has_insufficient_material() {
            Some(Outcome::InsufficientMaterial)
        } else {
            None
        }
    }
}
