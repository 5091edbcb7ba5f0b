//! Flattens pictures onto a background.

use crate::color::Rgb;
use crate::raster::Raster;

/// Flattens a picture onto a background colour. It blends sRGB levels rather than linear light, as
/// browsers and editors do, so that edges look as the artist saw them.
pub fn matte(raster: &mut Raster, Rgb([red, green, blue]): Rgb) {
    raster.recolor(|[r, g, b, alpha]| {
        let alpha = u32::from(alpha);
        let over = |top: u8, below: u8| {
            ((u32::from(top) * alpha + u32::from(below) * (255 - alpha) + 127) / 255) as u8
        };
        [over(r, red), over(g, green), over(b, blue), u8::MAX]
    });
}
