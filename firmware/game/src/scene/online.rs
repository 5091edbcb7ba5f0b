//! Keeps the scene in step with a game that a server has changed.

use super::state::{Gesture, Question, Scene};
use crate::event::Event;

impl Scene {
    /// Applies the events that the server has caused since the last frame.
    pub fn catch_up(&mut self, events: &[Event]) {
        let before = self.screen();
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
                *gesture = Gesture::Stray;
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
        if self.screen() != before {
            self.shown_ms = 0;
        }
    }
}
