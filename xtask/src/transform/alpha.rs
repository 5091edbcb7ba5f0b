//! Soft alpha in, and pixels that are wholly opaque or wholly transparent out.

use crate::model::color::Rgba;
use crate::model::raster::Raster;

pub(crate) fn is_partial([.., alpha]: Rgba) -> bool {
    alpha != 0 && alpha != u8::MAX
}

/// Makes alpha of `threshold` or more opaque, and less transparent.
pub(crate) fn cut(raster: &mut Raster, threshold: u8) {
    raster.recolor(|[r, g, b, alpha]| [r, g, b, if alpha >= threshold { u8::MAX } else { 0 }]);
}
