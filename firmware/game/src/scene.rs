//! Turns gestures into moves, and reports what happened. It owns no rules and draws nothing.

mod buttons;
mod control;
mod free_board;
mod hand;
mod hit;
mod menu;
mod move_list;
mod review;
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

/// A touch is clamped to this many pixels from the origin, so that sums cannot overflow.
const MAX_TOUCH_COORDINATE: i32 = 1000;

/// A new screen ignores presses for this long, so that a double tap cannot answer the question that
/// its first tap opened. Pieces can still be picked up at once.
const GUARD_MS: u32 = 400;

/// When a move ends the game, the result waits this long, so that the move is seen.
const RESULT_DELAY_MS: u32 = 1000;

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
        self.guard_ms = self.guard_ms.saturating_sub(ms);
        let event = match self.mode.lets_time_pass() {
            true => self.play_frame(ms, finger, opponent),
            false => self.touch(finger),
        };
        let event = event.or_else(|| self.contest.warn_of_low_time());
        if let Some(event) = event {
            self.follow(event);
        }
        self.notice_new_screen(before);
        event
    }

    /// Ends the [`GUARD_MS`] delay, so that a new screen can be pressed at once.
    pub fn end_guard(&mut self) {
        self.guard_ms = 0;
    }

    fn notice_new_screen(&mut self, before: ScreenId) {
        if self.screen_id() != before {
            (self.shown_ms, self.guard_ms) = (0, GUARD_MS);
        }
    }

    /// Takes away the list of moves or an earlier position, if either hides the game.
    pub fn uncover_board(&mut self) {
        self.overlay.take_if(|overlay| *overlay == Overlay::Moves);
        self.return_to_the_game();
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
            Event::Lifted | Event::LowTime | Event::Changed => {}
            Event::Moved { outcome: None, .. } => self.follow_move(),
            Event::Moved { .. } => self.end_game(RESULT_DELAY_MS),
            Event::Resigned | Event::TimedOut | Event::Ended => self.end_game(0),
            Event::NewGame | Event::TookBack(_) => {
                self.return_to_the_game();
                self.list_rows_back = 0;
                self.overlay = self.result();
            }
        }
    }

    fn end_game(&mut self, delay_ms: u32) {
        self.return_to_the_game();
        self.list_rows_back = 0;
        self.overlay = Some(Overlay::Result { delay_ms });
        // A timeout or the computer's move can end the game in the middle of a gesture.
        self.question = None;
        self.tapped = None;
        self.finger = self.finger.map(|(point, _)| (point, Gesture::Ignored));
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
        if self.mode.lets_time_pass() { self.contest.think(opponent) } else { None }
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
            (Some((point, Gesture::Drag(held))), None) => self.release(held, point),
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
            if self.guard_ms > 0 {
                return (Gesture::Ignored, None);
            }
            self.tapped = None;
            return (Gesture::Press(control), None);
        }
        // Touching anything but a button cancels a confirmation.
        self.question.take_if(|question| matches!(question, Question::Confirm(_)));
        if layout::BOARD.contains(point) {
            // A result that is still waiting has not been seen, so it cannot be dismissed.
            if self.overlay_age_ms().is_some() {
                self.overlay = None;
            }
            let were_the_pieces_elsewhere = !self.is_at_the_latest_position();
            self.return_to_the_game();
            if were_the_pieces_elsewhere {
                return (Gesture::Ignored, None);
            }
        }
        self.press_board(point)
    }

    fn act(&mut self, control: Control) -> Option<Event> {
        let question = self.question.take();
        let page = self.layout.list.rows as isize;
        match control {
            Control::Button(button) => return self.press_button(button, question),
            Control::Choice(index) => {
                let Some(Question::Promotion { from, to }) = question else { return None };
                let promotion = Some(layout::PICKER_KINDS[usize::from(index)]);
                return self.contest.play(Move { from, to, promotion });
            }
            Control::StepBack(setting) => return Some(self.change(setting, -1)),
            Control::StepForward(setting) => return Some(self.change(setting, 1)),
            Control::Exit(exit) => return self.leave_menu(exit),
            Control::LastMove => self.toggle_move_list(),
            Control::ListedMove(place) => self.go_to(self.listed_ply(place.into())? + 1),
            Control::Earlier => self.scroll_list(-page),
            Control::Later => self.scroll_list(page),
            Control::Clear => self.set_out(Board::default()),
            Control::Reset => self.set_out(*Position::start().board()),
            Control::OutsidePicker => {}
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
        self.notice_new_screen(before);
    }
}
