//! Encodes a picture for the page.

use embedded_graphics::prelude::*;
use gridsprite_review::render::canvas::Canvas;
use serde::Serialize;

use crate::blobs::Bytes;

#[derive(Serialize)]
pub(crate) struct Picture {
    width: u32,
    height: u32,
    png: Bytes,
}

impl From<&Canvas> for Picture {
    fn from(canvas: &Canvas) -> Self {
        let Size { width, height } = canvas.size();
        Self { width, height, png: canvas.to_quick_png().into() }
    }
}
