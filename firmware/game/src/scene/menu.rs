//! What the menu offers, and what choosing it does.

use assets::Theme;
use opponent::Level;

use super::control::Item;
use super::free_board::FreeBoard;
use super::state::{Mode, Scene};
use crate::contest::Opponent;
use crate::event::Event;
use crate::settings::{Input, TimeLimit};

impl Scene {
    pub fn offers(&self, item: Item) -> bool {
        match item {
            Item::Opponent => Opponent::IS_BUILT,
            Item::Sound => cfg!(feature = "sound"),
            Item::TakeBack => self.contest.can_take_back(),
            _ => true,
        }
    }

    pub(super) fn choose(&mut self, item: Item) -> Option<Event> {
        const OPPONENTS: [Option<Level>; 4] =
            [None, Some(Level::Easy), Some(Level::Medium), Some(Level::Hard)];
        let settings = &mut self.settings;
        match item {
            Item::Opponent => step(&mut settings.opponent, &OPPONENTS),
            Item::Side => settings.side = !settings.side,
            Item::Clock => step(&mut settings.clock, &TimeLimit::ALL),
            Item::Theme => step(&mut settings.theme, Theme::ALL),
            Item::Sound => settings.has_sound ^= true,
            Item::Input => step(&mut settings.input, &[Input::Drag, Input::Tap]),
            Item::TakeBack | Item::FreeBoard | Item::Done => return self.leave(item),
        }
        self.contest.seat(settings);
        Some(Event::Changed)
    }

    fn leave(&mut self, item: Item) -> Option<Event> {
        // Only now, so that stepping through the limits and back leaves the clocks alone.
        self.contest.set_clock(self.settings.clock);
        let position = self.contest.game().position();
        self.mode = match item {
            Item::FreeBoard => {
                Mode::Free(FreeBoard::new(*position.board(), position.side_to_move()))
            }
            _ => Mode::Play,
        };
        if item == Item::TakeBack { self.contest.take_back() } else { None }
    }
}

/// Moves on to the next of the `choices`, and round to the first.
fn step<T: Copy + PartialEq>(value: &mut T, choices: &[T]) {
    let next = choices.iter().position(|choice| choice == value).map_or(0, |at| at + 1);
    *value = choices[next % choices.len()];
}
