//! What a room asks of the server around it.

use crate::message::ToClient;
use crate::refusal::Refusal;

/// Tells one connection from every other that a server has had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConnectionId(pub u64);

/// Something to be done to connections.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// Sends each of them the message.
    Send(Vec<ConnectionId>, ToClient),
    /// Closes it, after telling it why unless it asked to go.
    Close(ConnectionId, Option<Refusal>),
}

/// All that follows from one message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    /// In the order in which they are to be done.
    pub deliveries: Vec<Delivery>,
    /// For the sender, after those.
    pub refusal: Option<Refusal>,
}
