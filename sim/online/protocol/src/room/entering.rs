//! Handles entering and leaving a room.

use chess::{Outcome, Side};

use super::clock::{Clock, Millis};
use super::record::Seat;
use super::{ConnectionId, Delivery, MAX_WATCHERS, Presence, Room, Step};
use crate::message::{Increment, Seconds, ToClient};
use crate::moves::PlayedMove;
use crate::refusal::{Cause, Refusal};
use crate::state::{State, Status};
use crate::text::Name;
use crate::token::Token;

impl Room {
    /// Handles the end of a connection. Its seat is kept, so the record never changes.
    pub fn disconnect(&mut self, connection: ConnectionId, now: Millis) -> Vec<Delivery> {
        self.watchers.retain(|watcher| *watcher != connection);
        let Some(side) = self.side_of(connection) else { return Vec::new() };
        self.step_away(side, now);
        vec![self.announcement(now)]
    }

    pub(super) fn create(
        &mut self,
        host: ConnectionId,
        name: Name,
        seconds: Option<Seconds>,
        increment: Increment,
        now: Millis,
    ) -> Step {
        self.take_seat(Side::White, name)?;
        self.record.clock = seconds.map(|seconds| Clock::new(seconds, increment, now));
        Ok(self.connect(Side::White, host, now))
    }

    pub(super) fn join(&mut self, guest: ConnectionId, name: Name, now: Millis) -> Step {
        self.take_seat(Side::Black, name)?;
        Ok(self.connect(Side::Black, guest, now))
    }

    pub(super) fn watch(&mut self, watcher: ConnectionId, now: Millis) -> Step {
        if self.watchers.len() >= MAX_WATCHERS {
            let message = format!("Room {} has {MAX_WATCHERS} watchers already", self.code());
            return Err(Refusal::new(Cause::RoomFull, message));
        }
        self.watchers.push(watcher);
        Ok(vec![self.first_state(watcher, now)])
    }

    pub(super) fn resume(&mut self, player: ConnectionId, token: &Token, now: Millis) -> Step {
        let holds = |side: &Side| self.record.seat(*side).is_some_and(|seat| seat.token == *token);
        let Some(side) = Side::ALL.into_iter().find(holds) else {
            let message = format!("You have no seat in room {}", self.code());
            return Err(Refusal::new(Cause::BadToken, message));
        };
        Ok(self.connect(side, player, now))
    }

    pub(super) fn leave(&mut self, connection: ConnectionId, now: Millis) -> Vec<Delivery> {
        let mut deliveries = vec![Delivery::Close(connection, None)];
        let Some(side) = self.side_of(connection) else {
            deliveries.extend(self.disconnect(connection, now));
            return deliveries;
        };
        self.step_away(side, now);
        match (self.record.status, side) {
            (Status::Waiting, Side::White) => deliveries.extend(self.close("the host has left")),
            (Status::Waiting, Side::Black) => deliveries.push(self.free_guests_seat(now)),
            (Status::Playing, _) => {
                deliveries.push(self.end(Outcome::Abandoned { winner: Some(!side) }, now));
            }
            _ => deliveries.push(self.announcement(now)),
        }
        deliveries
    }

    pub(super) fn free_guests_seat(&mut self, now: Millis) -> Delivery {
        self.record.seats[Side::Black.index()] = None;
        self.announcement(now)
    }

    /// Drops the room, and sends everyone away.
    pub(super) fn close(&mut self, why: &str) -> Vec<Delivery> {
        let message = format!("Room {} is closed: {why}", self.code());
        let refusal = Refusal::new(Cause::RoomClosed, message);
        let farewell = |connection| Delivery::Close(connection, Some(refusal.clone()));
        let deliveries = self.connections().map(farewell).collect();
        self.is_closed = true;
        self.presence = [Presence::Away { since: 0 }; 2];
        self.watchers.clear();
        deliveries
    }

    fn take_seat(&mut self, side: Side, name: Name) -> Result<(), Refusal> {
        if self.record.seat(side).is_some() {
            let message = format!("Room {} is full, but you can watch it", self.code());
            return Err(Refusal::new(Cause::RoomFull, message));
        }
        self.record.seats[side.index()] = Some(Seat { name, token: (self.new_token)() });
        Ok(())
    }

    fn connect(&mut self, side: Side, connection: ConnectionId, now: Millis) -> Vec<Delivery> {
        let mut deliveries = Vec::new();
        if let Some(older) = self.connection(side) {
            let refusal = Refusal::new(Cause::Replaced, "Your seat is now played from elsewhere");
            deliveries.push(Delivery::Close(older, Some(refusal)));
        }
        self.presence[side.index()] = Presence::Here(connection);
        deliveries.extend(self.seated(side));
        deliveries.push(self.first_state(connection, now));
        let others = self.connections().filter(|other| *other != connection).collect();
        deliveries.push(Delivery::Send(others, ToClient::State(self.state(now).into())));
        deliveries
    }

    /// Makes the `state` message for a connection that has just entered, which describes every move.
    fn first_state(&self, connection: ConnectionId, now: Millis) -> Delivery {
        let state = State { played: PlayedMove::all(&self.record.moves), ..self.state(now) };
        Delivery::Send(vec![connection], ToClient::State(state.into()))
    }

    fn step_away(&mut self, side: Side, now: Millis) {
        self.presence[side.index()] = Presence::Away { since: now };
        // Withdraw their rematch offer, since accepting it would start an absent player's clock.
        self.rematch_offer.take_if(|maker| *maker == side);
    }
}
