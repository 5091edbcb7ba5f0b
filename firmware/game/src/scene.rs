//! Turns gestures into moves, and reports what happened. It owns no rules and draws nothing.

use chess::{Game, Kind, Move, Outcome, Played, Position, Square, SquareSet};
use embedded_graphics::prelude::*;

use crate::layout::{self, Button, Facing};

/// Farther off the screen than this is all the same, and keeps sums from overflowing.
const REACH: i32 = 1000;

/// Something that the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Picked a piece up.
    Lifted,
    /// Made a move.
    Moved {
        /// The move.
        played: Played,
        /// How it ended the game, if it did.
        outcome: Option<Outcome>,
    },
    /// Gave the game up.
    Resigned,
    /// Started again.
    NewGame,
}

/// What the finger on the screen is doing. Only a press decides it, so the end of a drag can
/// never press a button.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gesture {
    Drag {
        from: Square,
        targets: SquareSet,
    },
    /// Acts if it ends on the control where it began.
    Press(Control),
    /// Began on nothing that responds.
    Stray,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Control {
    Button(Button),
    /// One of [`layout::PICKER_KINDS`].
    Choice(usize),
    OutsidePicker,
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

pub(crate) struct Scene {
    pub game: Game,
    pub facing: Facing,
    pub last_move: Option<Move>,
    /// How many pieces each side has lost, by kind.
    pub lost: [[u8; Kind::ALL.len()]; 2],
    pub question: Option<Question>,
    /// Where the finger is, and what it is doing.
    pub finger: Option<(Point, Gesture)>,
}

impl Scene {
    pub fn new(position: Position, facing: Facing) -> Self {
        let game = Game::new(position);
        Self {
            game,
            facing,
            last_move: None,
            lost: Default::default(),
            question: None,
            finger: None,
        }
    }

    pub fn touch(&mut self, point: Option<Point>) -> Option<Event> {
        let near = |at: Point| Point::new(at.x.clamp(-REACH, REACH), at.y.clamp(-REACH, REACH));
        match (self.finger.take(), point.map(near)) {
            (None, None) => None,
            (None, Some(point)) => {
                let gesture = self.press(point);
                self.finger = Some((point, gesture));
                matches!(gesture, Gesture::Drag { .. }).then_some(Event::Lifted)
            }
            (Some((_, gesture)), Some(point)) => {
                self.finger = Some((point, gesture));
                None
            }
            (Some((point, gesture)), None) => self.release(point, gesture),
        }
    }

    /// The control that would act if the finger lifted now.
    pub fn pressed(&self) -> Option<Control> {
        let (point, gesture) = self.finger?;
        self.control_at(point).filter(|control| gesture == Gesture::Press(*control))
    }

    pub fn is_promoting(&self) -> bool {
        matches!(self.question, Some(Question::Promotion { .. }))
    }

    pub fn is_enabled(&self, button: Button) -> bool {
        button == Button::NewGame || self.game.outcome().is_none()
    }

    fn control_at(&self, point: Point) -> Option<Control> {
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

    fn press(&mut self, point: Point) -> Gesture {
        if let Some(control) = self.control_at(point) {
            return Gesture::Press(control);
        }
        // Going back to the board is an answer too.
        self.question.take_if(|question| matches!(question, Question::Confirm(_)));
        let position = self.game.position();
        let is_own = |square: &Square| {
            position.piece_at(*square).is_some_and(|piece| piece.side == position.side_to_move())
        };
        match self.facing.square_at(point).filter(is_own) {
            Some(from) if self.game.outcome().is_none() && self.question.is_none() => {
                Gesture::Drag { from, targets: position.destinations(from) }
            }
            _ => Gesture::Stray,
        }
    }

    fn release(&mut self, point: Point, gesture: Gesture) -> Option<Event> {
        match gesture {
            Gesture::Drag { from, targets } => {
                let to = self.facing.square_at(point).filter(|to| targets.contains(*to))?;
                let event = self.play(Move { from, to, promotion: None });
                // The square is a legal one, so a refusal can only be for want of a promotion.
                self.question = event.is_none().then_some(Question::Promotion { from, to });
                event
            }
            Gesture::Press(control) if self.control_at(point) == Some(control) => self.act(control),
            Gesture::Press(_) | Gesture::Stray => None,
        }
    }

    fn act(&mut self, control: Control) -> Option<Event> {
        match (control, self.question.take()) {
            (Control::Choice(index), Some(Question::Promotion { from, to })) => {
                self.play(Move { from, to, promotion: Some(layout::PICKER_KINDS[index]) })
            }
            (Control::Button(button), None) if self.would_discard_a_game(button) => {
                self.question = Some(Question::Confirm(button));
                None
            }
            (Control::Button(button), None) => Some(self.obey(button)),
            (Control::Button(button), Some(Question::Confirm(asked))) if asked == button => {
                Some(self.obey(button))
            }
            _ => None,
        }
    }

    fn would_discard_a_game(&self, button: Button) -> bool {
        let has_begun = *self.game.position() != Position::start();
        self.game.outcome().is_none() && (has_begun || button == Button::Resign)
    }

    fn obey(&mut self, button: Button) -> Event {
        match button {
            Button::NewGame => {
                *self = Self::new(Position::start(), self.facing);
                Event::NewGame
            }
            Button::Resign => {
                self.game.resign();
                Event::Resigned
            }
        }
    }

    fn play(&mut self, mv: Move) -> Option<Event> {
        let played = self.game.play(mv)?;
        self.last_move = Some(mv);
        if let Some((_, victim)) = played.victim {
            self.lost[victim.side.index()][victim.kind.index()] += 1;
        }
        Some(Event::Moved { played, outcome: self.game.outcome() })
    }
}
