//! Keeps a player in one room, reconnecting as often as that takes.

mod news;
mod receiving;
mod server_state;

use std::collections::VecDeque;
use std::fmt;
use std::time::{Duration, Instant};

use chess::{Move, Side};
use game::{Contest, Event, Proposal, Request};
use protocol::{ChatText, Name, RoomCode, State, Text, ToServer};

use crate::entry::Entry;
use crate::link::Link;
use crate::tickets::{TicketLock, Tickets};
use crate::url::ServerUrl;

/// The client's view of a room. It reconnects by itself.
pub struct Session {
    server: ServerUrl,
    connection: Connection,
    link: Option<Link>,
    /// The first message of the next connection. Once there is a seat, this resumes it.
    greeting: ToServer,
    /// The message to try instead if a saved seat is gone.
    fallback: Option<ToServer>,
    retry_at: Instant,
    backoff: Duration,
    tickets: Tickets,
    ticket: Option<TicketLock>,
    side: Option<Side>,
    /// The latest state, and when it arrived.
    state: Option<(State, Instant)>,
    /// The player's move that follows `state`, until the server announces or refuses it.
    pending: Option<Move>,
    /// The latest refusal or error to show, and when it arrived.
    notice: Option<(Text, Instant)>,
    chat: VecDeque<ChatLine>,
}

/// The state of a session's connection to its server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Connection {
    /// The session has not entered the room yet.
    Opening,
    /// The session is in the room.
    Open,
    /// The connection was lost, and the session is trying again.
    Lost,
    /// The session has ended for good, for this reason.
    Closed(Text),
}

/// Something that a player said.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChatLine {
    /// Whether this session's player said it.
    pub is_own: bool,
    /// The speaker's name.
    pub name: Name,
    /// What was said.
    pub text: ChatText,
}

impl Session {
    /// Starts to connect, and returns at once.
    pub fn open(server: ServerUrl, entry: Entry, tickets: Tickets) -> Self {
        let kept = match &entry {
            Entry::Resume(ticket) => Some(ticket.clone()),
            Entry::Join { room, name } => tickets.unused(&server).into_iter().find(|ticket| {
                ticket.room == *room && name.as_ref().is_none_or(|name| *name == ticket.name)
            }),
            Entry::Create { .. } | Entry::Watch(_) => None,
        };
        let is_joining = matches!(entry, Entry::Join { .. });
        let mut session = Self {
            server,
            connection: Connection::Opening,
            link: None,
            greeting: kept.as_ref().map_or_else(|| entry.message(), |ticket| ticket.message()),
            fallback: (is_joining && kept.is_some()).then(|| entry.message()),
            retry_at: Instant::now(),
            backoff: Duration::ZERO,
            tickets,
            ticket: kept.and_then(|ticket| ticket.hold()),
            side: None,
            state: None,
            pending: None,
            notice: None,
            chat: VecDeque::new(),
        };
        session.connect();
        session
    }

    /// Sends what the player has asked for, and makes the contest what the server says. Call it
    /// after anything that the player does, and several times a second.
    pub fn sync(&mut self, contest: &mut Contest) -> Vec<Event> {
        if let Some(request) = contest.take_request() {
            self.ask(request);
        }
        self.receive();
        if self.connection == Connection::Lost
            && self.link.is_none()
            && Instant::now() >= self.retry_at
        {
            self.connect();
        }
        self.apply_state(contest)
    }

    /// Sends a line of chat. Returns false if the connection is not open, so nothing was sent.
    pub fn say(&mut self, text: ChatText) -> bool {
        self.send(ToServer::Chat { text });
        self.connection == Connection::Open
    }

    /// Gives the seat up, which forfeits a game in progress. If the server cannot be told, the seat
    /// is kept, as it is when a session is merely dropped.
    pub fn leave(mut self) {
        if self.connection == Connection::Open {
            self.send(ToServer::Leave);
            self.discard_ticket();
        }
    }

    /// Returns the state of the connection.
    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    /// Returns the room's code, which is `None` only until a new room has been given one.
    pub fn room(&self) -> Option<RoomCode> {
        self.greeting.room()
    }

    /// The side that is played from here. A watcher has none.
    pub fn side(&self) -> Option<Side> {
        self.side
    }

    /// Returns the latest state from the server, once the room has been entered.
    pub fn state(&self) -> Option<&State> {
        self.state.as_ref().map(|(state, _)| state)
    }

    /// Returns up to `most` of the latest lines of chat, oldest first.
    pub fn chat(&self, most: usize) -> impl Iterator<Item = &ChatLine> {
        self.chat.range(self.chat.len().saturating_sub(most)..)
    }

    fn is_over(&self) -> bool {
        self.state().is_some_and(|state| state.outcome().is_some())
    }

    fn connect(&mut self) {
        let link = Link::open(self.server.for_room(self.room()));
        link.send(self.greeting.clone());
        self.link = Some(link);
    }

    fn ask(&mut self, request: Request) {
        self.notice = None;
        match request {
            Request::Move(mv) => {
                self.pending = Some(mv);
                self.send_pending();
            }
            Request::Resign => self.send(ToServer::Resign),
            Request::Propose(Proposal::Start) => self.send(ToServer::Start),
            Request::Propose(Proposal::Draw) => self.send(ToServer::Draw),
            Request::Propose(Proposal::Rematch) => self.send(ToServer::Rematch),
        }
    }

    fn send_pending(&self) {
        if let (Some(uci), Some(state)) = (self.pending, self.state()) {
            self.send(ToServer::Move { uci, ply: Some(state.moves.len()) });
        }
    }

    fn send(&self, message: ToServer) {
        if let (Connection::Open, Some(link)) = (&self.connection, &self.link) {
            link.send(message);
        }
    }

    fn discard_ticket(&mut self) {
        if let Some(ticket) = self.ticket.take() {
            ticket.discard();
        }
    }
}

impl fmt::Display for ChatLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.name, self.text)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if self.is_over() {
            self.discard_ticket();
        }
    }
}
