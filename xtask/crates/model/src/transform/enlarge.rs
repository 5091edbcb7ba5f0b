//! Enlarges pictures by a whole factor.

use std::iter::repeat_n;

use crate::limits::OutOfMemory;
use crate::pixmap::Pixmap;

/// Turns each pixel into a square of `factor` by `factor` pixels.
pub fn enlarge<T: Copy>(pixmap: &Pixmap<T>, factor: usize) -> Result<Pixmap<T>, OutOfMemory> {
    let rows = pixmap.rows().flat_map(|row| repeat_n(row, factor));
    let pixels = rows.flatten().flat_map(|&pixel| repeat_n(pixel, factor));
    Pixmap::collect(pixmap.size().scaled(factor), pixels)
}
