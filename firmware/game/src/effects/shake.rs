//! Shakes the board by a different offset each frame, with a fading amplitude.

use embedded_graphics::prelude::Point;

/// The offsets, in halves of the amplitude. Each is far from the one before, so the shake shows at
/// any frame rate.
const PATH: [(i32, i32); 6] = [(2, -1), (-2, 1), (1, 2), (-2, -1), (2, 1), (-1, -2)];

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
        self.frame = (self.frame + 1) % PATH.len();
    }

    pub fn offset(&self) -> Point {
        if !cfg!(feature = "shake") || self.left_ms == 0 {
            return Point::zero();
        }
        let amplitude = (self.pixels * self.left_ms).div_ceil(self.length_ms);
        Point::from(PATH[self.frame]) * amplitude as i32 / 2
    }
}
