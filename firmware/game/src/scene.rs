//! Turns gestures into moves, and reports what happened. It owns no rules and draws nothing.

mod buttons;
mod free_board;
mod hand;
mod menu;

use chess::{Board, Move, Square};
use embedded_graphics::prelude::*;

pub(crate) use self::buttons::Action;
pub(crate) use self::free_board::FreeBoard;
pub(crate) use self::hand::Grip;
pub(crate) use self::menu::Item;
use crate::app::Setup;
use crate::contest::{Contest, Opponent};
use crate::event::Event;
use crate::layout::{self, Button, Facing};
use crate::settings::{Input, Settings};

/// Farther off the screen than this is all the same, and keeps sums from overflowing.
const REACH: i32 = 1000;

/// What the finger on the screen is doing. Only a press decides it, so the end of a drag can
/// never press a button.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gesture {
    Drag(Grip),
    /// Acts if it ends on the control where it began.
    Press(Control),
    /// Has nothing more to do.
    Stray,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Control {
    Button(Button),
    /// One of [`layout::PICKER_KINDS`].
    Choice(usize),
    OutsidePicker,
    Item(Item),
}

/// What the player is being asked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Question {
    Promotion {
        from: Square,
        to: Square,
    },
    /// Pressing this button again confirms it, and the other cancels.
    Confirm(Button),
}

/// Away from [`Mode::Play`] the game is out of sight, so the clocks and the computer wait.
pub(crate) enum Mode {
    Play,
    Menu,
    Free(FreeBoard),
}

pub(crate) struct Scene {
    pub contest: Contest,
    pub settings: Settings,
    pub mode: Mode,
    pub question: Option<Question>,
    /// Where the finger is, and what it is doing.
    pub finger: Option<(Point, Gesture)>,
    /// The piece that was tapped, and waits for its square.
    pub tapped: Option<Grip>,
}

impl Scene {
    pub fn new(Setup { settings, position, seed }: Setup) -> Self {
        let contest = Contest::new(position, &settings, seed);
        Self { contest, settings, mode: Mode::Play, question: None, finger: None, tapped: None }
    }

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
        let event = (self.contest.advance(ms))
            .or_else(|| self.touch(finger))
            .or_else(|| matches!(self.mode, Mode::Play).then(|| self.contest.think(opponent))?)?;
        if self.contest.mover().is_none() {
            // A flag or the computer can end the game in the middle of a gesture.
            (self.question, self.tapped) = (None, None);
            self.finger = self.finger.map(|(point, _)| (point, Gesture::Stray));
        }
        Some(event)
    }

    pub fn facing(&self) -> Facing {
        Facing(self.settings.side)
    }

    /// The pieces on show.
    pub fn board(&self) -> &Board {
        match &self.mode {
            Mode::Free(free) => &free.board,
            Mode::Play | Mode::Menu => self.contest.game().position().board(),
        }
    }

    /// The control that would act if the finger lifted now.
    pub fn pressed(&self) -> Option<Control> {
        let (point, Gesture::Press(control)) = self.finger? else { return None };
        self.control_at(point).filter(|found| *found == control)
    }

    pub fn is_promoting(&self) -> bool {
        matches!(self.question, Some(Question::Promotion { .. }))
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
            (Some((point, Gesture::Press(control))), None) => {
                (self.control_at(point) == Some(control)).then(|| self.act(control))?
            }
            (Some((_, Gesture::Stray)), None) => None,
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
