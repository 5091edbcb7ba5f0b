//! Resizes pictures by nearest-neighbour sampling.

use crate::limits::{OutOfMemory, try_with_capacity};
use crate::pixmap::{Area, Pixmap, Size};
use crate::raster::Rearrange;

/// Resizes a picture to `scaled` by nearest-neighbour sampling, which makes no new colours. Only
/// the part in `window` is computed.
pub struct Nearest {
    pub scaled: Size,
    pub window: Area,
}

impl Rearrange for Nearest {
    fn apply<T: Copy>(&self, pixmap: &Pixmap<T>) -> Result<Pixmap<T>, OutOfMemory> {
        let Area { corner, size } = self.window;
        let source = pixmap.size();
        let columns: Vec<usize> = (0..size.width)
            .map(|x| source_index(corner.x + x, self.scaled.width, source.width))
            .collect();
        let mut pixels: Vec<T> = try_with_capacity(size.area())?;
        for y in 0..size.height {
            let row = source_index(corner.y + y, self.scaled.height, source.height);
            let row = &pixmap.pixels()[row * source.width..];
            pixels.extend(columns.iter().map(|&x| row[x]));
        }
        Ok(Pixmap::new(size, pixels))
    }
}

/// Returns the source pixel under the middle of pixel `index`, along an axis that is resized from
/// `source` to `scaled` pixels.
fn source_index(index: usize, scaled: usize, source: usize) -> usize {
    ((2 * index as u64 + 1) * source as u64 / (2 * scaled as u64)) as usize
}
