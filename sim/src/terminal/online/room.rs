//! Handles input inside a room: its lobby, its game and its chat.

use chess::Side;
use client::{Connection, Session};
use protocol::{ChatText, Status};
use ratatui::crossterm::event::{Event, KeyCode};

use crate::terminal::geometry::Geometry;
use crate::terminal::input;
use crate::terminal::play::Play;
use crate::text_field::TextField;

pub enum Departure {
    /// Give the seat up, and return to the entrance.
    Leave,
    /// Quit the program, and keep the seat.
    Quit,
}

pub struct Room {
    pub session: Session,
    pub play: Play,
    /// The line of chat that is being typed. While there is one, it takes every key.
    pub draft: Option<TextField>,
}

impl Room {
    pub fn new(session: Session) -> Self {
        Self { session, play: Play::online(), draft: None }
    }

    /// Whether the lobby has given way to the board.
    pub fn has_begun(&self) -> bool {
        self.session.state().is_some_and(|state| state.status != Status::Waiting)
    }

    /// Returns whether X may leave the room. A player in a game must resign first, so that no
    /// single key loses it.
    pub fn can_leave(&self) -> bool {
        let is_closed = matches!(self.session.connection(), Connection::Closed(_));
        is_closed || !(self.has_begun() && self.play.is_playing())
    }

    pub fn sync(&mut self) {
        let events = self.session.sync(&mut self.play.contest);
        self.play.catch_up(&events);
        if let Some(state) = self.session.state() {
            self.play.names = Side::ALL.map(|side| Some(state.player(side)?.name.clone()));
            self.play.seconds = state.seconds;
            self.play.increment = state.increment.unwrap_or(0);
        }
    }

    pub fn handle_event(&mut self, event: &Event, geometry: Option<Geometry>) -> Option<Departure> {
        let key = input::typed_key(event);
        if self.session.state().is_none() {
            return (key == Some(KeyCode::Esc)).then_some(Departure::Leave);
        }
        let is_asking = self.play.question.is_some();
        if self.draft.is_some() && !is_asking && !event.is_mouse() {
            self.type_in_chat(event);
            return None;
        }
        match key {
            Some(KeyCode::Char('t' | 'T')) if !is_asking && self.session.side().is_some() => {
                self.draft = Some(TextField::new(ChatText::LONGEST));
            }
            Some(KeyCode::Char('x' | 'X')) if self.can_leave() => return Some(Departure::Leave),
            _ if self.has_begun() => {
                self.play.act(input::action(event, &self.play, geometry)?);
                return self.play.has_quit.then_some(Departure::Quit);
            }
            Some(KeyCode::Enter) => self.play.contest.propose(),
            Some(KeyCode::Char('q' | 'Q')) => return Some(Departure::Quit),
            _ => {}
        }
        None
    }

    fn type_in_chat(&mut self, event: &Event) {
        let Some(draft) = &mut self.draft else { return };
        let is_done = match input::typed_key(event) {
            Some(KeyCode::Esc) => true,
            // While the connection is lost, what was typed waits for another Enter.
            Some(KeyCode::Enter) => match draft.as_str().parse() {
                Ok(text) => self.session.say(text),
                // An empty line has nothing to send.
                Err(_) => true,
            },
            _ => return input::edit_field(draft, event),
        };
        if is_done {
            self.draft = None;
        }
    }
}
