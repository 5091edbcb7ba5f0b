//! Scales a picture as map editors do, by nearest-neighbour sampling.

use std::hash::{Hash, Hasher};

use gridsprite_model::pixmap::Size;

/// Breaks ties: a sample exactly between two source pixels takes the earlier one.
const TIE: f64 = 1e-6;

/// A view of a picture at another scale. Each pair is `[x, y]`.
#[derive(Clone, Copy, PartialEq)]
pub struct Stretch {
    pub size: Size,
    /// Where the view's top left corner is in the source.
    pub start: [f64; 2],
    /// The number of view pixels for each source pixel.
    pub scale: [f64; 2],
}

impl Stretch {
    /// Scales a whole source to `size`. With `keeps_aspect`, it is scaled evenly and centred.
    pub fn fitting(source: Size, size: Size, keeps_aspect: bool) -> Self {
        let from = [source.width as f64, source.height as f64];
        let to = [size.width as f64, size.height as f64];
        let mut scale = [to[0] / from[0], to[1] / from[1]];
        if keeps_aspect {
            scale = [scale[0].min(scale[1]); 2];
        }
        Self { size, start: [0, 1].map(|axis| (from[axis] - to[axis] / scale[axis]) / 2.0), scale }
    }

    /// Shows a source at its own scale, from the top left corner of a view of this size.
    pub fn unscaled(size: Size) -> Self {
        Self { size, start: [0.0; 2], scale: [1.0; 2] }
    }

    /// Returns the source column (`axis` 0) or row (1) that the view shows at `index`. The result
    /// may lie outside the source.
    pub fn source_of(&self, axis: usize, index: usize) -> i64 {
        (self.start[axis] + (index as f64 + 0.5) / self.scale[axis] - TIE).floor() as i64
    }

    /// Returns where a point of the source is in the view.
    pub fn project(&self, point: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (point[axis] - self.start[axis]) * self.scale[axis])
    }
}

/// `Eq` holds because the numbers are never NaN.
impl Eq for Stretch {}

impl Hash for Stretch {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.size, self.scale.map(f64::to_bits)).hash(state);
    }
}
