//! Decides what the four buttons of the panel do.

use chess::Position;

use super::state::{Mode, Question, Scene};
use crate::contest::Proposal;
use crate::event::Event;
use crate::layout::Button;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    NewGame,
    /// Replaces `NewGame` online: starts the game, or offers or accepts a draw or a rematch.
    Propose,
    Resign,
    /// Opens the list of a finished game's moves, or closes it.
    Moves,
    TakeBack,
    Menu,
    /// Reviews the position before the one on show.
    Previous,
    /// Reviews the position after the one on show.
    Next,
    /// Ends a review.
    Return,
    /// Starts a game from the free board.
    Play,
    /// Leaves the free board, and returns to the game unchanged.
    Back,
    /// Changes the side to move on the free board.
    Turn,
}

impl Scene {
    pub fn action(&self, button: Button) -> Action {
        match (&self.mode, button) {
            (Mode::Review(_), Button::Left) => Action::Previous,
            (Mode::Review(_), Button::Right) => Action::Next,
            (Mode::Review(_), Button::Middle) => Action::Return,
            (_, Button::Middle) => Action::TakeBack,
            (_, Button::Left) if self.contest.is_online() => Action::Propose,
            (Mode::Play | Mode::Menu, Button::Left) => Action::NewGame,
            (Mode::Play | Mode::Menu, Button::Right) if self.result().is_some() => Action::Moves,
            (Mode::Play | Mode::Menu, Button::Right) => Action::Resign,
            (Mode::Play | Mode::Review(_) | Mode::Menu, Button::Small) => Action::Menu,
            (Mode::Free(_), Button::Left) => Action::Play,
            (Mode::Free(_), Button::Right) => Action::Back,
            (Mode::Free(_), Button::Small) => Action::Turn,
        }
    }

    pub(super) fn is_enabled(&self, button: Button) -> bool {
        match (self.action(button), &self.mode) {
            (Action::Menu | Action::Turn, _) => self.question.is_none(),
            (Action::Moves, _) => self.layout.is_roomy || self.contest.plies() > 0,
            (Action::TakeBack, Mode::Play) => {
                self.question.is_none() && self.contest.can_take_back()
            }
            (Action::TakeBack, _) => false,
            (Action::Previous, _) => self.moment().plies > 0,
            (Action::Next, _) => !self.is_at_the_latest_position(),
            (Action::Return, _) => true,
            (Action::Play, Mode::Free(free)) => free.position.is_ok(),
            // While a question is asked, both buttons are its answers.
            _ if !self.contest.is_online() || self.question.is_some() => true,
            (Action::Propose, _) => self.contest.can_propose(),
            _ => self.contest.can_resign(),
        }
    }

    /// Handles a press of `button`. `asked` is the question that was showing, which any button but
    /// the one that asked it answers with no.
    pub(super) fn press_button(
        &mut self,
        button: Button,
        asked: Option<Question>,
    ) -> Option<Event> {
        match asked {
            None if self.would_discard_a_game(button) => {
                self.question = Some(Question::Confirm(button));
                None
            }
            None => self.perform(button),
            Some(question) if question == Question::Confirm(button) => self.perform(button),
            Some(_) => None,
        }
    }

    fn would_discard_a_game(&self, button: Button) -> bool {
        match self.action(button) {
            Action::NewGame | Action::Play => self.contest.is_in_progress(),
            Action::Propose => self.contest.proposal() == Some(Proposal::Draw),
            Action::Resign => true,
            Action::Moves
            | Action::TakeBack
            | Action::Menu
            | Action::Previous
            | Action::Next
            | Action::Return
            | Action::Back
            | Action::Turn => false,
        }
    }

    fn perform(&mut self, button: Button) -> Option<Event> {
        match (self.action(button), &mut self.mode) {
            (Action::NewGame, _) => return Some(self.contest.restart(Position::start())),
            (Action::Resign, _) => return self.contest.resign(),
            (Action::Propose, _) => self.contest.propose(),
            (Action::Play, Mode::Free(free)) => {
                let position = free.position.ok()?;
                self.mode = Mode::Play;
                return Some(self.contest.restart(position));
            }
            (Action::Turn, Mode::Free(free)) => free.pass_turn(),
            (Action::Moves, _) => self.toggle_move_list(),
            (Action::TakeBack, _) => return self.contest.take_back(),
            (Action::Previous, _) => self.review(self.moment().plies - 1),
            // The review goes on at the latest position, or one press too many would be on RESIGN.
            (Action::Next, _) => self.review(self.moment().plies + 1),
            (Action::Return, _) => self.uncover_board(),
            (Action::Menu, _) => {
                self.list_rows_back = 0;
                self.mode = Mode::Menu;
                self.overlay = None;
            }
            (Action::Back | Action::Play | Action::Turn, _) => self.mode = Mode::Play,
        }
        None
    }
}
