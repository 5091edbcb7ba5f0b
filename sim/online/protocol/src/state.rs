//! Defines the state that a room announces to everyone in it.

use chess::{Move, Outcome, Position, Side};
use serde::{Deserialize, Serialize};

use crate::json_repr;
use crate::moves::{LegalMove, PlayedMove};
use crate::text::Name;

/// The fields of a `state` message. Each but `played` is complete, and needs no earlier state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// The position now.
    #[serde(rename = "fen", with = "json_repr")]
    pub position: Position,
    /// The moves played from the standard position.
    #[serde(with = "json_repr")]
    pub moves: Vec<Move>,
    /// Describes the last of `moves`. The first state on a connection describes all of them, and
    /// each later one only the very last, so that a move costs little however long the game is.
    #[serde(default)]
    pub played: Vec<PlayedMove>,
    /// The moves that the side to move may play. It is empty unless the game goes on.
    #[serde(default)]
    pub legal: Vec<LegalMove>,
    /// Whether the game has begun, and how it ended.
    pub status: Status,
    /// `None` for a draw, or a game that has not ended.
    #[serde(with = "json_repr")]
    pub winner: Option<Side>,
    /// What White and Black have left, if there are clocks. The mover's runs while `playing`.
    pub clock_ms: Option<[u32; 2]>,
    /// What each clock started with.
    pub seconds: Option<u32>,
    /// The seconds that each move gains, if there are clocks.
    pub increment: Option<u32>,
    /// White, and then Black once someone has joined.
    pub players: Vec<Player>,
    /// Counts the room's games from 1, so that a rematch can be told from the game before it.
    pub game: u32,
    /// The side whose offer of a draw stands.
    #[serde(with = "json_repr")]
    pub draw_offer: Option<Side>,
    /// The side whose offer of a rematch stands.
    #[serde(with = "json_repr")]
    pub rematch_offer: Option<Side>,
}

/// Someone with a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// The player's side in this game.
    #[serde(with = "json_repr")]
    pub side: Side,
    /// The name that the player gave.
    pub name: Name,
    /// Whether they are there now.
    pub connected: bool,
}

/// Whether a game has begun, and how it ended. Each ending is one of [`Outcome`]'s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// The room waits for a second player, or for the host to start.
    Waiting,
    /// The game goes on.
    Playing,
    /// See [`Outcome::Checkmate`].
    Checkmate,
    /// See [`Outcome::Resigned`].
    Resigned,
    /// See [`Outcome::Timeout`].
    Timeout,
    /// See [`Outcome::Stalemate`].
    Stalemate,
    /// See [`Outcome::FiftyMoves`].
    FiftyMoves,
    /// See [`Outcome::Repetition`].
    Repetition,
    /// See [`Outcome::InsufficientMaterial`].
    InsufficientMaterial,
    /// See [`Outcome::Agreed`].
    Agreed,
    /// See [`Outcome::Abandoned`].
    Abandoned,
}

impl State {
    /// Who has that seat, if anyone does.
    pub fn player(&self, side: Side) -> Option<&Player> {
        self.players.iter().find(|player| player.side == side)
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.status.outcome(self.winner)
    }
}

impl Status {
    /// Returns the status of a game that has begun and has this outcome.
    pub fn of(outcome: Option<Outcome>) -> Self {
        match outcome {
            None => Self::Playing,
            Some(Outcome::Checkmate { .. }) => Self::Checkmate,
            Some(Outcome::Resigned { .. }) => Self::Resigned,
            Some(Outcome::Timeout { .. }) => Self::Timeout,
            Some(Outcome::Stalemate) => Self::Stalemate,
            Some(Outcome::FiftyMoves) => Self::FiftyMoves,
            Some(Outcome::Repetition) => Self::Repetition,
            Some(Outcome::InsufficientMaterial) => Self::InsufficientMaterial,
            Some(Outcome::Agreed) => Self::Agreed,
            Some(Outcome::Abandoned { .. }) => Self::Abandoned,
        }
    }

    /// The reverse of [`Status::of`].
    pub(crate) fn outcome(self, winner: Option<Side>) -> Option<Outcome> {
        Some(match self {
            Self::Waiting | Self::Playing => return None,
            Self::Checkmate => Outcome::Checkmate { winner: winner? },
            Self::Resigned => Outcome::Resigned { winner: winner? },
            Self::Timeout => Outcome::Timeout { winner },
            Self::Stalemate => Outcome::Stalemate,
            Self::FiftyMoves => Outcome::FiftyMoves,
            Self::Repetition => Outcome::Repetition,
            Self::InsufficientMaterial => Outcome::InsufficientMaterial,
            Self::Agreed => Outcome::Agreed,
            Self::Abandoned => Outcome::Abandoned { winner },
        })
    }
}
