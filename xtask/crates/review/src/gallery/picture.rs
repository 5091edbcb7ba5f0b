//! Encodes pictures so that a page can hold them.

use base64::prelude::{BASE64_STANDARD, Engine};
use embedded_graphics::prelude::*;
use gridsprite_model::color::Rgb;

use crate::render::canvas::{Canvas, TooLarge};
use crate::render::strip::IndexedStrip;

const LARGEST_ZOOM: u32 = 8;

/// A PNG in base64.
pub(super) struct Picture {
    pub data: String,
    pub size: Size,
}

impl Picture {
    pub fn of_canvas(canvas: &Canvas) -> Result<Self, TooLarge> {
        Ok(Self { data: BASE64_STANDARD.encode(canvas.to_unsealed_png(1)?), size: canvas.size() })
    }

    pub fn of_indexed(indexed: &IndexedStrip, inks: &[Option<Rgb>]) -> Self {
        let size = Size::new(indexed.size.width as u32, indexed.size.height as u32);
        Self { data: BASE64_STANDARD.encode(indexed.to_unsealed_png(inks)), size }
    }
}

/// Returns the largest whole factor at which a picture fits `room`, or else 1.
pub(super) fn zoom_within(size: Size, room: Size) -> u32 {
    let times = room.component_div(size.component_max(Size::new_equal(1)));
    times.width.min(times.height).clamp(1, LARGEST_ZOOM)
}
