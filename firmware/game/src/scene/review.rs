//! Shows an earlier position of the game, and returns from it.

use super::state::{Gesture, Mode, Scene};

impl Scene {
    /// Shows the position after this many of the contest's half-moves.
    pub(super) fn review(&mut self, plies: usize) {
        self.mode = Mode::Review(self.contest.after(plies));
        self.overlay = None;
        self.tapped = None;
        self.scroll_to_the_position();
    }

    /// Reviews a position, but goes back to the game if it is the latest one.
    pub(super) fn go_to(&mut self, plies: usize) {
        self.review(plies);
        if self.is_at_the_latest_position() {
            self.return_to_the_game();
        }
    }

    /// Steps through the game, unless the player is in the middle of something else.
    pub fn browse(&mut self, plies: isize) {
        if self.mode.lets_time_pass() && self.question.is_none() && self.finger.is_none() {
            self.go_to(self.moment().plies.saturating_add_signed(plies));
        }
    }

    /// Scrolls the list for a move that has just been made. A review goes on, since ending it would
    /// put NEW GAME and UNDO under a finger that is stepping through the game.
    pub(super) fn follow_move(&mut self) {
        match self.mode {
            Mode::Review(moment) => {
                // A full history drops its oldest move, which renumbers the rest.
                let plies = self.contest.plies_up_to(&moment.position);
                self.mode = Mode::Review(self.contest.after(plies));
                self.scroll_to_the_position();
            }
            Mode::Play | Mode::Menu | Mode::Free(_) => self.list_rows_back = 0,
        }
    }

    /// Ends a review, if there is one. A press that began in it is dropped, since the buttons now
    /// mean other things.
    pub fn return_to_the_game(&mut self) {
        if matches!(self.mode, Mode::Review(_)) {
            self.mode = Mode::Play;
            self.list_rows_back = 0;
            self.finger = self.finger.map(|(point, _)| (point, Gesture::Ignored));
        }
    }

    pub fn is_at_the_latest_position(&self) -> bool {
        self.moment().plies == self.contest.plies()
    }
}
