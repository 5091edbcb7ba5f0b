//! Runs a room's timers, which end a game on time, forfeit an absent player, or drop an idle room.

use chess::{Outcome, Side};

use super::clock::Millis;
use super::{Delivery, Presence, Room, Timeouts};
use crate::state::Status;

#[derive(Clone, Copy)]
enum Timer {
    Flag,
    Away(Side),
    Idle,
    Ended,
}

impl Room {
    /// When [`Room::tick`] will next do something, unless a message comes first.
    pub fn deadline(&self) -> Millis {
        self.next_timer().map_or(Millis::MAX, |(at, _)| at)
    }

    /// Does whatever was due by `now`.
    pub fn tick(&mut self, now: Millis) -> Vec<Delivery> {
        let mut deliveries = Vec::new();
        // Each timer fires at its own deadline and not at `now`, so a late tick gives the same
        // result.
        while let Some((at, timer)) = self.next_timer().filter(|(at, _)| *at <= now) {
            match timer {
                Timer::Flag => deliveries.push(self.flag_falls(at)),
                Timer::Away(side) => deliveries.push(self.give_up_on(side, at)),
                Timer::Idle => deliveries.extend(self.close("nothing has happened for too long")),
                Timer::Ended => deliveries.extend(self.close("its game is over")),
            }
        }
        deliveries
    }

    fn next_timer(&self) -> Option<(Millis, Timer)> {
        let record = self.record()?;
        let Timeouts { away_ms, idle_ms, ended_ms } = self.timeouts;
        let idle = (self.active_at.saturating_add(idle_ms), Timer::Idle);
        let away = |side: Side| match self.presence[side.index()] {
            Presence::Away { since } if record.seat(side).is_some() => {
                Some((since.saturating_add(away_ms), Timer::Away(side)))
            }
            Presence::Away { .. } | Presence::Here(_) => None,
        };
        let timers = match (record.status, self.mover()) {
            (Status::Waiting, _) => [Some(idle), None, away(Side::Black)],
            (_, Some(mover)) => {
                let flag = record.clock.map(|clock| (clock.flag_falls_at(mover), Timer::Flag));
                [flag.or(Some(idle)), away(Side::White), away(Side::Black)]
            }
            (_, None) => return Some((self.active_at.saturating_add(ended_ms), Timer::Ended)),
        };
        timers.into_iter().flatten().min_by_key(|(at, _)| *at)
    }

    fn flag_falls(&mut self, at: Millis) -> Delivery {
        self.charge_mover(at);
        self.game.time_out();
        self.note_outcome(at);
        self.announcement(at)
    }

    fn give_up_on(&mut self, side: Side, at: Millis) -> Delivery {
        if self.record.status == Status::Waiting {
            return self.free_guests_seat(at);
        }
        // After a restart both players may have been away equally long, and then nobody wins.
        let is_alone_to_blame = self.presence[0] != self.presence[1];
        self.end(Outcome::Abandoned { winner: is_alone_to_blame.then_some(!side) }, at)
    }
}
