//! Reads one of Aseprite's own files: its frames as Aseprite exports them, its tags and its pivots.
//!
//! The format is that of Aseprite's `ase-file-specs.md`. aseprite-loader parses the header and the
//! chunks. Drawing is done here, since the library knows no tilemaps, groups or z-indices.

mod blend;
mod cel;
mod chunks;
mod color_space;
mod direct;
mod document;
mod draw;
mod indexed;
mod layers;
mod palette;
mod pivots;
mod plan;

use gridsprite_model::limits::Extent;
use gridsprite_model::name::Name;
use gridsprite_model::raster::Raster;
use gridsprite_model::source::composed;

use self::document::{ColorMode, Document};
use self::draw::Canvas;
use crate::image::decoded::{Image, Tag, Timeline};
use crate::image::fault::Fault;
use crate::image::profile::Profile;

pub(super) fn measure(bytes: &[u8]) -> Result<Extent, Fault> {
    Document::read(bytes, &[])?.extent()
}

pub(super) fn profile(bytes: &[u8]) -> Result<Option<Profile>, Fault> {
    color_space::profile(&Document::read(bytes, &[])?)
}

pub(super) fn decode(bytes: &[u8], layers: &[Name]) -> Result<Image, Fault> {
    let document = Document::read(bytes, layers)?;
    document.extent()?;
    let plan = plan::of(&document)?;
    let canvas = Canvas::new(&document, &plan)?;

    let frames: Vec<Raster> = match document.color_mode {
        ColorMode::Indexed { transparent } => {
            indexed::draw(&document, &plan, &canvas, transparent)?
        }
        ColorMode::Grey | ColorMode::Rgba => direct::draw(&plan, &canvas, document.ties())?,
    };
    let tags: Result<Vec<Tag>, Fault> =
        document.tags.iter().map(|tag| tag.play(frames.len())).collect();
    let timeline = Timeline {
        frame_ms: document.frames.iter().map(|frame| frame.ms).collect(),
        tags: Some(tags?),
        pivots: pivots::of(&document.slices, frames.len())?,
        named: Vec::new(),
    };
    let layers = document.layers.all.iter().map(|layer| composed(layer.name.to_owned()));
    Ok(Image { frames, timeline, layers: Some(layers.collect()) })
}
