//! Decides which of the menu's settings can change, and applies the changes.

use assets::Theme;
use assets::board::PieceSet;
use chess::Side;

use super::control::{Exit, Setting};
use super::free_board::FreeBoard;
use super::state::{Mode, Scene};
use crate::contest::Opponent;
use crate::event::Event;
use crate::settings::{Input, Settings, step};
use crate::time_limit::TimeLimit;

impl Setting {
    /// Returns whether this build includes the feature that the setting controls.
    pub fn is_built(self) -> bool {
        match self {
            Self::Opponent => Opponent::IS_BUILT,
            Self::Sound => cfg!(feature = "sound"),
            Self::Pieces | Self::Side | Self::Clock | Self::Theme | Self::Input => true,
        }
    }
}

impl Scene {
    /// Returns whether the player can change a setting. Online, the room decides the opponent and
    /// the clocks.
    pub fn can_change(&self, setting: Setting) -> bool {
        let is_the_rooms = matches!(setting, Setting::Opponent | Setting::Clock);
        setting.is_built() && !(is_the_rooms && self.contest.is_online())
    }

    pub(super) fn change(&mut self, setting: Setting, places: isize) -> Event {
        let settings = &mut self.settings;
        match setting {
            Setting::Pieces => step(&mut settings.pieces, PieceSet::ALL, places),
            Setting::Opponent => step(&mut settings.opponent, &Settings::OPPONENTS, places),
            Setting::Side => step(&mut settings.side, &Side::ALL, places),
            Setting::Clock => step(&mut settings.clock, &TimeLimit::CHOICES, places),
            Setting::Theme => step(&mut settings.theme, Theme::ALL, places),
            Setting::Sound => settings.has_sound = !settings.has_sound,
            Setting::Input => step(&mut settings.input, &Input::ALL, places),
        }
        self.contest.seat_computer(settings);
        Event::Changed
    }

    pub(super) fn leave_menu(&mut self, exit: Exit) -> Option<Event> {
        // The limit applies only on leaving, so stepping through the limits and back resets no
        // clock.
        self.contest.set_clock(self.settings.clock);
        let position = self.contest.game().position();
        self.mode = match exit {
            Exit::FreeBoard => {
                Mode::Free(FreeBoard::new(*position.board(), position.side_to_move()))
            }
            Exit::TakeBack | Exit::Done => Mode::Play,
        };
        if exit == Exit::TakeBack { self.contest.take_back() } else { None }
    }
}
