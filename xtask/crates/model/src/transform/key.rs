//! A picture and a colour in, and the picture with that colour transparent out.

use crate::color::Rgb;
use crate::raster::Raster;

pub fn key(raster: &mut Raster, Rgb(key): Rgb) {
    raster.recolor(|[r, g, b, alpha]| [r, g, b, if [r, g, b] == key { 0 } else { alpha }]);
}
