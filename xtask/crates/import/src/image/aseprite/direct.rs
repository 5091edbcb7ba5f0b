//! Draws the frames of a grey or RGBA sprite.

use gridsprite_model::color::{Rgba, TRANSPARENT};
use gridsprite_model::limits::try_with_capacity;
use gridsprite_model::raster::Raster;

use crate::image::aseprite::blend::{Style, Ties, blend};
use crate::image::aseprite::draw::{Canvas, Painter};
use crate::image::aseprite::plan::Plan;
use crate::image::fault::Fault;

pub(super) fn draw(plan: &Plan<'_>, canvas: &Canvas<'_>, ties: Ties) -> Result<Vec<Raster>, Fault> {
    let mut frames: Vec<Raster> = try_with_capacity(plan.frames.len())?;
    for steps in &plan.frames {
        frames.push(Raster::Rgba(canvas.draw(steps, &mut ColorPainter { ties })?));
    }
    Ok(frames)
}

struct ColorPainter {
    ties: Ties,
}

impl Painter for ColorPainter {
    type Pixel = Rgba;

    fn blank(&self) -> Rgba {
        TRANSPARENT
    }

    fn read(&self, stored: &[u8]) -> Rgba {
        match *stored {
            [grey, alpha] => [grey, grey, grey, alpha],
            _ => [stored[0], stored[1], stored[2], stored[3]],
        }
    }

    fn paint(&mut self, backdrop: Rgba, source: Rgba, style: Style) -> Rgba {
        blend(backdrop, source, style, self.ties)
    }
}
