//! Picks pieces up and puts them down, by dragging or by tapping.

use chess::{Move, Square};
use embedded_graphics::prelude::*;

use super::grip::Grip;
use super::state::{Mode, Question, Scene};
use crate::event::Event;
use crate::layout;

impl Scene {
    /// The piece that a press here would pick up.
    pub(super) fn grip_at(&self, point: Point) -> Option<Grip> {
        let from = self.facing().square_at(point);
        let piece = from.and_then(|square| self.board().piece_at(square));
        match &self.mode {
            Mode::Free(free) => Some(Grip {
                piece: piece.or_else(|| layout::spare_at(point))?,
                from,
                targets: !free.board.occupied(),
            }),
            Mode::Play if self.contest.is_players_turn() && self.question.is_none() => {
                let piece = piece.filter(|piece| piece.side == self.contest.player())?;
                Some(Grip {
                    piece,
                    from,
                    targets: self.contest.game().position().destinations(from?),
                })
            }
            Mode::Play | Mode::Menu => None,
        }
    }

    /// Returns the square where a dragged piece would land if the finger lifted here.
    pub fn aim(&self, grip: Grip, finger: Point) -> Option<Square> {
        let square = self.facing().square_at(finger)?;
        Some(match (&self.mode, grip.from) {
            (Mode::Play, Some(from)) => self.contest.game().position().landing(from, square),
            _ => square,
        })
    }

    /// Puts a piece on a square, or off the board. If it may not go there, it returns to where it
    /// was.
    pub(super) fn put(&mut self, grip: Grip, to: Option<Square>) -> Option<Event> {
        if to.is_some_and(|to| !grip.targets.contains(to)) {
            return None;
        }
        if let Mode::Free(free) = &mut self.mode {
            free.carry(grip, to);
            return None;
        }
        let (from, to) = (grip.from?, to?);
        let event = self.contest.play(Move { from, to, promotion: None });
        // The destination is legal, so a refused move must be a promotion that needs its piece.
        self.question = event.is_none().then_some(Question::Promotion { from, to });
        event
    }

    /// Handles a tap: puts the selected piece down if it can go there, and otherwise selects `hit`.
    pub(super) fn tap(&mut self, point: Point, hit: Option<Grip>) -> Option<Event> {
        let to = self.facing().square_at(point);
        let can_go = |grip: &Grip| to.map_or(grip.from.is_some(), |to| grip.targets.contains(to));
        match self.tapped.take() {
            Some(grip) if can_go(&grip) => self.put(grip, to),
            waiting => {
                self.tapped = hit.filter(|hit| Some(*hit) != waiting);
                self.tapped.map(|_| Event::Lifted)
            }
        }
    }
}
