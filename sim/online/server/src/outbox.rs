//! Queues the messages for one connection, so that a room never waits for a client.

use protocol::{ConnectionId, Refusal};
use tokio::sync::mpsc;
use tokio_tungstenite::tungstenite::Utf8Bytes;
use tokio_util::sync::CancellationToken;

/// A client that falls this many messages behind is cut off.
const CAPACITY: usize = 256;

pub(crate) enum Outgoing {
    /// A message as JSON, shared between all who receive it.
    Text(Utf8Bytes),
    Close(Option<Refusal>),
}

#[derive(Clone)]
pub(crate) struct Outbox {
    pub connection: ConnectionId,
    queue: mpsc::Sender<Outgoing>,
    overflow: CancellationToken,
}

impl Outbox {
    pub fn new(connection: ConnectionId) -> (Self, mpsc::Receiver<Outgoing>) {
        let (queue, receiver) = mpsc::channel(CAPACITY);
        (Self { connection, queue, overflow: CancellationToken::new() }, receiver)
    }

    pub fn put(&self, outgoing: Outgoing) {
        // Nothing may follow a message that was lost.
        if self.overflow.is_cancelled() || self.queue.try_send(outgoing).is_err() {
            self.overflow.cancel();
        }
    }

    /// Completes once a message has been lost because the queue was full.
    pub async fn overflowed(&self) {
        self.overflow.cancelled().await;
    }
}
