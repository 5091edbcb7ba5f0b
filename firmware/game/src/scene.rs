//! Turns gestures into moves, and reports what happened. It owns no rules and draws nothing.

mod buttons;
mod control;
mod free_board;
mod grip;
mod hand;
mod menu;
mod state;

use chess::Move;
use embedded_graphics::prelude::*;

pub(crate) use self::buttons::Action;
pub(crate) use self::control::{Control, Item};
pub(crate) use self::free_board::FreeBoard;
pub(crate) use self::grip::Grip;
pub(crate) use self::state::{Gesture, Mode, Question, Scene};
use crate::contest::Opponent;
use crate::event::Event;
use crate::layout::{self, Button};
use crate::settings::Input;

/// Farther off the screen than this is all the same, and keeps sums from overflowing.
const REACH: i32 = 1000;

impl Scene {
    /// One frame, in which at most one thing happens.
    pub fn update(
        &mut self,
        ms: u32,
        finger: Option<Point>,
        opponent: &mut Opponent,
    ) -> Option<Event> {
        if !matches!(self.mode, Mode::Play) {
            return self.touch(finger);
        }
        let event = self.play_frame(ms, finger, opponent)?;
        if self.contest.mover().is_none() {
            // A flag or the computer can end the game in the middle of a gesture.
            self.question = None;
            self.tapped = None;
            self.finger = self.finger.map(|(point, _)| (point, Gesture::Stray));
        }
        Some(event)
    }

    /// The control that would act if the finger lifted now.
    pub fn pressed(&self) -> Option<Control> {
        let (point, Gesture::Press(control)) = self.finger? else { return None };
        self.control_at(point).filter(|found| *found == control)
    }

    /// The clock comes first, then the player, then the computer.
    fn play_frame(
        &mut self,
        ms: u32,
        finger: Option<Point>,
        opponent: &mut Opponent,
    ) -> Option<Event> {
        if let Some(event) = self.contest.advance(ms) {
            return Some(event);
        }
        if let Some(event) = self.touch(finger) {
            return Some(event);
        }
        // That touch may have opened the menu, and then the computer waits.
        match self.mode {
            Mode::Play => self.contest.think(opponent),
            Mode::Menu | Mode::Free(_) => None,
        }
    }

    fn touch(&mut self, point: Option<Point>) -> Option<Event> {
        let near = |at: Point| Point::new(at.x.clamp(-REACH, REACH), at.y.clamp(-REACH, REACH));
        match (self.finger.take(), point.map(near)) {
            (None, None) => None,
            (None, Some(point)) => {
                let (gesture, event) = self.press(point);
                self.finger = Some((point, gesture));
                event
            }
            (Some((_, gesture)), Some(point)) => {
                self.finger = Some((point, gesture));
                None
            }
            (Some((point, Gesture::Drag(grip))), None) => {
                self.put(grip, self.facing().square_at(point))
            }
            (Some((point, Gesture::Press(control))), None)
                if self.control_at(point) == Some(control) =>
            {
                self.act(control)
            }
            (Some((_, Gesture::Press(_) | Gesture::Stray)), None) => None,
        }
    }

    fn control_at(&self, point: Point) -> Option<Control> {
        if matches!(self.mode, Mode::Menu) {
            let hit = |item: &Item| item.area().offset(1).contains(point) && self.offers(*item);
            return Item::ALL.into_iter().find(hit).map(Control::Item);
        }
        if !self.is_promoting() {
            let hit = |button: &Button| {
                button.area().offset(2).contains(point) && self.is_enabled(*button)
            };
            return Button::ALL.into_iter().find(hit).map(Control::Button);
        }
        if !layout::PICKER.contains(point) {
            return Some(Control::OutsidePicker);
        }
        let hit = |index: &usize| layout::picker_choice(*index).contains(point);
        (0..layout::PICKER_KINDS.len()).find(hit).map(Control::Choice)
    }

    fn press(&mut self, point: Point) -> (Gesture, Option<Event>) {
        if let Some(control) = self.control_at(point) {
            self.tapped = None;
            return (Gesture::Press(control), None);
        }
        // Going back to the board is an answer too.
        self.question.take_if(|question| matches!(question, Question::Confirm(_)));
        match (self.settings.input, self.grip_at(point)) {
            (Input::Tap, grip) => (Gesture::Stray, self.tap(point, grip)),
            (Input::Drag, Some(grip)) => (Gesture::Drag(grip), Some(Event::Lifted)),
            (Input::Drag, None) => (Gesture::Stray, None),
        }
    }

    fn act(&mut self, control: Control) -> Option<Event> {
        match (control, self.question.take()) {
            (Control::Choice(index), Some(Question::Promotion { from, to })) => {
                self.contest.play(Move { from, to, promotion: Some(layout::PICKER_KINDS[index]) })
            }
            (Control::Item(item), _) => self.choose(item),
            (Control::Button(button), None) if self.would_discard_a_game(button) => {
                self.question = Some(Question::Confirm(button));
                None
            }
            (Control::Button(button), None) => self.obey(button),
            (Control::Button(button), Some(Question::Confirm(asked))) if asked == button => {
                self.obey(button)
            }
            _ => None,
        }
    }
}
