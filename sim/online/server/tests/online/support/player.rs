//! Drives the real client as a front end would.

use std::path::Path;

use chess::Move;
use client::{Connection, Entry, ServerUrl, Session, Tickets};
use game::{Contest, Event};
use protocol::Status;
use tempfile::TempDir;

use super::eventually;

/// The real client, with the contest that a front end would draw.
pub struct Player {
    pub session: Session,
    pub contest: Contest,
    pub events: Vec<Event>,
    /// The moves according to the events, which is how a front end knows them.
    pub moves: Vec<Move>,
}

/// White, Black and a watcher.
pub struct Table {
    pub people: [Player; 3],
    pub tickets: TempDir,
}

impl Player {
    /// Opens a session, and waits until the server admits or refuses it.
    pub fn enter(server: &ServerUrl, entry: Entry, tickets: &Path) -> Self {
        let session = Session::open(server.clone(), entry, Tickets::at(tickets));
        let mut player =
            Self { session, contest: Contest::online(), events: vec![], moves: vec![] };
        player.until("an answer", |it| *it.session.connection() != Connection::Opening);
        player
    }

    pub fn sync(&mut self) {
        for event in self.session.sync(&mut self.contest) {
            self.note(event);
        }
    }

    pub fn play(&mut self, mv: Move) {
        let event = self.contest.play(mv).unwrap();
        self.note(event);
        self.sync();
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) {
        eventually(what, || {
            self.sync();
            is_so(self)
        });
    }

    #[track_caller]
    pub fn hears(&mut self, news: &str) {
        self.until(news, |it| it.session.news().as_deref() == Some(news));
    }

    pub fn announced(&self) -> &[Move] {
        &self.session.state().unwrap().moves
    }

    fn note(&mut self, event: Event) {
        match event {
            Event::Moved { played, .. } => self.moves.push(played.mv),
            Event::TookBack(plies) => self.moves.truncate(self.moves.len() - plies),
            Event::NewGame => self.moves.clear(),
            _ => {}
        }
        self.events.push(event);
    }
}

impl Table {
    /// Starts a game. White, Black and the watcher each reach the one server at their own address.
    pub fn begin(urls: [ServerUrl; 3], seconds: Option<u64>) -> Self {
        let tickets = tempfile::tempdir().unwrap();
        let seconds = seconds.map(|seconds| seconds.try_into().unwrap());
        let create = Entry::Create { name: "Ann".parse().ok(), seconds, increment: None };
        let mut white = Player::enter(&urls[0], create, tickets.path());
        let room = white.session.room().unwrap();
        let join = Entry::Join { room, name: "Bob".parse().ok() };
        let black = Player::enter(&urls[1], join, tickets.path());
        let watcher = Player::enter(&urls[2], Entry::Watch(room), tickets.path());
        white.until("the guest", |it| it.contest.can_propose());
        white.contest.propose();
        let mut table = Self { people: [white, black, watcher], tickets };
        table.until("the start", |it| it.session.state().unwrap().status == Status::Playing);
        table
    }

    /// Syncs until `is_so` holds for all three.
    #[track_caller]
    pub fn until(&mut self, what: &str, is_so: impl Fn(&Player) -> bool) {
        eventually(what, || {
            self.people.iter_mut().for_each(Player::sync);
            self.people.iter().all(&is_so)
        });
    }

    pub fn mover(&mut self) -> &mut Player {
        self.people.iter_mut().find(|player| player.contest.is_players_turn()).unwrap()
    }
}
