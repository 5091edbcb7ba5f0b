//! The ways into a room.

use protocol::{Name, RoomCode, Seconds, ToServer};

use crate::tickets::Ticket;

/// What a [`Session`](crate::Session) is opened for. Someone who gives no name is called Player.
#[derive(Clone, Debug)]
pub enum Entry {
    /// To host a new room.
    Create {
        /// The host's.
        name: Option<Name>,
        /// On each clock, if there are clocks.
        seconds: Option<Seconds>,
    },
    /// To play in a room: in the seat that this name had there, or else as its guest.
    Join {
        /// Which.
        room: RoomCode,
        /// With none, any seat that was kept will do.
        name: Option<Name>,
    },
    /// To watch one.
    Watch(RoomCode),
    /// To go back to a seat.
    Resume(Ticket),
}

impl Entry {
    pub(crate) fn message(&self) -> ToServer {
        let or_default = |name: &Option<Name>| {
            name.clone().unwrap_or_else(|| "Player".parse().expect("it is a name"))
        };
        match self {
            Self::Create { name, seconds } => {
                ToServer::Create { name: or_default(name), seconds: *seconds }
            }
            Self::Join { room, name } => ToServer::Join { room: *room, name: or_default(name) },
            Self::Watch(room) => ToServer::Watch { room: *room },
            Self::Resume(ticket) => ticket.message(),
        }
    }
}
