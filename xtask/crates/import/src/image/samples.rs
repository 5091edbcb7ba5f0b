//! Collects the RGB or RGBA samples that a library decodes.

use gridsprite_model::color::{Rgba, TRANSPARENT};
use gridsprite_model::pixmap::{Pixmap, Size};

use crate::image::fault::Fault;

/// `decode` fills a buffer with three or four bytes a pixel. Three are spread out in place, so that
/// no second buffer is needed.
pub(super) fn read(
    size: Size,
    has_alpha: bool,
    decode: impl FnOnce(&mut [u8]) -> Result<(), Fault>,
) -> Result<Pixmap<Rgba>, Fault> {
    let mut colors: Pixmap<Rgba> = Pixmap::filled(size, TRANSPARENT)?;
    let buffer = colors.pixels_mut();
    let channels = if has_alpha { 4 } else { 3 };
    decode(&mut buffer.as_flattened_mut()[..channels * size.area()])?;
    if !has_alpha {
        for at in (0..buffer.len()).rev() {
            let [red, green, blue] = buffer.as_flattened().as_chunks().0[at];
            buffer[at] = [red, green, blue, u8::MAX];
        }
    }
    Ok(colors)
}
