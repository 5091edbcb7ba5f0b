//! Resizes a picture by a whole factor, so that no two of its pixels are ever mixed.

use embedded_graphics::prelude::*;

use super::canvas::{Canvas, TooLarge};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    /// Repeats each pixel this many times. A factor of 1 keeps the picture as it is.
    Enlarge(u32),
    /// Keeps one pixel in this many, which is at least 2.
    Shrink(u32),
}

impl Zoom {
    /// Returns the largest zoom at which a picture fits `room`, but enlarges at most `most` times.
    pub fn to_fit(picture: Size, room: Size, most: u32) -> Self {
        let [picture, room] = [picture, room].map(|size| size.component_max(Size::new_equal(1)));
        let times = room.component_div(picture);
        match times.width.min(times.height) {
            0 => Self::Shrink(
                picture.width.div_ceil(room.width).max(picture.height.div_ceil(room.height)),
            ),
            times => Self::Enlarge(times.min(most)),
        }
    }

    pub fn factor(self) -> f64 {
        match self {
            Self::Enlarge(times) => f64::from(times),
            Self::Shrink(step) => 1.0 / f64::from(step),
        }
    }

    pub fn apply(self, canvas: &Canvas) -> Result<Canvas, TooLarge> {
        match self {
            Self::Enlarge(times) => Canvas::from_fn(canvas.scaled_size(times)?, |x, y| {
                canvas.rgba(x / times, y / times)
            }),
            Self::Shrink(step) => {
                let Size { width, height } = canvas.size();
                // Taking the middle of each block undoes a whole-number enlargement exactly.
                let middle = |block: u32, side: u32| (block * step + step / 2).min(side - 1);
                let size = Size::new(width.div_ceil(step), height.div_ceil(step));
                Canvas::from_fn(size, |x, y| canvas.rgba(middle(x, width), middle(y, height)))
            }
        }
    }
}
