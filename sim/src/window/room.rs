//! Connects the window to an online room, and handles its chat. The touch screen plays the game.

#[cfg(test)]
mod tests;

use std::thread::sleep;
use std::time::Duration;

use anyhow::{Result, bail};
use assets::Theme;
use client::{Connection, Session};
use embedded_graphics::prelude::*;
use game::{App, Event};
use protocol::ChatText;
use sim::Panel;

use super::keyboard::Typed;
use super::sidebar::Sidebar;
use crate::text_field::TextField;

const POLL: Duration = Duration::from_millis(5);

pub struct Room {
    session: Session,
    draft: TextField,
    shown: Option<Sidebar>,
}

impl Room {
    /// Waits until the server admits the session, or fails with its reason for refusing.
    pub fn enter(session: Session, app: &mut App) -> Result<Self> {
        let mut room = Self { session, draft: TextField::new(ChatText::LONGEST), shown: None };
        loop {
            room.sync(app);
            match room.session.connection() {
                Connection::Opening => sleep(POLL),
                Connection::Open | Connection::Lost => return Ok(room),
                Connection::Closed(why) => bail!("{why}"),
            }
        }
    }

    pub fn title(&self) -> String {
        self.session.title()
    }

    /// Exchanges messages with the server, and returns the last event, which is the one to sound.
    pub fn sync(&mut self, app: &mut App) -> Option<Event> {
        let events = self.session.sync(app.contest_mut());
        app.catch_up(&events);
        events.last().copied()
    }

    pub fn type_key(&mut self, key: Typed) {
        match key {
            Typed::Character(character) => self.draft.add(&character.to_string()),
            Typed::Backspace => self.draft.backspace(),
            Typed::Enter => {
                if self.draft.as_str().parse().is_ok_and(|remark| self.session.say(remark)) {
                    self.draft.clear();
                }
            }
        }
    }

    /// Draws the sidebar, if it has changed.
    pub fn draw(&mut self, theme: Theme, panel: &mut Panel) {
        let sidebar = Sidebar::of(&self.session, &self.draft, theme, panel.bounding_box());
        if self.shown.as_ref() != Some(&sidebar) {
            sidebar.draw(panel);
            self.shown = Some(sidebar);
        }
    }
}
