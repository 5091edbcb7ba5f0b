//! Any raster in, and a colour for each pixel out.

use crate::color::Rgba;
use crate::limits::OutOfMemory;
use crate::pixmap::Pixmap;
use crate::raster::{IndexedRaster, Raster};

pub fn truecolor(raster: Raster) -> Result<Pixmap<Rgba>, OutOfMemory> {
    match raster {
        Raster::Rgba(colors) => Ok(colors),
        Raster::Indexed(IndexedRaster { palette, indices }) => {
            indices.map(|index| palette[usize::from(index)])
        }
    }
}
