//! Defines what an image format's reader declares, and the image that it returns.

use std::sync::Arc;

use gridsprite_model::color::Rgba;
use gridsprite_model::limits::ArtTotals;
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::Pixmap;
use gridsprite_model::raster::{IndexedRaster, Raster};
use gridsprite_model::sprite::Pivot;

use crate::image::error::DecodeError;
use crate::image::profile::Profile;
use crate::image::slice::Slice;

/// Describes an image format: how to recognise a file, and the functions that read it.
pub(crate) struct ImageFormat {
    /// The name that messages use, with its article, such as "a PNG image".
    pub name: &'static str,
    /// The extensions, in lower case and without the dot.
    pub extensions: &'static [&'static str],
    /// True if browsers save pictures of any format under these extensions, so that a mismatch is
    /// not an error.
    pub extensions_hold_any_format: bool,
    /// Checks whether a file starts as this format does. Grids and raw palettes may start with any
    /// bytes, so a short signature needs more evidence.
    pub has_signature: fn(&[u8]) -> bool,
    /// Counts the frames and pixels from the headers, without decoding any pixels.
    pub measure: fn(&[u8]) -> Result<ArtTotals, DecodeError>,
    /// Decodes the frames. A format that has layers draws only those named, if any are.
    pub decode: fn(&[u8], &[Name]) -> Result<Image, DecodeError>,
    /// Reads the colour profile of the decoded frames. Returns `None` if they need no conversion to
    /// sRGB.
    pub profile: fn(&[u8]) -> Result<Option<Profile>, DecodeError>,
}

/// The frames of an image file.
pub struct Image {
    /// The frames, of which there is at least one. Either all share one palette or none has a
    /// palette. All are the same size, except in an atlas.
    pub frames: Vec<Raster>,
    pub timeline: Timeline,
    /// The names of all the layers, hidden ones included, or `None` if the format has no layers.
    pub layers: Option<Vec<String>>,
}

/// What a file says about its frames besides their pixels. A list is empty if the file does not
/// say.
#[derive(Default)]
pub struct Timeline {
    /// How long each frame is shown, in milliseconds.
    pub frame_ms: Vec<u16>,
    /// The named animations, or `None` if the format has no tags.
    pub tags: Option<Vec<Tag>>,
    /// The pivot of each frame.
    pub pivots: Vec<Option<Pivot>>,
    pub slices: Vec<Slice>,
    /// An atlas's frames and animations. Each becomes a sprite with exactly its name.
    pub named: Vec<Tag>,
}

/// A named animation: some of the frames, in the order in which they play.
#[derive(Clone)]
pub struct Tag {
    pub name: String,
    pub frames: Vec<usize>,
}

impl Image {
    pub(super) fn still(raster: Raster) -> Self {
        Self::timed(vec![raster], Vec::new())
    }

    pub(super) fn timed(frames: Vec<Raster>, frame_ms: Vec<u16>) -> Self {
        Self { frames, timeline: Timeline { frame_ms, ..Timeline::default() }, layers: None }
    }
}

/// Checks whether `bytes` holds `expected` at `offset`.
pub(crate) fn has_bytes_at(bytes: &[u8], offset: usize, expected: &[u8]) -> bool {
    bytes.get(offset..).is_some_and(|rest| rest.starts_with(expected))
}

/// Makes rasters that share one palette. Every index must be within the palette.
pub(super) fn indexed_frames(palette: Vec<Rgba>, frames: Vec<Pixmap<u8>>) -> Vec<Raster> {
    let palette: Arc<[Rgba]> = palette.into();
    let raster = |indices: Pixmap<u8>| IndexedRaster { palette: Arc::clone(&palette), indices };
    frames.into_iter().map(raster).map(Raster::Indexed).collect()
}

/// Returns how long browsers show a frame. They give 100 ms to one that asks for 10 ms or less.
pub(super) fn browser_duration_ms(ms: u32) -> u16 {
    if ms <= 10 { 100 } else { u16::try_from(ms).unwrap_or(u16::MAX) }
}
