//! Handles the messages and errors that arrive over a session's link.

use std::time::{Duration, Instant};

use protocol::{Cause, Refusal, RoomCode, State, Status, Text, ToClient, ToServer, Token};

use super::{ChatLine, Connection, Session};
use crate::link::{Incoming, Link};

/// The wait between tries doubles from this up to [`LONGEST_BACKOFF`]. It stays short because the
/// player's clock may be running.
const SHORTEST_BACKOFF: Duration = Duration::from_millis(100);
const LONGEST_BACKOFF: Duration = Duration::from_secs(2);
const REMEMBERED_LINES: usize = 100;
/// The most messages handled in one call, so that a fast server cannot starve the front end.
const MAX_AT_ONCE: usize = 256;

impl Session {
    pub(super) fn receive(&mut self) {
        for _ in 0..MAX_AT_ONCE {
            match self.link.as_mut().and_then(Link::next) {
                None => return,
                Some(Incoming::Message(message, at)) => {
                    let was_over = self.is_over();
                    self.take(message, at);
                    // A front end must get to see how a game ended, however soon its rematch comes.
                    if self.is_over() && !was_over {
                        return;
                    }
                }
                Some(Incoming::Ended(why)) if self.connection == Connection::Opening => {
                    self.close(Text::new(&format!("Cannot reach {}: {why}", self.server)));
                }
                Some(Incoming::Ended(_)) => self.try_again_later(),
            }
        }
    }

    fn take(&mut self, message: ToClient, at: Instant) {
        match message {
            ToClient::Seated { room, side, token } => {
                self.side = Some(side);
                self.remember_seat(room, token);
            }
            ToClient::State(state) => self.receive_state(*state, at),
            ToClient::Chat { side, name, text } => {
                if self.chat.len() == REMEMBERED_LINES {
                    self.chat.pop_front();
                }
                self.chat.push_back(ChatLine { is_own: self.side == Some(side), name, text });
            }
            ToClient::Error(refusal) => self.receive_refusal(refusal),
            ToClient::Pong | ToClient::Unknown => {}
        }
    }

    fn remember_seat(&mut self, room: RoomCode, token: Token) {
        let resume = ToServer::Resume { room, token: token.clone() };
        let (ToServer::Create { name, .. } | ToServer::Join { name, .. }) =
            std::mem::replace(&mut self.greeting, resume)
        else {
            return;
        };
        match self.tickets.keep(&self.server, room, name, token) {
            Ok(ticket) => self.ticket = Some(ticket),
            Err(error) => self.note(Text::new(&format!("Quitting will lose this seat: {error}"))),
        }
    }

    fn receive_state(&mut self, state: State, at: Instant) {
        let is_unchanged = |old: &State| (old.game, &old.moves) == (state.game, &state.moves);
        if state.status != Status::Playing || !self.state().is_some_and(is_unchanged) {
            self.pending = None;
        }
        self.state = Some((state, at));
        let was_lost = self.connection == Connection::Lost;
        self.connection = Connection::Open;
        if was_lost {
            self.notice = None;
            // This state came after the old connection was shut out, so the move never arrived.
            self.send_pending();
        }
        self.fallback = None;
        self.backoff = Duration::ZERO;
    }

    fn receive_refusal(&mut self, Refusal { cause, message }: Refusal) {
        let is_gone = matches!(cause, Cause::NoSuchRoom | Cause::BadToken | Cause::RoomClosed);
        if is_gone {
            self.discard_ticket();
        }
        if let Some(fallback) = self.fallback.take().filter(|_| cause == Cause::BadToken) {
            self.greeting = fallback;
            return self.connect();
        }
        match self.connection {
            _ if is_gone || cause == Cause::Replaced => self.close(message),
            Connection::Opening | Connection::Closed(_) => self.close(message),
            Connection::Lost => self.try_again_later(),
            // Take the pending move back. If something else was refused, the next state restores
            // it.
            Connection::Open => {
                self.pending = None;
                self.note(message);
            }
        }
    }

    fn note(&mut self, text: Text) {
        self.notice = Some((text, Instant::now()));
    }

    fn try_again_later(&mut self) {
        self.link = None;
        self.connection = Connection::Lost;
        self.backoff = (2 * self.backoff).clamp(SHORTEST_BACKOFF, LONGEST_BACKOFF);
        // The jitter keeps a restarted server from getting all of its clients back at the same
        // instant.
        self.retry_at = Instant::now() + self.backoff.mul_f32(0.5 + fastrand::f32() / 2.0);
    }

    fn close(&mut self, why: Text) {
        self.link = None;
        self.pending = None;
        self.connection = Connection::Closed(why);
    }
}
