//! Checks the size that a file declares against the limits.

use gridsprite_model::limits::{self, Extent};
use gridsprite_model::pixmap::Size;

use crate::image::fault::Fault;

/// Decoders call this before they allocate anything for pixels.
pub(super) fn checked_extent(size: Size, frames: u64) -> Result<Extent, Fault> {
    let area = (size.width as u64).saturating_mul(size.height as u64);
    let pixels = frames.saturating_mul(area);
    if pixels > limits::PIXELS {
        let most = limits::PIXELS;
        return Err(Fault::Limit(match frames {
            1 => format!("it is {size}, and the limit is {most} pixels"),
            _ => format!("{frames} frames of {size} pass the limit of {most} pixels"),
        }));
    }
    if frames > limits::FRAMES {
        let most = limits::FRAMES;
        return Err(Fault::Limit(format!("it has {frames} frames, and the limit is {most}")));
    }
    if pixels == 0 {
        return Err(Fault::Damaged("it has no pixels".to_owned()));
    }
    Ok(Extent { sprites: 1, frames, pixels })
}
