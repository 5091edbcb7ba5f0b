//! Handles the screen before a room, where the player gives a name and then creates, joins, watches
//! or resumes.

use client::{Entry, Ticket};
use game::{TimeLimit, step};
use protocol::{Name, RoomCode};
use ratatui::crossterm::event::{Event, KeyCode};

use crate::online::new_room;
use crate::terminal::input;
use crate::text_field::TextField;

/// How many saved seats are offered.
const MAX_TICKETS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Row {
    Name,
    Create,
    Join,
    Watch,
    /// Resume the ticket with this index.
    Resume(usize),
}

pub enum Answer {
    Enter(Entry),
    Back,
}

pub struct Entrance {
    pub row: Row,
    pub name: TextField,
    pub clock: TimeLimit,
    /// The room code. Joining and watching share it, so a full room can be watched without
    /// retyping.
    pub code: TextField,
    pub tickets: Vec<Ticket>,
    /// Why the last try failed.
    pub message: Option<String>,
}

impl Entrance {
    pub fn new(name: Option<&Name>, clock: TimeLimit, tickets: Vec<Ticket>) -> Self {
        let mut entrance = Self {
            row: if name.is_some() { Row::Create } else { Row::Name },
            name: TextField::new(Name::LONGEST),
            clock,
            code: TextField::new(RoomCode::LENGTH),
            tickets: Vec::new(),
            message: None,
        };
        entrance.name.add(&name.map(Name::to_string).unwrap_or_default());
        entrance.offer(tickets);
        entrance
    }

    pub fn offer(&mut self, mut tickets: Vec<Ticket>) {
        tickets.truncate(MAX_TICKETS);
        self.tickets = tickets;
        if !self.rows().contains(&self.row) {
            self.row = Row::Create;
        }
    }

    pub fn rows(&self) -> Vec<Row> {
        let resumes = (0..self.tickets.len()).map(Row::Resume);
        [Row::Name, Row::Create, Row::Join, Row::Watch].into_iter().chain(resumes).collect()
    }

    pub fn handle_event(&mut self, event: &Event) -> Option<Answer> {
        let rows = self.rows();
        match (input::typed_key(event), self.row) {
            (Some(KeyCode::Esc), _) => return Some(Answer::Back),
            (Some(KeyCode::Enter), _) => return self.choose().map(Answer::Enter),
            (Some(KeyCode::Up | KeyCode::BackTab), _) => step(&mut self.row, &rows, -1),
            (Some(KeyCode::Down | KeyCode::Tab), _) => step(&mut self.row, &rows, 1),
            (Some(KeyCode::Left), Row::Create) => step(&mut self.clock, &TimeLimit::CHOICES, -1),
            (Some(KeyCode::Right), Row::Create) => step(&mut self.clock, &TimeLimit::CHOICES, 1),
            (Some(KeyCode::Char('c' | 'C')), _) if !self.is_typing() => {
                return Some(Answer::Enter(self.create()));
            }
            (Some(KeyCode::Char('j' | 'J')), _) if !self.is_typing() => self.row = Row::Join,
            (_, Row::Name) => input::edit_field(&mut self.name, event),
            // A code that is read out may be typed with spaces.
            (Some(KeyCode::Char(' ')), _) | (_, Row::Create | Row::Resume(_)) => {}
            (_, Row::Join | Row::Watch) => input::edit_field(&mut self.code, event),
        }
        None
    }

    /// Returns whether letters go into a name or a code, and so are not commands.
    pub fn is_typing(&self) -> bool {
        matches!(self.row, Row::Name | Row::Join | Row::Watch)
    }

    pub fn create(&mut self) -> Entry {
        self.row = Row::Create;
        new_room(self.name.as_str().parse().ok(), self.clock)
    }

    fn choose(&mut self) -> Option<Entry> {
        let name: Option<Name> = self.name.as_str().parse().ok();
        match (self.row, self.code.as_str().parse::<RoomCode>()) {
            (Row::Name, _) => self.row = Row::Create,
            (Row::Create, _) => return Some(self.create()),
            (Row::Resume(index), _) => return Some(Entry::Resume(self.tickets[index].clone())),
            (Row::Join, Ok(room)) => return Some(Entry::Join { room, name }),
            (Row::Watch, Ok(room)) => return Some(Entry::Watch(room)),
            (Row::Join | Row::Watch, Err(_)) => {
                self.message = Some("Type the room's four letters".to_owned());
            }
        }
        None
    }
}
