//! Defines the messages of online chess, and a room as a state machine. Nothing here does I/O or
//! reads a clock: the caller passes a [`Room`] each message with the time, and sends its replies.
//!
//! ```
//! use protocol::{ConnectionId, Room, Status, Timeouts, ToServer, Token};
//!
//! let (ann, bob) = (ConnectionId(1), ConnectionId(2));
//! let mut room = Room::new("BCDF".parse()?, Timeouts::DEFAULT, || Token::from_bytes([7; 16]));
//! for (sender, json) in [
//!     (ann, r#"{"type": "create", "name": "Ann", "seconds": 60}"#),
//!     (bob, r#"{"type": "join", "name": "Bob", "room": "bcdf"}"#),
//!     (ann, r#"{"type": "start"}"#),
//!     (ann, r#"{"type": "move", "uci": "e2e4"}"#),
//! ] {
//!     let reply = room.receive(sender, ToServer::from_json(json)?, 0);
//!     assert_eq!(reply.refusal, None);
//! }
//!
//! assert_eq!(room.deadline(), 60_000);
//! room.tick(60_000);
//! assert_eq!(room.state(60_000).status, Status::Timeout);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod json_repr;
mod message;
mod moves;
mod refusal;
mod room;
mod room_code;
mod state;
mod text;
mod token;

pub use message::{Increment, LARGEST_MESSAGE, Seconds, ToClient, ToServer};
pub use moves::{LegalMove, PlayedMove};
pub use refusal::{Cause, Refusal};
pub use room::{ConnectionId, Delivery, MAX_WATCHERS, Millis, Record, Reply, Room, Timeouts};
pub use room_code::RoomCode;
pub use state::{Player, State, Status};
pub use text::{ChatText, Name, Text};
pub use token::Token;
