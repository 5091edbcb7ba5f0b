//! Defines what a server stores of a room.

use chess::{Game, Move, Position, Side};
use serde::{Deserialize, Serialize};

use super::clock::Clock;
use crate::json_repr;
use crate::message::to_json;
use crate::room_code::RoomCode;
use crate::state::Status;
use crate::text::Name;
use crate::token::Token;

/// A room without its connections. Databases hold its JSON, so a change to that needs a new
/// version of their format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub(super) code: RoomCode,
    /// Each side's seat. The host is White in the first game.
    pub(super) seats: [Option<Seat>; 2],
    pub(super) game: u32,
    #[serde(with = "json_repr")]
    pub(super) moves: Vec<Move>,
    pub(super) status: Status,
    #[serde(with = "json_repr")]
    pub(super) winner: Option<Side>,
    pub(super) clock: Option<Clock>,
    #[serde(with = "json_repr")]
    pub(super) draw_offer: Option<Side>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Seat {
    pub name: Name,
    pub token: Token,
}

impl Record {
    pub(super) fn new(code: RoomCode) -> Self {
        Self {
            code,
            seats: [None, None],
            game: 1,
            moves: Vec::new(),
            status: Status::Waiting,
            winner: None,
            clock: None,
            draw_offer: None,
        }
    }

    /// Reads what [`Record::to_json`] wrote.
    ///
    /// # Errors
    ///
    /// Fails if the text is not a record.
    pub fn from_json(json: &str) -> serde_json::Result<Self> {
        serde_json::from_str(json)
    }

    /// Returns the record as JSON. It holds the seats' tokens, so it must be kept secret.
    pub fn to_json(&self) -> String {
        to_json(self)
    }

    /// Whether the game has begun, and how it ended.
    pub fn status(&self) -> Status {
        self.status
    }

    pub(super) fn seat(&self, side: Side) -> Option<&Seat> {
        self.seats[side.index()].as_ref()
    }

    /// Rebuilds the game by playing its moves, which also restores what the draw rules remember.
    pub(super) fn replay(&self) -> Option<Game> {
        let mut game = Game::new(Position::start());
        for &mv in &self.moves {
            game.play(mv)?;
        }
        if let Some(outcome) = self.status.outcome(self.winner) {
            game.end(outcome);
        }
        Some(game)
    }
}
