//! Applies a colour key.

use crate::color::Rgb;
use crate::raster::Raster;

/// Applies a colour key: makes every pixel of the colour `key` transparent.
pub fn key(raster: &mut Raster, Rgb(key): Rgb) {
    raster.recolor(|[r, g, b, alpha]| [r, g, b, if [r, g, b] == key { 0 } else { alpha }]);
}
