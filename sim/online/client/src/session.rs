//! A stay in one room, over however many connections that takes.

mod news;
mod receiving;
mod ruling;

use std::collections::VecDeque;
use std::fmt;
use std::time::{Duration, Instant};

use chess::{Move, Side};
use game::{Contest, Event, Proposal, Request};
use protocol::{Name, Remark, RoomCode, State, Text, ToServer};

use crate::entry::Entry;
use crate::link::Link;
use crate::tickets::{Held, Tickets};
use crate::url::ServerUrl;

/// A room as this end knows it. It reconnects by itself.
pub struct Session {
    server: ServerUrl,
    connection: Connection,
    link: Option<Link>,
    /// What the next link starts with. Once there is a seat, it resumes that.
    greeting: ToServer,
    /// What to try instead, if a seat that was kept is gone.
    fallback: Option<ToServer>,
    retry_at: Instant,
    backoff: Duration,
    tickets: Tickets,
    ticket: Option<Held>,
    side: Option<Side>,
    /// The latest, and when it came.
    state: Option<(State, Instant)>,
    /// The player's move, until the server has announced or refused it. It follows the state's.
    pending: Option<Move>,
    /// The latest refusal or mishap, and when it came.
    notice: Option<(Text, Instant)>,
    chat: VecDeque<ChatLine>,
}

/// How a session stands with its server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Connection {
    /// It has not been in the room yet.
    Opening,
    /// It is in the room.
    Open,
    /// It was, and is trying again.
    Lost,
    /// For good, and this is why.
    Closed(Text),
}

/// Something that a player said.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChatLine {
    /// Whether that was this session's player.
    pub is_own: bool,
    /// Who.
    pub name: Name,
    /// What.
    pub text: Remark,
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
        self.rule_on(contest)
    }

    /// Speaks to the room, and says whether that could be done now.
    pub fn say(&mut self, text: Remark) -> bool {
        self.send(ToServer::Chat { text });
        self.connection == Connection::Open
    }

    /// Gives the seat up, and forfeits a game that goes on. If the server cannot be told, the seat
    /// is kept, as it is when a session is merely dropped.
    pub fn leave(mut self) {
        if self.connection == Connection::Open {
            self.send(ToServer::Leave);
            self.discard_ticket();
        }
    }

    /// How it stands with its server.
    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    /// `None` only until a new room has been given its code.
    pub fn room(&self) -> Option<RoomCode> {
        self.greeting.room()
    }

    /// The side that is played from here. A watcher has none.
    pub fn side(&self) -> Option<Side> {
        self.side
    }

    /// The server's latest word, once the room has been entered.
    pub fn state(&self) -> Option<&State> {
        self.state.as_ref().map(|(state, _)| state)
    }

    /// At `most` so many of the latest things that were said, from the oldest.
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
