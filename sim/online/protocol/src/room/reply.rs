//! Defines what a room asks the server to send.

use crate::message::ToClient;
use crate::refusal::Refusal;

/// Tells one connection from every other that a server has had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConnectionId(pub u64);

/// Something to be done to connections.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// Sends the message to each of these connections.
    Send(Vec<ConnectionId>, ToClient),
    /// Closes the connection, after sending the refusal if there is one.
    Close(ConnectionId, Option<Refusal>),
}

/// A room's whole response to one message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    /// What to send, in order.
    pub deliveries: Vec<Delivery>,
    /// The refusal for the sender, which follows the deliveries.
    pub refusal: Option<Refusal>,
}
