//! Composes an animated PNG or WebP, each of whose frames redraws a part of the canvas.
//!
//! `image` can do this too, but it clears the wrong pixels after some frames in both formats, and
//! leaves an alpha of 254 where a PNG blends over an opaque pixel.

use gridsprite_model::color::{Rgba, TRANSPARENT};
use gridsprite_model::pixmap::{Pixmap, Size};
use gridsprite_model::raster::Raster;

use crate::image::decoded::{Image, as_browsers_play};
use crate::image::fault::Fault;

/// Where and how a frame's pixels are drawn.
pub(super) struct Patch {
    pub left: usize,
    pub top: usize,
    pub size: Size,
    /// True if they are laid over the canvas, and false if they replace it.
    pub blends: bool,
    pub disposal: Disposal,
    pub ms: u32,
}

/// What becomes of a patch's area before the next frame.
#[derive(Clone, Copy)]
pub(super) enum Disposal {
    Keep,
    Clear,
    Restore,
}

pub(super) struct Canvas {
    /// What the next frame is drawn on.
    backdrop: Pixmap<Rgba>,
    frames: Vec<Raster>,
    frame_ms: Vec<u16>,
}

impl Canvas {
    pub fn new(size: Size) -> Result<Self, Fault> {
        let backdrop = Pixmap::filled(size, TRANSPARENT)?;
        Ok(Self { backdrop, frames: Vec::new(), frame_ms: Vec::new() })
    }

    /// Refuses a patch that is not wholly on the canvas.
    pub fn check(&self, patch: &Patch) -> Result<(), Fault> {
        let Size { width, height } = self.backdrop.size();
        if patch.left + patch.size.width > width || patch.top + patch.size.height > height {
            return Err(Fault::Damaged("a frame reaches past the picture's edge".to_owned()));
        }
        Ok(())
    }

    /// Adds a frame. The patch's pixels are the first ones of `colors`, row after row.
    pub fn draw(&mut self, patch: &Patch, colors: &Raster) -> Result<(), Fault> {
        self.check(patch)?;
        let size = self.backdrop.size();
        let backdrop = self.backdrop.pixels_mut();
        let mut frame = Pixmap::collect(size, backdrop.iter().copied())?;
        for y in 0..patch.size.height {
            for x in 0..patch.size.width {
                let at = (patch.top + y) * size.width + patch.left + x;
                let color = colors.color(y * patch.size.width + x);
                let shown = if patch.blends { over(backdrop[at], color) } else { color };
                frame.pixels_mut()[at] = shown;
                match patch.disposal {
                    Disposal::Keep => backdrop[at] = shown,
                    Disposal::Clear => backdrop[at] = TRANSPARENT,
                    Disposal::Restore => {}
                }
            }
        }
        self.frames.push(Raster::Rgba(frame));
        self.frame_ms.push(as_browsers_play(patch.ms));
        Ok(())
    }

    pub fn finish(self) -> Result<Image, Fault> {
        if self.frames.is_empty() {
            return Err(Fault::Damaged("it has no frames".to_owned()));
        }
        Ok(Image::timed(self.frames, self.frame_ms))
    }
}

/// Lays one colour over another, weighting each by how much of it shows.
fn over(below: Rgba, above: Rgba) -> Rgba {
    match above[3] {
        0 => return below,
        u8::MAX => return above,
        _ => {}
    }
    let above_weight = 255 * u32::from(above[3]);
    let below_weight = u32::from(below[3]) * u32::from(255 - above[3]);
    let total = above_weight + below_weight;
    let [r, g, b] = [0, 1, 2].map(|nth| {
        let sum = above_weight * u32::from(above[nth]) + below_weight * u32::from(below[nth]);
        ((sum + total / 2) / total) as u8
    });
    [r, g, b, ((total + 127) / 255) as u8]
}
