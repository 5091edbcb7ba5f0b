//! Runs one room's task, which drives the state machine, stores each change, and then announces it.

use std::collections::HashMap;
use std::time::Duration;

use protocol::{Cause, ConnectionId, Delivery, Record, Refusal, Room, RoomCode, Status, ToServer};
use tokio::sync::{mpsc, oneshot};
use tokio_tungstenite::tungstenite::Utf8Bytes;

use crate::outbox::{Outbox, Outgoing};
use crate::store::{NotStored, Store};

/// A timer whose change could not be stored is tried again after this long.
const RETRY: Duration = Duration::from_secs(1);

/// A handle for sending commands to a room's task.
#[derive(Clone)]
pub(crate) struct RoomHandle {
    code: RoomCode,
    /// The queue needs no bound, since a connection waits for each answer before it asks again.
    commands: mpsc::UnboundedSender<Command>,
}

enum Command {
    Receive { from: Outbox, message: ToServer, answer: oneshot::Sender<Option<Refusal>> },
    Disconnect(ConnectionId),
}

pub(crate) struct RoomTask {
    room: Room,
    store: Store,
    commands: mpsc::UnboundedReceiver<Command>,
    outboxes: HashMap<ConnectionId, Outbox>,
}

impl RoomHandle {
    /// Queues the message at once. The future completes when the room's replies are in the
    /// outboxes.
    pub fn send(
        &self,
        from: &Outbox,
        message: ToServer,
    ) -> impl Future<Output = Result<(), Refusal>> + use<> {
        let (answer, answered) = oneshot::channel();
        // If the room has gone, `answer` is dropped, which is reported below as no such room.
        let _ = self.commands.send(Command::Receive { from: from.clone(), message, answer });
        let code = self.code;
        async move {
            let refusal = answered.await.unwrap_or_else(|_| Some(Refusal::no_such_room(code)));
            refusal.map_or(Ok(()), Err)
        }
    }

    pub fn disconnect(&self, connection: ConnectionId) {
        let _ = self.commands.send(Command::Disconnect(connection));
    }
}

impl RoomTask {
    pub fn new(room: Room, store: Store) -> (Self, RoomHandle) {
        let (sender, commands) = mpsc::unbounded_channel();
        let handle = RoomHandle { code: room.code(), commands: sender };
        (Self { room, store, commands, outboxes: HashMap::new() }, handle)
    }

    /// Runs until the room is dropped, or could not be created.
    pub async fn run(mut self) {
        loop {
            let least_wait = if self.store.is_working() { Duration::ZERO } else { RETRY };
            let due_in =
                Duration::from_millis(self.room.deadline().saturating_sub(self.store.now()));
            let next = tokio::time::timeout(due_in.max(least_wait), self.commands.recv()).await;
            match next {
                Ok(Some(Command::Receive { from, message, answer })) => {
                    let _ = answer.send(self.receive(from, message).await);
                }
                Ok(Some(Command::Disconnect(connection))) => {
                    let deliveries = self.room.disconnect(connection, self.store.now());
                    self.deliver(deliveries);
                }
                Ok(None) => return,
                Err(_) => self.tick().await,
            }
            if self.room.record().is_none() {
                return;
            }
        }
    }

    async fn receive(&mut self, from: Outbox, message: ToServer) -> Option<Refusal> {
        let mut next = self.room.clone();
        let reply = next.receive(from.connection, message, self.store.now());
        if self.commit(next).await.is_err() {
            return Some(Refusal::new(Cause::NotStored, "The server cannot store that just now"));
        }
        self.outboxes.insert(from.connection, from);
        self.deliver(reply.deliveries);
        reply.refusal
    }

    async fn tick(&mut self) {
        let mut next = self.room.clone();
        let deliveries = next.tick(self.store.now());
        if self.commit(next).await.is_ok() {
            self.deliver(deliveries);
        }
    }

    /// Makes `next` the room, once what has changed is on the disk.
    async fn commit(&mut self, next: Room) -> Result<(), NotStored> {
        if next.record() != self.room.record() {
            self.store.save(next.code(), next.record()).await?;
            log_change(&self.room, &next);
        }
        self.room = next;
        Ok(())
    }

    fn deliver(&mut self, deliveries: Vec<Delivery>) {
        let put = |to: ConnectionId, outgoing: Outgoing| {
            if let Some(outbox) = self.outboxes.get(&to) {
                outbox.put(outgoing);
            }
        };
        for delivery in deliveries {
            match delivery {
                Delivery::Send(audience, message) => {
                    let json = Utf8Bytes::from(message.to_json());
                    audience.into_iter().for_each(|to| put(to, Outgoing::Text(json.clone())));
                }
                Delivery::Close(to, refusal) => put(to, Outgoing::Close(refusal)),
            }
        }
        let inside: Vec<ConnectionId> = self.room.connections().collect();
        self.outboxes.retain(|connection, _| inside.contains(connection));
    }
}

/// Logs a change of status. Names and chat are private, and are never logged.
fn log_change(before: &Room, after: &Room) {
    let room = after.code();
    match [before, after].map(|room| room.record().map(Record::status)) {
        [old, new] if old == new => {}
        [_, None] => tracing::info!(%room, "dropped"),
        [_, Some(Status::Waiting)] => tracing::info!(%room, "created"),
        [_, Some(Status::Playing)] => tracing::info!(%room, "game begun"),
        [_, Some(status)] => tracing::info!(%room, ?status, "game ended"),
    }
}
