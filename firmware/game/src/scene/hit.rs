//! Which control a finger is on.

use embedded_graphics::prelude::*;

use super::control::{Control, Exit, Setting};
use super::state::{Gesture, Mode, Overlay, Scene};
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
            Control::StepBack(setting) | Control::StepOn(setting) => setting.is_built(),
            Control::Exit(Exit::TakeBack) => self.contest.can_take_back(),
            Control::LastMove => self.question.is_none() && self.shows_last_move(),
            Control::Clear | Control::Reset => self.question.is_none(),
            Control::Earlier => self.listed_moves().is_some_and(|moves| moves.start > 0),
            Control::Later => {
                self.listed_moves().is_some_and(|moves| moves.end < self.contest.move_count())
            }
            Control::Choice(_) | Control::OutsidePicker | Control::Exit(_) => true,
        }
    }

    pub(super) fn control_at(&self, point: Point) -> Option<Control> {
        let hit = |control: &Control| control.reach().contains(point) && self.offers(*control);
        let buttons = Button::ALL.map(Control::Button).into_iter();
        match self.mode {
            Mode::Menu => {
                let arrows = Setting::ALL.map(|row| [Control::StepBack(row), Control::StepOn(row)]);
                arrows.into_iter().flatten().chain(Exit::ALL.map(Control::Exit)).find(hit)
            }
            Mode::Free(_) => buttons.chain([Control::Clear, Control::Reset]).find(hit),
            Mode::Play if !self.is_promoting() => {
                // An arrow with nowhere to go must not let the press through to close the list.
                let is_listing = matches!(self.overlay, Some(Overlay::Moves { .. }));
                let mut arrows = [Control::Earlier, Control::Later].into_iter();
                let arrow = arrows.find(|arrow| is_listing && arrow.reach().contains(point));
                arrow.or_else(|| buttons.chain([Control::LastMove]).find(hit))
            }
            Mode::Play if layout::PICKER.contains(point) => {
                (0..layout::PICKER_KINDS.len()).map(Control::Choice).find(hit)
            }
            Mode::Play => Some(Control::OutsidePicker),
        }
    }
}
