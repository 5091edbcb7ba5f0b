//! One of Aseprite's own files in; its frames as Aseprite exports them, its tags and its pivots out.
//!
//! The format is that of Aseprite's `ase-file-specs.md`. aseprite-loader parses the header and the
//! chunks. Drawing is done here, since the library knows no tilemaps, groups or z-indices.

mod blend;
mod cel;
mod chunks;
mod direct;
mod document;
mod draw;
mod indexed;
mod layers;
mod palette;
mod pivots;
mod plan;
mod tags;

use self::document::{ColorMode, Document};
use self::draw::Canvas;
use crate::import::image::decoded::Image;
use crate::import::image::fault::{Fault, Warning};
use crate::limits::Extent;
use crate::model::raster::Raster;

pub(super) fn measure(bytes: &[u8]) -> Result<Extent, Fault> {
    Document::read(bytes)?.extent()
}

pub(super) fn decode(bytes: &[u8], warnings: &mut Vec<Warning>) -> Result<Image, Fault> {
    let document = Document::read(bytes)?;
    document.extent()?;
    let plan = plan::of(&document, warnings)?;
    let canvas = Canvas::new(&document, &plan)?;

    let frames: Vec<Raster> = match document.color_mode {
        ColorMode::Indexed { transparent } => {
            indexed::draw(&document, &plan, &canvas, transparent, warnings)?
        }
        ColorMode::Grey | ColorMode::Rgba => direct::draw(&plan, &canvas)?,
    };
    let mut image = Image::timed(frames, document.frames.iter().map(|frame| frame.ms).collect());
    image.pivots = pivots::of(&document.slices, document.frames.len(), warnings);
    for tag in &document.tags {
        image.tags.push(tags::play(tag, document.frames.len())?);
    }
    Ok(image)
}
