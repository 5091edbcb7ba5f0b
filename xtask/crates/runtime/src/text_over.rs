//! Draws a line of text on a plain background, for a panel that cannot be read back.
//!
//! Kerned glyphs overlap, so they cannot each be sent with their own background. They are composed
//! on the stack, a patch at a time. Each pixel is then sent once, and text that changes does not
//! flicker.

use core::convert::Infallible;

use embedded_graphics::Pixel;
use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::geometry::{Point, Size};
use embedded_graphics::primitives::{PointsIter, Rectangle};

use super::inks::{Blend, blend_colors};
use super::needs;
use super::pen::{Pen, end_of};

const PATCH_PIXELS: u32 = 768;
/// A taller line is cut into bands, so that a patch is still wide enough for a glyph or two.
const MAX_PATCH_ROWS: u32 = 32;

#[derive(Clone, Copy)]
pub(super) struct TextColors<C> {
    pub(super) background: C,
    pub(super) text: C,
}

impl<C: Blend> TextColors<C> {
    #[inline(always)]
    fn at_alpha(self, alpha: u8) -> C {
        if alpha == 0 {
            self.background
        } else if alpha == u8::MAX || !needs::SMOOTH_TEXT {
            self.text
        } else {
            blend_colors(self.background, self.text, alpha)
        }
    }
}

/// Fills `line` with the text and its background. `line` is as wide as the text's advance, and as
/// high as a line of the font.
pub(super) fn draw<D: DrawTarget<Color: Blend>>(
    pen: &Pen<'_>,
    line: Rectangle,
    colors: TextColors<D::Color>,
    target: &mut D,
) -> Result<(), D::Error> {
    let shown = line.intersection(&target.bounding_box());
    let rows = shown.size.height.clamp(1, MAX_PATCH_ROWS);
    let size = Size::new(PATCH_PIXELS / rows, rows);
    for top in shown.rows().step_by(size.height as usize) {
        let mut pen = pen.clone();
        for left in shown.columns().step_by(size.width as usize) {
            let patch = Rectangle::new(Point::new(left, top), size).intersection(&shown);
            let mut alphas = [0; PATCH_PIXELS as usize];
            let alphas = &mut alphas[..(patch.size.width * patch.size.height) as usize];
            compose(&mut pen, patch, alphas);
            target.fill_contiguous(&patch, alphas.iter().map(|&alpha| colors.at_alpha(alpha)))?;
        }
    }
    Ok(())
}

/// Draws the glyphs that touch a patch into its `alphas`, and moves the pen past those that no
/// later patch needs.
fn compose(pen: &mut Pen<'_>, patch: Rectangle, alphas: &mut [u8]) {
    let right = end_of(patch).x;
    let mut ahead = pen.clone();
    let mut are_all_done = true;
    while ahead.leftmost() < right {
        let Some(placed) = ahead.next() else { break };
        if placed.touches(patch) {
            let Ok(()) = ahead.for_each_run::<Infallible>(&placed, |run, alpha| {
                cover(run, alpha, patch, alphas);
                Ok(())
            });
        }
        are_all_done &= end_of(placed.area).x <= right;
        if are_all_done {
            *pen = ahead.clone();
        }
    }
}

/// Adds a rectangle's alpha to a patch's, as if it were laid on top.
#[inline(always)]
fn cover(run: Rectangle, alpha: u8, patch: Rectangle, alphas: &mut [u8]) {
    let Size { width, height } = patch.size;
    let Point { x, y } = run.top_left - patch.top_left;
    let columns = x.max(0)..(x + run.size.width as i32).min(width as i32);
    for row in y.max(0)..(y + run.size.height as i32).min(height as i32) {
        for column in columns.clone() {
            let below = &mut alphas[(row * width as i32 + column) as usize];
            *below = if *below == 0 || !needs::SMOOTH_TEXT {
                alpha
            } else {
                let through = u32::from(u8::MAX - *below) * u32::from(u8::MAX - alpha);
                u8::MAX - ((through + 127) / 255) as u8
            };
        }
    }
}

/// Draws what sticks out of the line, such as the tail of a `j`, with no background around it.
pub(super) fn draw_overhang<D: DrawTarget<Color: Blend>>(
    mut pen: Pen<'_>,
    line: Rectangle,
    colors: TextColors<D::Color>,
    target: &mut D,
) -> Result<(), D::Error> {
    while let Some(placed) = pen.next() {
        if line.intersection(&placed.area) == placed.area {
            continue;
        }
        pen.for_each_run(&placed, |run, alpha| {
            let outside = run.points().filter(|&point| !line.contains(point));
            target.draw_iter(outside.map(|point| Pixel(point, colors.at_alpha(alpha))))
        })?;
    }
    Ok(())
}
