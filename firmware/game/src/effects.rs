//! Animates a move: the piece slides, and if it captures, the board shakes and debris flies.

pub(crate) mod debris;
mod slide;

use chess::Kind;
use embedded_graphics::prelude::Point;
use fastrand::Rng;

use self::debris::Debris;
pub(crate) use self::slide::Arrival;
use self::slide::Slide;
use crate::event::Event;
use crate::layout::Orientation;

pub(crate) struct Effects {
    pub slide: Option<Slide>,
    pub shake: Shake,
    pub debris: Debris,
}

impl Effects {
    pub fn new() -> Self {
        Self { slide: None, shake: Shake::default(), debris: Debris::new(Rng::with_seed(0)) }
    }

    pub fn advance(&mut self, ms: u32, orientation: Orientation) {
        self.shake.advance(ms);
        self.debris.advance(ms);
        self.advance_slide(ms, orientation);
    }

    /// Starts or ends the effects for an event. `arrival` applies if it is a move.
    pub fn react(&mut self, event: &Event, arrival: Arrival, orientation: Orientation) {
        match event {
            Event::Moved { played, .. } => {
                self.land(orientation);
                self.slide = Some(Slide::new(*played, arrival));
                self.advance_slide(0, orientation);
            }
            // A moving board is hard to aim at, and redrawing it would make the drag lag.
            Event::Lifted => {
                self.land(orientation);
                self.shake = Shake::default();
            }
            Event::NewGame | Event::TookBack(_) => *self = Self::new(),
            Event::LowTime | Event::Resigned | Event::TimedOut | Event::Ended | Event::Changed => {}
        }
    }

    fn advance_slide(&mut self, ms: u32, orientation: Orientation) {
        let Some(slide) = &mut self.slide else { return };
        slide.advance(ms);
        if slide.has_landed() {
            self.land(orientation);
        }
    }

    /// Ends the slide, if there is one, and starts the effects of its capture.
    fn land(&mut self, orientation: Orientation) {
        let captured = self.slide.take().and_then(|slide| slide.played.victim);
        let Some((square, victim)) = captured else { return };
        let (pixels, ms, particles) = match victim.kind {
            Kind::Pawn => (2, 110, 16),
            Kind::Knight | Kind::Bishop => (3, 160, 26),
            Kind::Rook => (4, 200, 36),
            Kind::Queen | Kind::King => (5, 260, 46),
        };
        self.shake = Shake::new(pixels, ms);
        self.debris.burst(orientation.center(square), particles);
    }
}

/// The offsets, in halves of the amplitude. Each is far from the one before, so the shake shows at
/// any frame rate.
const SHAKE_PATH: [(i32, i32); 6] = [(2, -1), (-2, 1), (1, 2), (-2, -1), (2, 1), (-1, -2)];

/// Shakes the board by a different offset each frame, with a fading amplitude.
#[derive(Default)]
pub(crate) struct Shake {
    pixels: u32,
    length_ms: u32,
    left_ms: u32,
    frame: usize,
}

impl Shake {
    pub fn new(pixels: u32, ms: u32) -> Self {
        Self { pixels, length_ms: ms, left_ms: ms, frame: 0 }
    }

    pub fn advance(&mut self, ms: u32) {
        self.left_ms = self.left_ms.saturating_sub(ms);
        self.frame = (self.frame + 1) % SHAKE_PATH.len();
    }

    pub fn offset(&self) -> Point {
        if !cfg!(feature = "shake") || self.left_ms == 0 {
            return Point::zero();
        }
        let amplitude = (self.pixels * self.left_ms).div_ceil(self.length_ms);
        Point::from(SHAKE_PATH[self.frame]) * amplitude as i32 / 2
    }
}

#[cfg(test)]
mod tests;
