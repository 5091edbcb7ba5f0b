//! Turns gestures into moves, and reports what happened. It owns no rules and draws nothing.

mod buttons;
mod control;
mod free_board;
mod hand;
mod hit;
mod menu;
mod move_list;
mod state;

use core::mem::{Discriminant, discriminant};

use chess::{Board, Move, Position, Side};
use embedded_graphics::prelude::*;

pub(crate) use self::buttons::Action;
pub(crate) use self::control::{Control, Exit, Setting};
pub(crate) use self::free_board::FreeBoard;
pub(crate) use self::state::{Gesture, HeldPiece, Mode, Overlay, Question, Scene};
use crate::contest::Opponent;
use crate::event::Event;
use crate::layout;
use crate::settings::Input;

/// A touch is clamped to this many pixels from the origin, so that sums cannot overflow.
const MAX_TOUCH_COORDINATE: i32 = 1000;

/// A new screen ignores presses for this long, so that a double tap cannot answer the question that
/// its first tap opened. Pieces can still be picked up at once.
const GUARD_MS: u32 = 400;

/// Identifies what is showing. When it changes, the [`GUARD_MS`] delay starts again.
#[derive(PartialEq)]
struct ScreenId {
    mode: Discriminant<Mode>,
    question: Option<Question>,
    overlay: Option<Discriminant<Overlay>>,
}

impl Scene {
    /// Runs one frame, which reports at most one event.
    pub fn update(
        &mut self,
        ms: u32,
        finger: Option<Point>,
        opponent: &mut Opponent,
    ) -> Option<Event> {
        let before = self.screen_id();
        self.shown_ms = self.shown_ms.saturating_add(ms);
        let event = match self.mode {
            Mode::Play => self.play_frame(ms, finger, opponent),
            Mode::Menu | Mode::Free(_) => self.touch(finger),
        };
        if let Some(event) = event {
            self.follow(event);
        }
        if self.screen_id() != before {
            self.shown_ms = 0;
        }
        event
    }

    /// Ends the [`GUARD_MS`] delay, so that a new screen can be pressed at once.
    pub fn end_guard(&mut self) {
        self.shown_ms = self.shown_ms.max(GUARD_MS);
    }

    fn screen_id(&self) -> ScreenId {
        ScreenId {
            mode: discriminant(&self.mode),
            question: self.question,
            overlay: self.overlay.as_ref().map(discriminant),
        }
    }

    /// Shows the result when an event ends the game, and hides it when play resumes.
    fn follow(&mut self, event: Event) {
        match event {
            Event::Lifted | Event::Changed => {}
            Event::NewGame | Event::TookBack(_) => self.overlay = self.result(),
            Event::Moved { outcome: None, .. } => {}
            Event::Moved { .. } | Event::Resigned | Event::TimedOut | Event::Ended => {
                // A timeout or the computer's move can end the game in the middle of a gesture.
                self.overlay = self.result();
                self.question = None;
                self.tapped = None;
                self.finger = self.finger.map(|(point, _)| (point, Gesture::Ignored));
            }
        }
    }

    /// Runs a frame of play. The clock goes first, then the player, then the computer.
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
        let near = |at: Point| {
            Point::new(
                at.x.clamp(-MAX_TOUCH_COORDINATE, MAX_TOUCH_COORDINATE),
                at.y.clamp(-MAX_TOUCH_COORDINATE, MAX_TOUCH_COORDINATE),
            )
        };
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
            (Some((point, Gesture::Drag(held))), None) => self.put(held, self.aim(held, point)),
            (Some((point, Gesture::Press(control))), None)
                if self.control_at(point) == Some(control) =>
            {
                self.act(control)
            }
            (Some((_, Gesture::Press(_) | Gesture::Ignored)), None) => None,
        }
    }

    fn press(&mut self, point: Point) -> (Gesture, Option<Event>) {
        if let Some(control) = self.control_at(point) {
            if self.shown_ms < GUARD_MS {
                return (Gesture::Ignored, None);
            }
            self.tapped = None;
            return (Gesture::Press(control), None);
        }
        if layout::BOARD.contains(point) {
            self.overlay = None;
        }
        // Touching anything but a button cancels a confirmation.
        self.question.take_if(|question| matches!(question, Question::Confirm(_)));
        match (self.settings.input, self.piece_to_lift(point)) {
            (Input::Tap, held) => (Gesture::Ignored, self.tap(point, held)),
            (Input::Drag, Some(held)) => (Gesture::Drag(held), Some(Event::Lifted)),
            (Input::Drag, None) => (Gesture::Ignored, None),
        }
    }

    fn act(&mut self, control: Control) -> Option<Event> {
        let question = self.question.take();
        match control {
            Control::Button(button) => return self.press_button(button, question),
            Control::Choice(index) => {
                let Some(Question::Promotion { from, to }) = question else { return None };
                let promotion = Some(layout::PICKER_KINDS[index]);
                return self.contest.play(Move { from, to, promotion });
            }
            Control::StepBack(setting) => return Some(self.change(setting, -1)),
            Control::StepForward(setting) => return Some(self.change(setting, 1)),
            Control::Exit(exit) => return self.leave_menu(exit),
            Control::LastMove => self.toggle_move_list(),
            Control::Earlier if self.offers(control) => self.turn_pages_back(1),
            Control::Later => self.turn_pages_back(-1),
            Control::Clear => self.set_out(Board::default()),
            Control::Reset => self.set_out(*Position::start().board()),
            Control::Earlier | Control::OutsidePicker => {}
        }
        None
    }

    fn set_out(&mut self, board: Board) {
        self.mode = Mode::Free(FreeBoard::new(board, Side::White));
    }
}

#[cfg(feature = "online")]
impl Scene {
    /// Applies the events that the server has caused since the last frame.
    pub fn catch_up(&mut self, events: &[Event]) {
        let before = self.screen_id();
        for &event in events {
            if event == Event::NewGame {
                self.settings.side = self.contest.near_side();
                self.question = None;
            }
            self.follow(event);
        }
        // The connection can be lost in the middle of a gesture or a question.
        if !self.contest.is_players_turn() {
            self.tapped = None;
            if let Some((_, gesture @ Gesture::Drag(_))) = &mut self.finger {
                *gesture = Gesture::Ignored;
            }
        }
        let is_void = match self.question {
            Some(Question::Promotion { .. }) => !self.contest.is_players_turn(),
            Some(Question::Confirm(_)) => !self.contest.can_resign(),
            None => false,
        };
        if is_void {
            self.question = None;
        }
        if self.screen_id() != before {
            self.shown_ms = 0;
        }
    }
}
