//! Handles the title screen, on which the player sets a game up.

use game::{Opponent, Settings, TimeLimit, step};
use ratatui::crossterm::event::{Event, KeyCode};

use super::input;
use super::online::Start;
use super::play::{Action, RiskyAction};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Row {
    Level,
    Clock,
    Online,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    Play,
    Online(Start),
    Quit,
}

pub struct Title {
    pub settings: Settings,
    /// The row that the left and right keys change.
    pub row: Row,
}

impl Row {
    pub const ALL: &[Self] = match Opponent::IS_BUILT {
        true => &[Self::Level, Self::Clock, Self::Online],
        false => &[Self::Clock, Self::Online],
    };
}

impl Title {
    pub fn new(settings: Settings) -> Self {
        Self { settings, row: Row::ALL[0] }
    }

    pub fn handle_event(&mut self, event: &Event) -> Option<Choice> {
        match input::typed_key(event) {
            Some(KeyCode::Char('c' | 'C')) => Some(Choice::Online(Start::Create)),
            Some(KeyCode::Char('j' | 'J')) => Some(Choice::Online(Start::Join)),
            _ => self.act(input::key(event.as_key_press_event()?, None)?),
        }
    }

    fn act(&mut self, action: Action) -> Option<Choice> {
        match (action, self.row) {
            (Action::Enter, Row::Online) => return Some(Choice::Online(Start::Entrance)),
            (Action::Enter, _) => return Some(Choice::Play),
            (Action::Quit | Action::Ask(RiskyAction::Quit), _) => return Some(Choice::Quit),
            (Action::Step(0, up), _) => step(&mut self.row, Row::ALL, (-up).into()),
            (Action::Step(right, _), Row::Level) => {
                step(&mut self.settings.opponent, &Settings::OPPONENTS, right.into());
            }
            (Action::Step(right, _), Row::Clock) => {
                step(&mut self.settings.clock, &TimeLimit::CHOICES, right.into());
            }
            _ => {}
        }
        None
    }
}
