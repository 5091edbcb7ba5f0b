//! Animates a capture: the board shakes and debris flies.

pub(crate) mod debris;
mod shake;

use chess::Kind;
use fastrand::Rng;

use self::debris::Debris;
use self::shake::Shake;
use crate::event::Event;
use crate::layout::Facing;

pub(crate) struct Effects {
    pub shake: Shake,
    pub debris: Debris,
}

impl Effects {
    pub fn new() -> Self {
        Self { shake: Shake::default(), debris: Debris::new(Rng::with_seed(0)) }
    }

    pub fn advance(&mut self, ms: u32) {
        self.shake.advance(ms);
        self.debris.advance(ms);
    }

    pub fn react(&mut self, event: &Event, facing: Facing) {
        match event {
            Event::Moved { played, .. } => {
                let Some((square, victim)) = played.victim else { return };
                let (pixels, ms, particles) = match victim.kind {
                    Kind::Pawn => (2, 110, 16),
                    Kind::Knight | Kind::Bishop => (3, 160, 26),
                    Kind::Rook => (4, 200, 36),
                    Kind::Queen | Kind::King => (5, 260, 46),
                };
                self.shake = Shake::new(pixels, ms);
                self.debris.burst(facing.center(square), particles);
            }
            // A shaking board is hard to aim at, and redrawing it would make the drag lag.
            Event::Lifted => self.shake = Shake::default(),
            Event::NewGame | Event::TookBack(_) => *self = Self::new(),
            Event::Resigned | Event::TimedOut | Event::Ended | Event::Changed => {}
        }
    }
}

#[cfg(test)]
mod tests;
