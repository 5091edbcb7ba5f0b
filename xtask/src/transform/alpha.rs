//! Soft alpha in, and pixels that are wholly opaque or wholly transparent out.

use crate::model::color::Rgba;
use crate::model::raster::Raster;

pub(crate) fn is_partial([.., alpha]: Rgba) -> bool {
    alpha != 0 && alpha != u8::MAX
}

/// Makes alpha of `threshold` or more opaque, and less transparent.
pub(crate) fn cut(raster: &mut Raster, threshold: u8) {
    let harden = |[r, g, b, alpha]: Rgba| [r, g, b, if alpha >= threshold { u8::MAX } else { 0 }];
    match raster {
        Raster::Indexed(raster) => {
            // A palette that needs no change stays shared with the file's other frames.
            if raster.palette.iter().copied().any(is_partial) {
                raster.palette = raster.palette.iter().copied().map(harden).collect();
            }
        }
        Raster::Rgba(colors) => {
            for color in colors.pixels_mut() {
                *color = harden(*color);
            }
        }
    }
}
