//! Handles what a seated player can do: start, move, resign, make offers and chat.

use chess::{Game, Kind, Move, Outcome, Position, Side};

use super::clock::{Clock, Millis};
use super::{Delivery, Room, Step};
use crate::message::ToClient;
use crate::moves::PlayedMove;
use crate::refusal::{Cause, Refusal};
use crate::state::Status;
use crate::text::ChatText;

impl Room {
    pub(super) fn start(&mut self, side: Side, now: Millis) -> Step {
        if self.record.status != Status::Waiting {
            return Err(Refusal::new(Cause::NotNow, "The game has begun already"));
        }
        if side != Side::White {
            return Err(Refusal::new(Cause::NotHost, "Only the host can start the game"));
        }
        self.needs_opponent(side)?;
        self.begin_game(now);
        Ok(vec![self.announcement(now)])
    }

    pub(super) fn play(&mut self, side: Side, mv: Move, ply: Option<usize>, now: Millis) -> Step {
        self.needs_a_game()?;
        if ply.is_some_and(|ply| ply != self.record.moves.len()) {
            return Err(Refusal::new(Cause::StaleMove, "The game has moved on"));
        }
        if self.mover() != Some(side) {
            return Err(Refusal::new(Cause::NotYourTurn, "It is not your turn"));
        }
        let position = self.game.position();
        let played = PlayedMove::new(position, mv).ok_or_else(|| illegal(position, mv))?;
        self.charge_mover(now);
        if let Some(clock) = &mut self.record.clock {
            clock.add_increment(side);
        }
        self.game.play(mv);
        self.record.moves.push(mv);
        self.last_move = Some(played);
        // Moving declines the other side's offer.
        self.record.draw_offer.take_if(|maker| *maker != side);
        self.note_outcome(now);
        Ok(vec![self.announcement(now)])
    }

    pub(super) fn resign(&mut self, side: Side, now: Millis) -> Step {
        self.needs_a_game()?;
        Ok(vec![self.end(Outcome::Resigned { winner: !side }, now)])
    }

    pub(super) fn offer_draw(&mut self, side: Side, now: Millis) -> Step {
        self.needs_a_game()?;
        match self.record.draw_offer {
            None => {
                self.record.draw_offer = Some(side);
                Ok(vec![self.announcement(now)])
            }
            Some(maker) if maker == side => Err(already_offered()),
            Some(_) => Ok(vec![self.end(Outcome::Agreed, now)]),
        }
    }

    pub(super) fn offer_rematch(&mut self, side: Side, now: Millis) -> Step {
        if self.game.outcome().is_none() {
            return Err(Refusal::new(Cause::NotNow, "The game is not over"));
        }
        let mut deliveries = Vec::new();
        match self.rematch_offer {
            None => self.rematch_offer = Some(side),
            Some(maker) if maker == side => return Err(already_offered()),
            Some(_) => {
                self.record.seats.reverse();
                self.presence.reverse();
                self.record.game += 1;
                self.begin_game(now);
                deliveries.extend(Side::ALL.into_iter().filter_map(|side| self.seated(side)));
            }
        }
        deliveries.push(self.announcement(now));
        Ok(deliveries)
    }

    pub(super) fn chat(&self, side: Side, text: ChatText) -> Vec<Delivery> {
        let Some(seat) = self.record.seat(side) else { return Vec::new() };
        let message = ToClient::Chat { side, name: seat.name.clone(), text };
        vec![Delivery::Send(self.connections().collect(), message)]
    }

    /// Starts a game. White's clock starts at once, as it does over a board, so that nobody can
    /// stall.
    fn begin_game(&mut self, now: Millis) {
        self.game = Game::new(Position::start());
        self.last_move = None;
        self.rematch_offer = None;
        let record = &mut self.record;
        record.moves.clear();
        record.status = Status::Playing;
        record.winner = None;
        record.clock = record.clock.map(|clock| Clock::new(clock.seconds, clock.increment, now));
    }

    fn needs_a_game(&self) -> Result<(), Refusal> {
        match self.record.status {
            Status::Playing => Ok(()),
            Status::Waiting => Err(Refusal::new(Cause::NotNow, "The game has not begun")),
            _ => Err(Refusal::new(Cause::NotNow, "The game is over")),
        }
    }

    fn needs_opponent(&self, side: Side) -> Result<(), Refusal> {
        let message = match (self.record.seat(!side), self.connection(!side)) {
            (Some(_), Some(_)) => return Ok(()),
            (Some(seat), None) => format!("{} is not connected", seat.name),
            (None, _) => "Nobody has joined yet".to_owned(),
        };
        Err(Refusal::new(Cause::NoOpponent, message))
    }
}

fn illegal(position: &Position, mv: Move) -> Refusal {
    let promoted = Move { promotion: Some(Kind::Queen), ..mv };
    let message = if position.after(promoted).is_some() {
        format!("{mv} must say what the pawn becomes, as in {promoted}")
    } else {
        format!("{mv} is not a legal move")
    };
    Refusal::new(Cause::IllegalMove, message)
}

fn already_offered() -> Refusal {
    Refusal::new(Cause::AlreadyOffered, "Your offer stands already")
}
