//! Decodes a GIF's frames, each composed over the last as a browser would.
//!
//! This uses the gif crate itself, because `image` turns indices into colours.

mod compose;
mod outline;

use gridsprite_model::color::{Rgb, Rgba, TRANSPARENT};
use gridsprite_model::limits::{Extent, try_with_capacity};
use gridsprite_model::pixmap::Size;
use gridsprite_model::raster::Raster;

use self::compose::{Animation, compose, compose_without_gaps};
use self::outline::Outline;
use crate::image::decoded::{Image, indexed_frames};
use crate::image::fault::Fault;
use crate::image::indices::missing_entry;

pub(super) fn measure(bytes: &[u8]) -> Result<Extent, Fault> {
    Outline::read(bytes, |_| {})?.extent()
}

pub(super) fn decode(bytes: &[u8]) -> Result<Image, Fault> {
    // The copy may gain a trailer.
    let mut tidy: Vec<u8> = try_with_capacity(bytes.len() + 1)?;
    let outline = Outline::read(bytes, |block: &[u8]| tidy.extend_from_slice(block))?;
    outline.extent()?;
    match read_indexed(&tidy, outline.size)? {
        Some(image) => Ok(image),
        None => read_colors(&tidy, outline.size),
    }
}

/// Keeps the indices, if the first frame's palette and transparent index serve for every frame.
fn read_indexed(bytes: &[u8], size: Size) -> Result<Option<Image>, Fault> {
    let (colors, transparent) = compose::first_palette(bytes)?;
    let same_index = |index: u8, color: Option<Rgb>| -> Option<u8> {
        let first_color = *colors.get(usize::from(index))?;
        (color == Some(first_color) && Some(index) != transparent).then_some(index)
    };
    let mut palette: Vec<Rgba> = colors.iter().map(|color| color.opaque()).collect();
    let animation: Option<Animation<u8>> = match transparent {
        Some(blank) if usize::from(blank) < palette.len() => {
            palette[usize::from(blank)][3] = 0;
            compose(bytes, size, blank, same_index)?
        }
        _ => compose_without_gaps(bytes, size, same_index)?,
    };
    let Some(Animation { frames, frame_ms, .. }) = animation else {
        return Ok(None);
    };
    Ok(Some(Image::timed(indexed_frames(palette, frames), frame_ms)))
}

fn read_colors(bytes: &[u8], size: Size) -> Result<Image, Fault> {
    let mut last_index = 0;
    let own_color = |index: u8, color: Option<Rgb>| -> Option<Rgba> {
        last_index = index;
        color.map(Rgb::opaque)
    };
    let Some(animation) = compose(bytes, size, TRANSPARENT, own_color)? else {
        return Err(missing_entry(last_index));
    };
    let frames: Vec<Raster> = animation.frames.into_iter().map(Raster::Rgba).collect();
    Ok(Image::timed(frames, animation.frame_ms))
}
