//! Expands indexed pictures to RGBA.

use crate::color::Rgba;
use crate::limits::OutOfMemory;
use crate::pixmap::Pixmap;
use crate::raster::{IndexedRaster, Raster};

/// Returns a raster's pixels as RGBA, looking them up in its palette if it is indexed.
pub fn truecolor(raster: Raster) -> Result<Pixmap<Rgba>, OutOfMemory> {
    match raster {
        Raster::Rgba(colors) => Ok(colors),
        Raster::Indexed(IndexedRaster { palette, indices }) => {
            indices.map(|index| palette[usize::from(index)])
        }
    }
}
