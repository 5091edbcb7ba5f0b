//! Picks pieces up and puts them down, by dragging or by tapping.

use chess::{Move, Square};
use embedded_graphics::prelude::*;

use super::state::{Gesture, HeldPiece, Mode, Question, Scene};
use crate::event::Event;
use crate::settings::Input;

impl Scene {
    /// Handles a press that is on no control, in the way that the settings ask for.
    pub(super) fn press_board(&mut self, point: Point) -> (Gesture, Option<Event>) {
        let hit = self.piece_to_lift(point);
        if self.settings.input == Input::Tap {
            return (Gesture::Ignored, self.tap(point, hit));
        }
        let Some(held) = hit else { return (Gesture::Ignored, self.tap(point, None)) };
        // A king that was tapped castles if its rook is pressed.
        if let Some(king) = self.tapped
            && let Some(to) = self.aim(king, point).filter(|to| king.targets.contains(*to))
        {
            self.tapped = None;
            return (Gesture::Ignored, self.put(king, Some(to)));
        }
        self.tapped = self.tapped.filter(|tapped| *tapped == held);
        (Gesture::Drag(held), Some(Event::Lifted))
    }

    /// Ends a drag. If tapping is allowed too, a piece that is released where it was picked up has
    /// been tapped, and a second such tap puts it back.
    pub(super) fn release(&mut self, held: HeldPiece, point: Point) -> Option<Event> {
        let was_tapped = self.tapped.take().is_some();
        if self.settings.input == Input::Either && self.piece_to_lift(point) == Some(held) {
            self.tapped = (!was_tapped).then_some(held);
            return None;
        }
        self.put(held, self.aim(held, point))
    }

    /// The piece that a press here would pick up.
    fn piece_to_lift(&self, point: Point) -> Option<HeldPiece> {
        let from = self.orientation().square_at(point);
        let piece = from.and_then(|square| self.board().piece_at(square));
        match &self.mode {
            Mode::Free(free) => Some(HeldPiece {
                piece: piece.or_else(|| self.layout.spare_at(point, self.orientation()))?,
                from,
                targets: !free.board.occupied(),
            }),
            Mode::Play if self.contest.is_players_turn() && self.question.is_none() => {
                let piece = piece.filter(|piece| piece.side == self.contest.player())?;
                Some(HeldPiece {
                    piece,
                    from,
                    targets: self.contest.game().position().destinations(from?),
                })
            }
            Mode::Play | Mode::Review(_) | Mode::Menu => None,
        }
    }

    /// Returns the square where a dragged piece would land if the finger lifted here.
    pub fn aim(&self, held: HeldPiece, finger: Point) -> Option<Square> {
        let square = self.orientation().square_at(finger)?;
        Some(match (&self.mode, held.from) {
            (Mode::Play, Some(from)) => self.contest.game().position().landing(from, square),
            _ => square,
        })
    }

    /// Puts a piece on a square, or off the board. If it may not go there, it returns to where it
    /// was.
    fn put(&mut self, held: HeldPiece, to: Option<Square>) -> Option<Event> {
        if to.is_some_and(|to| !held.targets.contains(to)) {
            return None;
        }
        if let Mode::Free(free) = &mut self.mode {
            free.move_piece(held.piece, held.from, to);
            return None;
        }
        let (from, to) = (held.from?, to?);
        let event = self.contest.play(Move { from, to, promotion: None });
        // The destination is legal, so a refused move must be a promotion that needs its piece.
        self.question = event.is_none().then_some(Question::Promotion { from, to });
        event
    }

    /// Handles a tap: puts the selected piece down if it can go there, and otherwise selects `hit`.
    fn tap(&mut self, point: Point, hit: Option<HeldPiece>) -> Option<Event> {
        let to = self.orientation().square_at(point);
        let can_go =
            |held: &HeldPiece| to.map_or(held.from.is_some(), |to| held.targets.contains(to));
        match self.tapped.take() {
            Some(held) if can_go(&held) => self.put(held, to),
            waiting => {
                self.tapped = hit.filter(|hit| Some(*hit) != waiting);
                self.tapped.map(|_| Event::Lifted)
            }
        }
    }
}
