//! Lists the ways to enter a room.

use protocol::{Increment, Name, RoomCode, Seconds, ToServer};

use crate::tickets::Ticket;

/// What a [`Session`](crate::Session) is opened for. Someone who gives no name is called Player.
#[derive(Clone, Debug)]
pub enum Entry {
    /// Host a new room.
    Create {
        /// The host's name.
        name: Option<Name>,
        /// The time on each clock, or `None` for no clocks.
        seconds: Option<Seconds>,
        /// The time that each move gains. The server refuses one without `seconds`.
        increment: Option<Increment>,
    },
    /// Play in a room. A saved seat under this name is resumed; otherwise the player joins as the
    /// guest.
    Join {
        /// The room's code.
        room: RoomCode,
        /// The player's name. If it is `None`, any saved seat in the room is resumed.
        name: Option<Name>,
    },
    /// Watch a room.
    Watch(RoomCode),
    /// Return to a saved seat.
    Resume(Ticket),
}

impl Entry {
    pub(crate) fn message(&self) -> ToServer {
        let or_default = |name: &Option<Name>| {
            name.clone().unwrap_or_else(|| "Player".parse().expect("it is a name"))
        };
        match self {
            Self::Create { name, seconds, increment } => ToServer::Create {
                name: or_default(name),
                seconds: *seconds,
                increment: *increment,
            },
            Self::Join { room, name } => ToServer::Join { room: *room, name: or_default(name) },
            Self::Watch(room) => ToServer::Watch { room: *room },
            Self::Resume(ticket) => ticket.message(),
        }
    }
}
