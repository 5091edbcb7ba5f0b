//! Holds what every image format gives: frames, their durations, tags and pivots.

use std::rc::Rc;

use gridsprite_model::color::Rgba;
use gridsprite_model::pixmap::Pixmap;
use gridsprite_model::raster::{IndexedRaster, Raster};
use gridsprite_model::sprite::Pivot;

/// The frames of an image file.
pub struct Image {
    /// At least one. They either all share one palette or all have none, and but for an atlas's
    /// they are of one size.
    pub frames: Vec<Raster>,
    pub timeline: Timeline,
    /// The name of each of its layers, shown or not, if its format has any.
    pub layers: Option<Vec<String>>,
}

/// What a file says of its frames, besides their pixels. Each list is empty if it does not say.
#[derive(Default)]
pub struct Timeline {
    /// How long each frame shows.
    pub frame_ms: Vec<u16>,
    /// `None` if its format has no such thing.
    pub tags: Option<Vec<Tag>>,
    /// Each frame's.
    pub pivots: Vec<Option<Pivot>>,
    /// An atlas's frames and animations, each of which is a sprite of just that name.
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

/// Every index must be within the palette.
pub(super) fn indexed_frames(palette: Vec<Rgba>, frames: Vec<Pixmap<u8>>) -> Vec<Raster> {
    let palette: Rc<[Rgba]> = palette.into();
    let raster = |indices: Pixmap<u8>| IndexedRaster { palette: Rc::clone(&palette), indices };
    frames.into_iter().map(raster).map(Raster::Indexed).collect()
}

/// Browsers give 100 ms to a frame that asks for 10 or less.
pub(super) fn as_browsers_play(ms: u32) -> u16 {
    if ms <= 10 { 100 } else { u16::try_from(ms).unwrap_or(u16::MAX) }
}
