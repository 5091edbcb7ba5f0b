//! Collects the RGB or RGBA samples that a library decodes.

use image::Frames;

use crate::import::image::decoded::{Image, as_browsers_play};
use crate::import::image::extent::checked_extent;
use crate::import::image::fault::Fault;
use crate::limits;
use crate::model::color::{Rgba, TRANSPARENT};
use crate::model::pixmap::{Pixmap, Size};
use crate::model::raster::Raster;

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

/// An animation that `image` has composed.
pub(super) fn animation(size: Size, mut composed: Frames<'_>) -> Result<Image, Fault> {
    let mut frames: Vec<Raster> = Vec::new();
    let mut frame_ms: Vec<u16> = Vec::new();
    loop {
        // The library holds a canvas, its last state and the new frame, and cannot fail to allocate.
        if !limits::has_room(16 * size.area() as u64) {
            return Err(Fault::Memory);
        }
        let Some(frame) = composed.next().transpose()? else { break };
        checked_extent(size, frames.len() as u64 + 1)?;
        let (numerator, denominator) = frame.delay().numer_denom_ms();
        frame_ms.push(as_browsers_play(numerator / denominator.max(1)));
        let colors = frame.buffer().as_chunks().0.iter().copied();
        frames.push(Raster::Rgba(Pixmap::collect(size, colors)?));
    }
    checked_extent(size, frames.len() as u64)?;
    Ok(Image::timed(frames, frame_ms))
}
