//! Finds a connection's room, and then forwards its messages there.

use protocol::{Cause, Refusal, RoomCode, ToServer};

use crate::limiter::Permit;
use crate::outbox::Outbox;
use crate::room_task::RoomHandle;
use crate::rooms::Rooms;

/// A connection's link to its room. Dropping it tells the room that the connection has ended.
pub(super) struct Membership<'a> {
    pub outbox: Outbox,
    permit: Permit<'a>,
    rooms: &'a Rooms,
    room: Option<RoomHandle>,
}

impl<'a> Membership<'a> {
    pub fn new(outbox: Outbox, permit: Permit<'a>, rooms: &'a Rooms) -> Self {
        Self { outbox, permit, rooms, room: None }
    }

    pub fn is_in_a_room(&self) -> bool {
        self.room.is_some()
    }

    pub async fn send(&mut self, message: ToServer) -> Result<(), Refusal> {
        if let Some(room) = &self.room {
            return room.send(&self.outbox, message).await;
        }
        let room = match (message.room(), &message) {
            (Some(code), _) => self.enter(code, message).await?,
            (None, ToServer::Create { .. }) => {
                self.permit.take_new_room()?;
                self.rooms.create(&self.outbox, message).await?
            }
            (None, _) => return Err(Refusal::not_in_room()),
        };
        self.room = Some(room);
        Ok(())
    }

    async fn enter(&self, code: RoomCode, message: ToServer) -> Result<RoomHandle, Refusal> {
        // The right token always works, or a neighbour's guesses could cost a player the game.
        if !matches!(message, ToServer::Resume { .. }) {
            self.permit.may_guess()?;
        }
        let entered = match self.rooms.find(code) {
            Ok(room) => room.send(&self.outbox, message).await.map(|()| room),
            Err(refusal) => Err(refusal),
        };
        entered.map_err(|refusal| match refusal.cause {
            Cause::NoSuchRoom | Cause::BadToken => self.permit.count_guess(refusal),
            _ => refusal,
        })
    }
}

impl Drop for Membership<'_> {
    fn drop(&mut self) {
        if let Some(room) = &self.room {
            room.disconnect(self.outbox.connection);
        }
    }
}
