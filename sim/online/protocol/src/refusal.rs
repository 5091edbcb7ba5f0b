//! Lists the reasons for which the server refuses a message.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::room_code::RoomCode;
use crate::text::Text;

/// The fields of an `error` message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    /// The reason, for programs.
    #[serde(rename = "code")]
    pub cause: Cause,
    /// The reason, for people.
    pub message: Text,
}

/// An error's `code`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// It was not text, not JSON or not a message, or a field had a bad value.
    BadMessage,
    /// The message was over the limit. The connection is closed.
    TooLarge,
    /// Messages came too quickly. If they go on, the connection is closed.
    TooFast,
    /// This address has tried too many wrong codes and tokens.
    TooManyGuesses,
    /// The server, or this address, has all the connections that it may. This one is closed.
    TooManyConnections,
    /// The server, or this address, has all the rooms that it may.
    TooManyRooms,
    /// No room has that code.
    NoSuchRoom,
    /// Both seats, or all the places for watchers, are taken.
    RoomFull,
    /// The token holds no seat in that room.
    BadToken,
    /// The message is for a room, and the connection is in none.
    NotInRoom,
    /// A connection enters only one room.
    AlreadyInRoom,
    /// A watcher tried to take part.
    NotSeated,
    /// Only the host starts the game.
    NotHost,
    /// The other player is not there.
    NoOpponent,
    /// The game is not at a stage that allows the message.
    NotNow,
    /// It is the other side's move.
    NotYourTurn,
    /// The rules do not allow the move.
    IllegalMove,
    /// The move was meant for another moment of the game.
    StaleMove,
    /// The same offer stands already.
    AlreadyOffered,
    /// The change could not be stored, so it was not made.
    NotStored,
    /// Another connection has taken the seat. This one is closed.
    Replaced,
    /// The room has been dropped. The connection is closed.
    RoomClosed,
    /// The connection has been silent, or in no room, for too long. It is closed.
    Idle,
    /// The client has not read what it was sent. The connection is closed.
    TooSlow,
    /// The server is stopping. The connection is closed.
    ShuttingDown,
    /// A code from a later version.
    #[serde(other)]
    Unknown,
}

impl Refusal {
    /// Creates a refusal. The message is cleaned, since it may quote what a client sent.
    pub fn new(cause: Cause, message: impl AsRef<str>) -> Self {
        Self { cause, message: Text::new(message.as_ref()) }
    }

    /// Refuses a code that names no room, or a room that has just been dropped.
    pub fn no_such_room(code: RoomCode) -> Self {
        Self::new(Cause::NoSuchRoom, format!("There is no room {code}"))
    }

    /// Refuses a message that only a room can answer.
    pub fn not_in_room() -> Self {
        Self::new(Cause::NotInRoom, "Create, join or watch a room first")
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl std::error::Error for Refusal {}
