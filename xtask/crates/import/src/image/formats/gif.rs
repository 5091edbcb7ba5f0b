//! Reads a GIF with the gif crate, and composes each frame over the last as a browser would.
//!
//! The frames keep their indices if one palette serves for all of them.

mod blocks;
mod compose;

use gridsprite_model::color::{Rgb, Rgba, TRANSPARENT};
use gridsprite_model::limits::{ArtTotals, try_with_capacity};
use gridsprite_model::pixmap::Size;
use gridsprite_model::raster::Raster;

use self::blocks::GifSummary;
use self::compose::{ComposedFrames, compose, compose_without_gaps};
use crate::image::error::DecodeError;
use crate::image::pixels::missing_entry;
use crate::image::reader::{Image, ImageFormat, indexed_frames};

pub(super) const FORMAT: ImageFormat = ImageFormat {
    name: "a GIF image",
    extensions: &["gif"],
    extensions_hold_any_format: false,
    has_signature: |bytes| bytes.starts_with(b"GIF87a") || bytes.starts_with(b"GIF89a"),
    measure,
    decode: |bytes, _| decode(bytes),
    profile: |_| Ok(None),
};

fn measure(bytes: &[u8]) -> Result<ArtTotals, DecodeError> {
    GifSummary::read(bytes, |_| {})?.extent()
}

fn decode(bytes: &[u8]) -> Result<Image, DecodeError> {
    // The gif crate gets a copy with only the blocks that it needs. That may be one byte longer, if
    // the file has no trailer.
    let mut cleaned: Vec<u8> = try_with_capacity(bytes.len() + 1)?;
    let summary = GifSummary::read(bytes, |block: &[u8]| cleaned.extend_from_slice(block))?;
    summary.extent()?;
    match read_indexed(&cleaned, summary.size)? {
        Some(image) => Ok(image),
        None => read_colors(&cleaned, summary.size),
    }
}

/// Decodes the frames as indices. Returns `None` unless the first frame's palette and transparent
/// index serve for every frame.
fn read_indexed(bytes: &[u8], size: Size) -> Result<Option<Image>, DecodeError> {
    let (colors, transparent) = compose::first_palette(bytes)?;
    let same_index = |index: u8, color: Option<Rgb>| -> Option<u8> {
        let first_color = *colors.get(usize::from(index))?;
        (color == Some(first_color) && Some(index) != transparent).then_some(index)
    };
    let mut palette: Vec<Rgba> = colors.iter().map(|color| color.opaque()).collect();
    let animation: Option<ComposedFrames<u8>> = match transparent {
        Some(blank) if usize::from(blank) < palette.len() => {
            palette[usize::from(blank)][3] = 0;
            compose(bytes, size, blank, same_index)?
        }
        _ => compose_without_gaps(bytes, size, same_index)?,
    };
    let Some(ComposedFrames { frames, frame_ms, .. }) = animation else {
        return Ok(None);
    };
    Ok(Some(Image::timed(indexed_frames(palette, frames), frame_ms)))
}

/// Decodes the frames as RGBA.
fn read_colors(bytes: &[u8], size: Size) -> Result<Image, DecodeError> {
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
