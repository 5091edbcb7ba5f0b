//! Pixels in, and the same at another size out, with no new colour.

use crate::limits::{OutOfMemory, try_with_capacity};
use crate::pixmap::{Area, Pixmap, Size};
use crate::raster::Rearrange;

/// The picture is brought to the size `scaled`, of which only `window` is made.
pub struct Nearest {
    pub scaled: Size,
    pub window: Area,
}

impl Rearrange for Nearest {
    fn apply<T: Copy>(&self, pixmap: &Pixmap<T>) -> Result<Pixmap<T>, OutOfMemory> {
        let Area { corner, size } = self.window;
        let source = pixmap.size();
        let columns: Vec<usize> =
            (0..size.width).map(|x| under(corner.x + x, self.scaled.width, source.width)).collect();
        let mut pixels: Vec<T> = try_with_capacity(size.area())?;
        for y in 0..size.height {
            let row = under(corner.y + y, self.scaled.height, source.height);
            let row = &pixmap.pixels()[row * source.width..];
            pixels.extend(columns.iter().map(|&x| row[x]));
        }
        Ok(Pixmap::new(size, pixels))
    }
}

/// Which of `source` pixels lies under the middle of this one of `scaled`.
fn under(index: usize, scaled: usize, source: usize) -> usize {
    ((2 * index as u64 + 1) * source as u64 / (2 * scaled as u64)) as usize
}
