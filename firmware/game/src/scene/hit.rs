//! Finds the control under a finger: hit testing.

use embedded_graphics::prelude::*;

use super::control::Control::{
    Choice, Clear, Earlier, LastMove, Later, Reset, StepBack, StepForward,
};
use super::control::{Control, Exit, Setting};
use super::state::{Gesture, Mode, Scene};
use crate::layout::{self, Button};

const LEFT: Control = Control::Button(Button::Left);
const RIGHT: Control = Control::Button(Button::Right);
const SMALL: Control = Control::Button(Button::Small);

static IN_A_GAME: [Control; 4] = [LEFT, RIGHT, SMALL, LastMove];
static WITH_THE_LIST: [Control; 6] = [LEFT, RIGHT, SMALL, LastMove, Earlier, Later];
static ON_THE_FREE_BOARD: [Control; 5] = [LEFT, RIGHT, SMALL, Clear, Reset];
static IN_THE_PICKER: [Control; layout::PICKER_KINDS.len()] =
    [Choice(0), Choice(1), Choice(2), Choice(3)];
#[rustfmt::skip]
static IN_THE_MENU: [Control; 2 * Setting::ALL.len() + Exit::ALL.len()] = [
    StepBack(Setting::Opponent), StepForward(Setting::Opponent),
    StepBack(Setting::Side), StepForward(Setting::Side),
    StepBack(Setting::Clock), StepForward(Setting::Clock),
    StepBack(Setting::Theme), StepForward(Setting::Theme),
    StepBack(Setting::Sound), StepForward(Setting::Sound),
    StepBack(Setting::Input), StepForward(Setting::Input),
    Control::Exit(Exit::TakeBack), Control::Exit(Exit::FreeBoard), Control::Exit(Exit::Done),
];

impl Scene {
    /// The control that would act if the finger lifted now.
    pub fn pressed(&self) -> Option<Control> {
        let (point, Gesture::Press(control)) = self.finger? else { return None };
        self.control_at(point).filter(|found| *found == control)
    }

    /// Whether a control that is on the screen would do anything.
    pub fn offers(&self, control: Control) -> bool {
        match control {
            Control::Button(button) => self.is_enabled(button),
            Control::StepBack(setting) | Control::StepForward(setting) => self.can_change(setting),
            Control::Exit(Exit::TakeBack) => self.contest.can_take_back(),
            Control::Exit(Exit::FreeBoard) => !self.contest.is_online(),
            Control::LastMove => self.question.is_none() && self.shows_last_move(),
            Control::Clear | Control::Reset => self.question.is_none(),
            Control::Earlier => self.listed_moves().is_some_and(|moves| moves.start > 0),
            Control::Later => {
                self.listed_moves().is_some_and(|moves| moves.end < self.contest.move_count())
            }
            Control::Choice(_) | Control::OutsidePicker | Control::Exit(Exit::Done) => true,
        }
    }

    pub(super) fn control_at(&self, point: Point) -> Option<Control> {
        let controls: &[Control] = match self.mode {
            Mode::Menu => &IN_THE_MENU,
            Mode::Free(_) => &ON_THE_FREE_BOARD,
            Mode::Play if !self.is_promoting() && self.listed_moves().is_some() => &WITH_THE_LIST,
            Mode::Play if !self.is_promoting() => &IN_A_GAME,
            Mode::Play if layout::PICKER.contains(point) => &IN_THE_PICKER,
            Mode::Play => return Some(Control::OutsidePicker),
        };
        // A disabled arrow still takes the press, which would otherwise close the list.
        let takes_it =
            |control: Control| self.offers(control) || matches!(control, Earlier | Later);
        controls
            .iter()
            .copied()
            .find(|&control| control.reach().contains(point) && takes_it(control))
    }
}
