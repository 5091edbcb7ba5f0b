//! Opens the list of moves, and turns its pages.

use core::ops::Range;

use super::state::{Mode, Overlay, Scene};
use crate::layout::LISTED_MOVES;

impl Scene {
    /// Returns whether the status line shows the last move. A finished game's status needs the
    /// whole line.
    pub fn shows_last_move(&self) -> bool {
        let has_moves = self.contest.plies().next().is_some();
        matches!(self.mode, Mode::Play) && has_moves && self.contest.mover().is_some()
    }

    /// Which of the game's numbered moves the list shows, if it is open.
    pub fn listed_moves(&self) -> Option<Range<usize>> {
        let Some(Overlay::Moves { pages_back }) = self.overlay else { return None };
        let count = self.contest.move_count();
        let start = count.saturating_sub((pages_back + 1) * LISTED_MOVES);
        Some(start..count.min(start + LISTED_MOVES))
    }

    pub(super) fn toggle_move_list(&mut self) {
        self.overlay = match self.overlay {
            Some(Overlay::Moves { .. }) => self.result(),
            Some(Overlay::Result) | None => Some(Overlay::Moves { pages_back: 0 }),
        };
    }

    pub(super) fn turn_pages_back(&mut self, pages: isize) {
        if let Some(Overlay::Moves { pages_back }) = &mut self.overlay {
            *pages_back = pages_back.saturating_add_signed(pages);
        }
    }
}
