//! Composes the frames of an animated PNG or WebP, each of which redraws a part of the canvas.
//!
//! The png crate does not compose frames, and image-webp clears the wrong pixels after some. The
//! `image` crate has that fault in both formats, and leaves an alpha of 254 where a PNG blends over
//! an opaque pixel.

use gridsprite_model::color::{Rgba, TRANSPARENT};
use gridsprite_model::pixmap::{Pixmap, Size};
use gridsprite_model::raster::Raster;
use gridsprite_model::transform::alpha::over;

use crate::image::error::DecodeError;
use crate::image::reader::{Image, browser_duration_ms};

/// The rectangle that one frame redraws, and how it is drawn.
pub(super) struct Subframe {
    pub left: usize,
    pub top: usize,
    pub size: Size,
    /// True if its pixels are blended over the canvas, and false if they replace it.
    pub blends: bool,
    pub disposal: Disposal,
    pub ms: u32,
}

/// What happens to a subframe's rectangle before the next frame is drawn.
#[derive(Clone, Copy)]
pub(super) enum Disposal {
    Keep,
    Clear,
    Restore,
}

pub(super) struct FrameCompositor {
    /// The canvas that the next frame is drawn on.
    backdrop: Pixmap<Rgba>,
    frames: Vec<Raster>,
    frame_ms: Vec<u16>,
}

impl FrameCompositor {
    pub fn new(size: Size) -> Result<Self, DecodeError> {
        let backdrop = Pixmap::filled(size, TRANSPARENT)?;
        Ok(Self { backdrop, frames: Vec::new(), frame_ms: Vec::new() })
    }

    /// Refuses a subframe that is not wholly on the canvas.
    pub fn check(&self, subframe: &Subframe) -> Result<(), DecodeError> {
        let Size { width, height } = self.backdrop.size();
        if subframe.left + subframe.size.width > width
            || subframe.top + subframe.size.height > height
        {
            return Err(DecodeError::Damaged("a frame reaches past the picture's edge".to_owned()));
        }
        Ok(())
    }

    /// Adds a frame. The subframe's pixels are at the start of `colors`, row after row.
    pub fn draw(&mut self, subframe: &Subframe, colors: &Raster) -> Result<(), DecodeError> {
        self.check(subframe)?;
        let size = self.backdrop.size();
        let backdrop = self.backdrop.pixels_mut();
        let mut frame = Pixmap::collect(size, backdrop.iter().copied())?;
        for y in 0..subframe.size.height {
            for x in 0..subframe.size.width {
                let at = (subframe.top + y) * size.width + subframe.left + x;
                let color = colors.color(y * subframe.size.width + x);
                let shown = if subframe.blends { over(backdrop[at], color) } else { color };
                frame.pixels_mut()[at] = shown;
                match subframe.disposal {
                    Disposal::Keep => backdrop[at] = shown,
                    Disposal::Clear => backdrop[at] = TRANSPARENT,
                    Disposal::Restore => {}
                }
            }
        }
        self.frames.push(Raster::Rgba(frame));
        self.frame_ms.push(browser_duration_ms(subframe.ms));
        Ok(())
    }

    pub fn finish(self) -> Result<Image, DecodeError> {
        if self.frames.is_empty() {
            return Err(DecodeError::Damaged("it has no frames".to_owned()));
        }
        Ok(Image::timed(self.frames, self.frame_ms))
    }
}
