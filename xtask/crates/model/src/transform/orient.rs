//! Rotates pictures by quarter turns, and mirrors them.

use crate::limits::OutOfMemory;
use crate::map::Flips;
use crate::pixmap::{Pixmap, Size};
use crate::raster::Rearrange;

/// Rows are written this many at a time, so that reading a photo's columns stays in the cache.
const BAND: usize = 32;

/// One of the eight ways to rotate and mirror a picture. Rows and columns are swapped first, and
/// the flips apply to the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orient {
    pub transposed: bool,
    pub flip_x: bool,
    pub flip_y: bool,
}

impl Orient {
    pub const CLOCKWISE: Self = Self { transposed: true, flip_x: true, flip_y: false };
    pub const HALF_TURN: Self = Self { transposed: false, flip_x: true, flip_y: true };
    pub const ANTICLOCKWISE: Self = Self { transposed: true, flip_x: false, flip_y: true };

    pub fn size(self, size: Size) -> Size {
        if self.transposed { size.transposed() } else { size }
    }

    /// Returns where a pixel of a picture of this size ends up. It may lie outside the picture.
    pub fn point(self, size: Size, x: i64, y: i64) -> (i64, i64) {
        let size = self.size(size);
        let (x, y) = if self.transposed { (y, x) } else { (x, y) };
        let x = if self.flip_x { size.width as i64 - 1 - x } else { x };
        let y = if self.flip_y { size.height as i64 - 1 - y } else { y };
        (x, y)
    }
}

impl From<Flips> for Orient {
    fn from(Flips { transposed, x, y }: Flips) -> Self {
        Self { transposed, flip_x: x, flip_y: y }
    }
}

impl Rearrange for Orient {
    fn apply<T: Copy>(&self, pixmap: &Pixmap<T>) -> Result<Pixmap<T>, OutOfMemory> {
        let source = pixmap.pixels();
        let pitch = pixmap.size().width;
        let (step_x, step_y) = if self.transposed { (pitch, 1) } else { (1, pitch) };
        let size = self.size(pixmap.size());
        let mut turned = Pixmap::filled(size, source[0])?;
        let out = turned.pixels_mut();
        for top in (0..size.height).step_by(BAND) {
            for x in 0..size.width {
                let from_x = if self.flip_x { size.width - 1 - x } else { x };
                for y in top..size.height.min(top + BAND) {
                    let from_y = if self.flip_y { size.height - 1 - y } else { y };
                    out[y * size.width + x] = source[from_x * step_x + from_y * step_y];
                }
            }
        }
        Ok(turned)
    }
}
