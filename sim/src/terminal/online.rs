//! Runs online play in the terminal, moving between the entrance screen and a room.

mod entrance;
mod room;

use anyhow::Result;
use client::{Connection, Entry, ServerUrl, Session, Tickets};
use game::Settings;
use ratatui::crossterm::event::Event;

use self::entrance::Answer;
pub use self::entrance::{Entrance, Row};
use self::room::Departure;
pub use self::room::Room;
use super::geometry::Geometry;
use super::input;
use super::pgn_file::PgnFile;
use crate::online::OnlineOptions;

pub enum Exit {
    /// Return to the title screen.
    Back,
    Quit,
}

/// What online play begins with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    Entrance,
    /// Creates a room at once.
    Create,
    /// Asks for a room's code.
    Join,
}

pub struct Online<'a> {
    pub server: ServerUrl,
    pub entrance: Entrance,
    /// The room, once one is chosen. The entrance keeps showing until the server admits the player.
    pub room: Option<Room>,
    tickets: Tickets,
    pgn: Option<&'a mut PgnFile>,
}

impl<'a> Online<'a> {
    pub fn new(
        options: &OnlineOptions,
        settings: Settings,
        tickets: Tickets,
        pgn: Option<&'a mut PgnFile>,
    ) -> Self {
        let server = options.server();
        let entrance =
            Entrance::new(options.name.as_ref(), settings.clock, tickets.unused(&server));
        Self { server, entrance, room: None, tickets, pgn }
    }

    pub fn start(&mut self, start: Start) {
        match start {
            Start::Entrance => {}
            Start::Create => {
                let entry = self.entrance.create();
                self.enter(entry);
            }
            Start::Join => self.entrance.row = Row::Join,
        }
    }

    pub fn enter(&mut self, entry: Entry) {
        self.entrance.message = None;
        self.room =
            Some(Room::new(Session::open(self.server.clone(), entry, self.tickets.clone())));
    }

    /// Exchanges messages with the server, and saves the game if it has changed.
    pub fn sync(&mut self) -> Result<()> {
        let Some(room) = &mut self.room else { return Ok(()) };
        room.sync();
        if let Some(pgn) = &mut self.pgn {
            pgn.save(&room.play)?;
        }
        // A closed room returns to the entrance only from the lobby. A game stays on the screen.
        if let Connection::Closed(why) = room.session.connection()
            && !room.has_begun()
        {
            self.entrance.message = Some(why.to_string());
            self.leave_room();
        }
        Ok(())
    }

    pub fn handle_event(&mut self, event: &Event, geometry: Option<Geometry>) -> Option<Exit> {
        if input::is_interrupt(event) {
            return Some(Exit::Quit);
        }
        match &mut self.room {
            Some(room) => match room.handle_event(event, geometry)? {
                Departure::Leave => self.leave_room(),
                Departure::Quit => return Some(Exit::Quit),
            },
            None => match self.entrance.handle_event(event)? {
                Answer::Enter(entry) => self.enter(entry),
                Answer::Back => return Some(Exit::Back),
            },
        }
        None
    }

    fn leave_room(&mut self) {
        if let Some(room) = self.room.take() {
            room.session.leave();
        }
        if let Some(pgn) = &mut self.pgn {
            pgn.end_game();
        }
        self.entrance.offer(self.tickets.unused(&self.server));
    }
}
