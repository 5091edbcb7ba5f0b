//! Crops pictures.

use crate::limits::{OutOfMemory, try_with_capacity};
use crate::pixmap::{Area, Pixmap};
use crate::raster::Rearrange;

/// Keeps one area of a picture. The area must fit in the picture.
pub struct Crop(pub Area);

impl Rearrange for Crop {
    fn apply<T: Copy>(&self, pixmap: &Pixmap<T>) -> Result<Pixmap<T>, OutOfMemory> {
        let Area { corner, size } = self.0;
        let mut pixels = try_with_capacity(size.area())?;
        for row in pixmap.rows().skip(corner.y).take(size.height) {
            pixels.extend_from_slice(&row[corner.x..][..size.width]);
        }
        Ok(Pixmap::new(size, pixels))
    }
}
