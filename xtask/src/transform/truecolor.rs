//! Any raster in, and a colour for each pixel out.

use crate::limits::OutOfMemory;
use crate::model::color::Rgba;
use crate::model::pixmap::Pixmap;
use crate::model::raster::{IndexedRaster, Raster};

pub(crate) fn truecolor(raster: Raster) -> Result<Pixmap<Rgba>, OutOfMemory> {
    match raster {
        Raster::Rgba(colors) => Ok(colors),
        Raster::Indexed(IndexedRaster { palette, indices }) => {
            indices.map(|index| palette[usize::from(index)])
        }
    }
}
