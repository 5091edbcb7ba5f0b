//! Opens and scrolls the list of moves.

use core::ops::Range;

use super::state::{Mode, Overlay, Scene};

impl Scene {
    /// Returns whether the status line shows the move that led to the position. A finished game's
    /// status needs the whole line.
    pub fn shows_last_move(&self) -> bool {
        let has_room = match self.mode {
            Mode::Play => self.contest.mover().is_some(),
            Mode::Review(_) => true,
            Mode::Menu | Mode::Free(_) => false,
        };
        has_room && !self.layout.is_roomy && self.moment().plies > 0
    }

    /// Which of the game's numbered moves the list shows, if it is open.
    pub fn listed_moves(&self) -> Option<Range<usize>> {
        let is_open = match self.layout.is_roomy {
            true => matches!(self.mode, Mode::Play | Mode::Review(_)),
            false => self.overlay == Some(Overlay::Moves),
        };
        if !is_open {
            return None;
        }
        let end = self.contest.move_count().saturating_sub(self.list_rows_back);
        Some(end.saturating_sub(self.layout.list.rows)..end)
    }

    /// Returns which of the contest's half-moves a place in the list holds, counted from 0.
    pub fn listed_ply(&self, place: usize) -> Option<usize> {
        let ply = (2 * self.listed_moves()?.start + place).checked_sub(self.empty_places())?;
        (ply < self.contest.plies()).then_some(ply)
    }

    /// Opens the list or closes it. Where the list is always open, shows or hides the result.
    pub(super) fn toggle_move_list(&mut self) {
        self.overlay = match (self.overlay, &self.mode) {
            (Some(Overlay::Moves), Mode::Review(_)) => None,
            (Some(Overlay::Moves), _) => self.result(),
            (Some(Overlay::Result { .. }), _) if self.layout.is_roomy => None,
            (None, _) if self.layout.is_roomy => self.result(),
            (Some(Overlay::Result { .. }) | None, _) => Some(Overlay::Moves),
        };
        self.scroll_to_the_position();
    }

    /// Scrolls toward the end of the game by `rows`, or toward its start if that is negative.
    pub fn scroll_list(&mut self, rows: isize) {
        let most = self.contest.move_count().saturating_sub(self.layout.list.rows);
        let back = self.list_rows_back.saturating_add_signed(rows.saturating_neg());
        self.list_rows_back = back.min(most);
    }

    /// Scrolls as little as will show the move that led to the position on the board.
    pub(super) fn scroll_to_the_position(&mut self) {
        let rows_up_to_it = (self.empty_places() + self.moment().plies).div_ceil(2);
        let rows_after_it = self.contest.move_count() - rows_up_to_it;
        let least = (rows_after_it + 1).saturating_sub(self.layout.list.rows);
        self.list_rows_back = self.list_rows_back.clamp(least, rows_after_it);
        self.scroll_list(0);
    }

    /// Returns 1 if Black moved first, which leaves White's place in the first row empty.
    fn empty_places(&self) -> usize {
        self.contest.before_plies().side_to_move().index()
    }
}
