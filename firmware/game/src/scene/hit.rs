//! Finds the control under a finger: hit testing.

use embedded_graphics::prelude::*;

use super::control::{Control, Exit, Setting};
use super::state::{Gesture, Mode, Scene};
use crate::layout::{self, Button};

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
            Control::ListedMove(place) => self.listed_ply(place.into()).is_some(),
            Control::Clear | Control::Reset => self.question.is_none(),
            Control::Earlier => self.listed_moves().is_some_and(|moves| moves.start > 0),
            Control::Later => {
                self.listed_moves().is_some_and(|moves| moves.end < self.contest.move_count())
            }
            Control::Choice(_) | Control::OutsidePicker | Control::Exit(Exit::Done) => true,
        }
    }

    pub(super) fn control_at(&self, point: Point) -> Option<Control> {
        // A disabled arrow still takes the press, which would otherwise close the list.
        let is_hit = |control: &Control| {
            control.reach(self.layout).contains(point)
                && (self.offers(*control) || matches!(control, Control::Earlier | Control::Later))
        };
        let buttons = Button::ALL.map(Control::Button).into_iter();
        match self.mode {
            Mode::Menu => {
                let arrows =
                    |setting: Setting| [Control::StepBack(setting), Control::StepForward(setting)];
                let exits = Exit::ALL.map(Control::Exit);
                Setting::ALL.into_iter().flat_map(arrows).chain(exits).find(is_hit)
            }
            Mode::Free(_) => buttons.chain([Control::Clear, Control::Reset]).find(is_hit),
            Mode::Play if self.is_promoting() && !layout::PICKER.contains(point) => {
                Some(Control::OutsidePicker)
            }
            Mode::Play if self.is_promoting() => {
                (0..layout::PICKER_KINDS.len() as u8).map(Control::Choice).find(is_hit)
            }
            Mode::Play | Mode::Review(_) => {
                let in_the_list = || {
                    let moves = (0..2 * self.listed_moves()?.len() as u8).map(Control::ListedMove);
                    moves.chain([Control::Earlier, Control::Later]).find(is_hit)
                };
                buttons.chain([Control::LastMove]).find(is_hit).or_else(in_the_list)
            }
        }
    }
}
