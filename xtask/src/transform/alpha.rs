//! Soft alpha in, and the same cut, or in fewer steps, out.

use crate::limits::OutOfMemory;
use crate::model::color::Rgba;
use crate::model::depth::Depth;
use crate::model::pixmap::Pixmap;
use crate::model::raster::Raster;

pub(crate) fn is_partial([.., alpha]: Rgba) -> bool {
    alpha != 0 && alpha != u8::MAX
}

/// Makes alpha of `threshold` or more opaque, and less transparent.
pub(crate) fn cut(raster: &mut Raster, threshold: u8) {
    raster.recolor(|[r, g, b, alpha]| [r, g, b, if alpha >= threshold { u8::MAX } else { 0 }]);
}

/// Rounds each alpha to one that so many bits can hold.
pub(crate) fn round(raster: &mut Raster, depth: Depth) {
    let step = u16::from(depth.alpha_step());
    raster
        .recolor(|[r, g, b, alpha]| [r, g, b, ((u16::from(alpha) + step / 2) / step * step) as u8]);
}

/// Each pixel's alpha alone.
pub(crate) fn plane(raster: &Raster) -> Result<Pixmap<u8>, OutOfMemory> {
    Pixmap::collect(raster.size(), raster.colors().map(|[.., alpha]| alpha))
}
