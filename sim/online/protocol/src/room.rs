//! Runs a room as a state machine, which takes each message with the time and returns what to send.

mod clock;
mod entering;
mod playing;
mod record;
mod timers;

use chess::{Game, Outcome, Position, Side};

pub use self::clock::Millis;
pub use self::record::Record;
use crate::message::{ToClient, ToServer};
use crate::moves::{LegalMove, PlayedMove};
use crate::refusal::{Cause, Refusal};
use crate::room_code::RoomCode;
use crate::state::{Player, State, Status};
use crate::token::Token;

/// How many connections may watch one room.
pub const MAX_WATCHERS: usize = 50;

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

/// How long a room waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timeouts {
    /// How long a player may be disconnected before forfeiting. In a lobby, a guest loses the seat
    /// instead.
    pub away_ms: Millis,
    /// How long the players may do nothing, with no clock running, before the room is dropped.
    pub idle_ms: Millis,
    /// How long the players may do nothing after the game has ended, before the room is dropped.
    pub ended_ms: Millis,
}

impl Timeouts {
    /// Two minutes away, an hour idle, and ten minutes after the end.
    pub const DEFAULT: Self = Self { away_ms: 120_000, idle_ms: 3_600_000, ended_ms: 600_000 };
}

/// Two seats, their game, and whoever watches.
///
/// To store a change before it is announced, apply it to a clone. If the clone's
/// [record](Room::record) differs, store that, and only then keep the clone and send its messages.
#[derive(Clone)]
pub struct Room {
    record: Record,
    /// The game that the record's moves lead to.
    game: Game,
    /// The last of the record's moves.
    last_move: Option<PlayedMove>,
    /// Whether each side is connected.
    presence: [Presence; 2],
    watchers: Vec<ConnectionId>,
    /// The side that offers a rematch. The offer ends with its maker's connection, so it is not
    /// stored.
    rematch_offer: Option<Side>,
    /// When a player last did something, or the game ended.
    active_at: Millis,
    is_closed: bool,
    timeouts: Timeouts,
    new_token: fn() -> Token,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Presence {
    Here(ConnectionId),
    Away { since: Millis },
}

/// What a step sends, or why it was not taken. A step that is refused has changed nothing.
type Step = Result<Vec<Delivery>, Refusal>;

impl Room {
    /// Creates an empty room, which waits for its `create`. `new_token` makes each seat's token.
    pub fn new(code: RoomCode, timeouts: Timeouts, new_token: fn() -> Token) -> Self {
        Self {
            record: Record::new(code),
            game: Game::new(Position::start()),
            last_move: None,
            presence: [Presence::Away { since: 0 }; 2],
            watchers: Vec::new(),
            rematch_offer: None,
            active_at: 0,
            is_closed: false,
            timeouts,
            new_token,
        }
    }

    /// Restores a stored room, with nobody connected. Returns `None` if the record's moves are
    /// illegal.
    pub fn restore(
        record: Record,
        timeouts: Timeouts,
        new_token: fn() -> Token,
        now: Millis,
    ) -> Option<Self> {
        let empty = Self::new(record.code, timeouts, new_token);
        let presence = [Presence::Away { since: now }; 2];
        let last_move = PlayedMove::all(&record.moves).pop();
        Some(Self { game: record.replay()?, last_move, record, presence, active_at: now, ..empty })
    }

    /// Returns the room's code.
    pub fn code(&self) -> RoomCode {
        self.record.code
    }

    /// Returns what must be stored, which is `None` before `create` and once the room is dropped.
    pub fn record(&self) -> Option<&Record> {
        let has_host = self.record.seat(Side::White).is_some();
        (has_host && !self.is_closed).then_some(&self.record)
    }

    /// Everyone who is in the room now.
    pub fn connections(&self) -> impl Iterator<Item = ConnectionId> {
        let players = Side::ALL.into_iter().filter_map(|side| self.connection(side));
        players.chain(self.watchers.iter().copied())
    }

    /// Handles one message. Timers that were due by `now` fire first, so a late move loses on time.
    pub fn receive(&mut self, from: ConnectionId, message: ToServer, now: Millis) -> Reply {
        let mut deliveries = self.tick(now);
        let refusal = match self.handle(from, message, now) {
            Ok(more) => {
                deliveries.extend(more);
                None
            }
            Err(refusal) => Some(refusal),
        };
        Reply { deliveries, refusal }
    }

    /// What a `state` message would say now.
    pub fn state(&self, now: Millis) -> State {
        let record = &self.record;
        let player = |side: Side| {
            let name = record.seat(side)?.name.clone();
            Some(Player { side, name, connected: self.connection(side).is_some() })
        };
        State {
            position: *self.game.position(),
            moves: record.moves.clone(),
            played: self.last_move.iter().cloned().collect(),
            legal: self.mover().map_or_else(Vec::new, |_| LegalMove::all(self.game.position())),
            status: record.status,
            winner: record.winner,
            clock_ms: record.clock.map(|clock| clock.read(self.mover(), now)),
            seconds: record.clock.map(|clock| clock.seconds.get()),
            increment: record.clock.map(|clock| clock.increment.get()),
            players: Side::ALL.into_iter().filter_map(player).collect(),
            game: record.game,
            draw_offer: record.draw_offer,
            rematch_offer: self.rematch_offer,
        }
    }

    fn handle(&mut self, from: ConnectionId, message: ToServer, now: Millis) -> Step {
        let is_creating = matches!(message, ToServer::Create { .. });
        if self.is_closed || (self.record().is_none() && !is_creating) {
            return Err(Refusal::no_such_room(self.code()));
        }
        let side = self.side_of(from);
        let is_inside = side.is_some() || self.watchers.contains(&from);
        let is_entering = is_creating || message.room().is_some();
        if is_inside && is_entering {
            return Err(Refusal::new(Cause::AlreadyInRoom, "You are in a room already"));
        }
        if !is_inside && !is_entering {
            return Err(Refusal::not_in_room());
        }
        let deliveries = match (message, side) {
            (ToServer::Create { name, seconds, increment }, _) => {
                self.create(from, name, seconds, increment.unwrap_or_default(), now)
            }
            (ToServer::Join { name, .. }, _) => self.join(from, name, now),
            (ToServer::Watch { .. }, _) => self.watch(from, now),
            (ToServer::Resume { token, .. }, _) => self.resume(from, &token, now),
            (ToServer::Leave, _) => Ok(self.leave(from, now)),
            // Return at once, since a page that is merely left open must not keep its room.
            (ToServer::Ping, _) => return Ok(vec![Delivery::Send(vec![from], ToClient::Pong)]),
            (_, None) => Err(Refusal::new(Cause::NotSeated, "You are only watching")),
            (ToServer::Start, Some(side)) => self.start(side, now),
            (ToServer::Move { uci, ply }, Some(side)) => self.play(side, uci, ply, now),
            (ToServer::Resign, Some(side)) => self.resign(side, now),
            (ToServer::Draw, Some(side)) => self.offer_draw(side, now),
            (ToServer::Rematch, Some(side)) => self.offer_rematch(side, now),
            (ToServer::Chat { text }, Some(side)) => Ok(self.chat(side, text)),
        }?;
        // Watchers cannot keep a room open.
        if self.side_of(from).is_some() {
            self.active_at = now;
        }
        Ok(deliveries)
    }

    /// The side whose clock runs.
    fn mover(&self) -> Option<Side> {
        (self.record.status == Status::Playing).then(|| self.game.position().side_to_move())
    }

    fn connection(&self, side: Side) -> Option<ConnectionId> {
        match self.presence[side.index()] {
            Presence::Here(connection) => Some(connection),
            Presence::Away { .. } => None,
        }
    }

    fn side_of(&self, connection: ConnectionId) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| self.connection(side) == Some(connection))
    }

    /// Ends the game for a reason that is not on the board.
    fn end(&mut self, outcome: Outcome, now: Millis) -> Delivery {
        self.charge_mover(now);
        self.game.end(outcome);
        self.note_outcome(now);
        self.announcement(now)
    }

    /// Takes the time that the mover has used off their clock.
    fn charge_mover(&mut self, now: Millis) {
        let mover = self.mover();
        if let Some(clock) = &mut self.record.clock {
            clock.press(mover, now);
        }
    }

    fn note_outcome(&mut self, now: Millis) {
        let Some(outcome) = self.game.outcome() else { return };
        self.record.status = Status::of(Some(outcome));
        self.record.winner = outcome.winner();
        self.record.draw_offer = None;
        self.active_at = now;
    }

    /// Makes a `state` message for everyone in the room.
    fn announcement(&self, now: Millis) -> Delivery {
        Delivery::Send(self.connections().collect(), ToClient::State(self.state(now).into()))
    }

    /// Makes the `seated` message for a player, if they are connected.
    fn seated(&self, side: Side) -> Option<Delivery> {
        let token = self.record.seat(side)?.token.clone();
        let message = ToClient::Seated { room: self.code(), side, token };
        Some(Delivery::Send(vec![self.connection(side)?], message))
    }
}
