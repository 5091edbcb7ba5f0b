//! Defines the messages. Each is one JSON object with a `type`, and unknown fields are ignored.

use chess::{Move, Side};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::json_repr;
use crate::refusal::{Cause, Refusal};
use crate::room_code::RoomCode;
use crate::state::State;
use crate::text::{ChatText, Name};
use crate::token::Token;

/// The most bytes that a server takes in one message.
pub const LARGEST_MESSAGE: usize = 4096;

/// What a client sends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToServer {
    /// Opens a room, and sits down in it as White.
    Create {
        /// The host's name.
        name: Name,
        /// The time on each clock, or `None` for no clocks.
        seconds: Option<Seconds>,
        /// The time that each move gains. It needs `seconds`.
        increment: Option<Increment>,
    },
    /// Sits down as Black.
    Join {
        /// The room's code.
        room: RoomCode,
        /// The guest's name.
        name: Name,
    },
    /// Follows a room's games and its chat.
    Watch {
        /// The room's code.
        room: RoomCode,
    },
    /// Goes back to a seat.
    Resume {
        /// The room's code.
        room: RoomCode,
        /// The token from [`ToClient::Seated`].
        token: Token,
    },
    /// Begins the first game.
    Start,
    /// Plays a move.
    Move {
        /// The move.
        #[serde(with = "json_repr")]
        uci: Move,
        /// How many half-moves come before this one. Giving it makes the move safe to send again.
        ply: Option<usize>,
    },
    /// Gives the game up.
    Resign,
    /// Offers a draw, or accepts one.
    Draw,
    /// Offers another game with the sides swapped, or accepts one.
    Rematch,
    /// Speaks to the room.
    Chat {
        /// What is said.
        text: ChatText,
    },
    /// Leaves the room on purpose, which forfeits a game that goes on.
    Leave,
    /// Asks for a [`ToClient::Pong`]. A web page cannot send or see WebSocket's own pings.
    Ping,
}

/// What the server sends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToClient {
    /// Gives the receiver a seat. It is sent again before a rematch, with the other side.
    Seated {
        /// The room's code.
        room: RoomCode,
        /// The side that the receiver plays.
        #[serde(with = "json_repr")]
        side: Side,
        /// What [`ToServer::Resume`] needs.
        token: Token,
    },
    /// Something has changed.
    State(Box<State>),
    /// A player spoke.
    Chat {
        /// The speaker's side, since two players may share a name.
        #[serde(with = "json_repr")]
        side: Side,
        /// The speaker's name.
        name: Name,
        /// What they said.
        text: ChatText,
    },
    /// Something was refused, or the connection is being closed.
    Error(Refusal),
    /// Answers a [`ToServer::Ping`].
    Pong,
    /// A message from a later version, which a client passes over.
    #[serde(other)]
    Unknown,
}

/// The time on each clock, for a whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u64")]
pub struct Seconds(u32);

/// The seconds that a player's clock gains after each of their moves, as on a Fischer clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u64")]
pub struct Increment(u32);

impl ToServer {
    /// Reads a text frame.
    ///
    /// # Errors
    ///
    /// Returns the refusal to send back if the text is not a valid message.
    pub fn from_json(json: &str) -> Result<Self, Refusal> {
        let bad = |why: &str| Refusal::new(Cause::BadMessage, format!("Bad message: {why}"));
        // Parse to a map first, since serde would also accept the fields as a list.
        let object = serde_json::from_str::<Map<String, Value>>(json);
        match object.and_then(Self::deserialize) {
            Ok(Self::Create { seconds: None, increment: Some(_), .. }) => {
                Err(bad("an increment needs `seconds`"))
            }
            Ok(message) => Ok(message),
            Err(error) => Err(bad(&error.to_string())),
        }
    }

    /// Returns the contents of a text frame.
    pub fn to_json(&self) -> String {
        to_json(self)
    }

    /// Returns the existing room that this message asks to enter, if any.
    pub fn room(&self) -> Option<RoomCode> {
        match self {
            Self::Join { room, .. } | Self::Watch { room } | Self::Resume { room, .. } => {
                Some(*room)
            }
            _ => None,
        }
    }
}

impl ToClient {
    /// Reads a text frame.
    ///
    /// # Errors
    ///
    /// Fails if the text is not JSON, or is a faulty message of a known type.
    pub fn from_json(json: &str) -> serde_json::Result<Self> {
        serde_json::from_str(json)
    }

    /// Returns the contents of a text frame.
    pub fn to_json(&self) -> String {
        to_json(self)
    }
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("only a map whose keys are not text can fail")
}

impl Seconds {
    const MOST: u32 = 3 * 60 * 60;

    /// Returns the number of seconds.
    pub fn get(self) -> u32 {
        self.0
    }
}

impl TryFrom<u64> for Seconds {
    type Error = String;

    fn try_from(seconds: u64) -> Result<Self, String> {
        match u32::try_from(seconds) {
            Ok(seconds @ 1..=Self::MOST) => Ok(Self(seconds)),
            _ => Err(format!("a clock has from 1 to {} seconds", Self::MOST)),
        }
    }
}

impl Increment {
    const MOST: u32 = 180;

    /// Returns the number of seconds.
    pub fn get(self) -> u32 {
        self.0
    }
}

impl TryFrom<u64> for Increment {
    type Error = String;

    fn try_from(seconds: u64) -> Result<Self, String> {
        match u32::try_from(seconds) {
            Ok(seconds @ 0..=Self::MOST) => Ok(Self(seconds)),
            _ => Err(format!("an increment is from 0 to {} seconds", Self::MOST)),
        }
    }
}
