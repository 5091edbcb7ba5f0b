//! What comes out of every image format: frames, their durations, tags and pivots.

use std::rc::Rc;

use crate::model::color::Rgba;
use crate::model::pixmap::Pixmap;
use crate::model::raster::{IndexedRaster, Raster};
use crate::model::sprite::Pivot;

/// The frames of an image file.
pub(crate) struct Image {
    /// At least one. They are of one size, and either all share one palette or all have none.
    pub frames: Vec<Raster>,
    /// How long each frame shows; empty if the file does not say.
    pub frame_ms: Vec<u16>,
    pub tags: Vec<Tag>,
    /// Each frame's; empty if the file has none.
    pub pivots: Vec<Option<Pivot>>,
}

/// A named animation: some of the frames, in the order in which they play.
#[derive(Clone)]
pub(crate) struct Tag {
    pub name: String,
    pub frames: Vec<usize>,
}

impl Image {
    pub(super) fn still(raster: Raster) -> Self {
        Self::timed(vec![raster], Vec::new())
    }

    pub(super) fn timed(frames: Vec<Raster>, frame_ms: Vec<u16>) -> Self {
        Self { frames, frame_ms, tags: Vec::new(), pivots: Vec::new() }
    }
}

/// Every index must be within the palette.
pub(super) fn indexed_frames(palette: Vec<Rgba>, frames: Vec<Pixmap<u8>>) -> Vec<Raster> {
    let palette: Rc<[Rgba]> = palette.into();
    let raster = |indices: Pixmap<u8>| IndexedRaster { palette: Rc::clone(&palette), indices };
    frames.into_iter().map(raster).map(Raster::Indexed).collect()
}
