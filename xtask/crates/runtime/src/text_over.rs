//! Draws a line of text on a plain background, for a panel that cannot be read back.
//!
//! Kerned glyphs overlap, so they cannot each be sent with their own background. They are composed
//! on the stack, a patch at a time. Each pixel is then sent once, and text that changes does not
//! flicker.

use core::convert::Infallible;
use core::ops::Range;

use embedded_graphics::Pixel;
use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::geometry::{Point, Size};
use embedded_graphics::primitives::{PointsIter, Rectangle};

use super::font_data::FontData;
use super::glyph::Paint;
use super::inks::{Blend, blend_colors};
use super::needs;
use super::pen::{Pen, PlacedGlyph, end_of};
use super::ramp::Ramp;

/// The pixels in a patch of alphas, which serves text that is all in one colour.
const ALPHA_PATCH_PIXELS: usize = 768;
/// The pixels in a patch of colours. In RGB565, it takes as much stack as a patch of alphas.
const COLOR_PATCH_PIXELS: usize = 384;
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

    /// Returns the colour of a glyph's pixel, laid on top of `below`.
    #[inline(always)]
    fn laid_on(self, below: C, paint: Paint) -> C {
        let color = paint.color_or(self.text);
        if paint.alpha == u8::MAX { color } else { blend_colors(below, color, paint.alpha) }
    }
}

/// Fills `line` with the text and its background. `line` is as wide as the text's advance, and as
/// high as a line of the font. No glyph reaches outside the `inked` rows.
pub(super) fn draw<F: FontData, D: DrawTarget<Color: Blend>>(
    pen: &Pen<'_, F>,
    mut line: Rectangle,
    inked: Range<i32>,
    colors: TextColors<D::Color>,
    target: &mut D,
) -> Result<(), D::Error> {
    // A smooth font's lines have many blank rows, which need no composing.
    if needs::SMOOTH_TEXT {
        let shown = line.intersection(&target.bounding_box());
        let Range { start, end } = shown.rows();
        let top = inked.start.clamp(start, end);
        let bottom = inked.end.clamp(top, end);
        let part = |rows: Range<i32>| {
            let top_left = Point::new(shown.top_left.x, rows.start);
            Rectangle::new(top_left, Size::new(shown.size.width, rows.len() as u32))
        };
        for blank in [part(start..top), part(bottom..end)] {
            if !blank.is_zero_sized() {
                target.fill_solid(&blank, colors.background)?;
            }
        }
        line = part(top..bottom);
    }
    draw_composed(pen, line, colors, target)
}

/// Fills some rows of a line, in patches of alphas or of colours.
#[inline(always)]
fn draw_composed<F: FontData, D: DrawTarget<Color: Blend>>(
    pen: &Pen<'_, F>,
    line: Rectangle,
    colors: TextColors<D::Color>,
    target: &mut D,
) -> Result<(), D::Error> {
    let TextColors { background, text } = colors;
    if needs::COLOR_TEXT && pen.font.header().has_colors {
        let lay = |pen: &Pen<'_, F>, placed: &PlacedGlyph, patch, pixels: &mut [D::Color]| {
            lay_runs(pen, placed, patch, pixels, |below, paint| colors.laid_on(below, paint));
        };
        draw_patches::<COLOR_PATCH_PIXELS, _, _, _>(
            pen,
            line,
            background,
            lay,
            |color| color,
            target,
        )
    } else {
        let ramp = &if needs::SMOOTH_TEXT && pen.font.header().bpp > 1 {
            Ramp::new(background, text)
        } else {
            Ramp::ends(background, text)
        };
        let color = move |alpha| match alpha {
            0 => background,
            _ if needs::SMOOTH_TEXT => ramp.at(alpha),
            _ => text,
        };
        draw_patches::<ALPHA_PATCH_PIXELS, _, _, _>(pen, line, 0, lay_alphas, color, target)
    }
}

/// Composes and sends a line in patches of `PIXELS` pixels. Each pixel starts as `blank`, `lay`
/// puts a glyph on top of a patch, and `color` says what is sent for a pixel.
#[inline(always)]
fn draw_patches<const PIXELS: usize, P: Copy, F: FontData, D: DrawTarget>(
    pen: &Pen<'_, F>,
    line: Rectangle,
    blank: P,
    lay: impl Fn(&Pen<'_, F>, &PlacedGlyph, Rectangle, &mut [P]),
    color: impl Fn(P) -> D::Color + Copy,
    target: &mut D,
) -> Result<(), D::Error> {
    let shown = line.intersection(&target.bounding_box());
    let rows = shown.size.height.clamp(1, MAX_PATCH_ROWS);
    let size = Size::new(PIXELS as u32 / rows, rows);
    for top in shown.rows().step_by(size.height as usize) {
        let mut pen = pen.clone();
        for left in shown.columns().step_by(size.width as usize) {
            let patch = Rectangle::new(Point::new(left, top), size).intersection(&shown);
            let mut pixels = [blank; PIXELS];
            let pixels = &mut pixels[..(patch.size.width * patch.size.height) as usize];
            compose(&mut pen, patch, |pen, placed| lay(pen, placed, patch, pixels));
            target.fill_contiguous(&patch, pixels.iter().map(move |&pixel| color(pixel)))?;
        }
    }
    Ok(())
}

/// Calls `lay` for each glyph that touches a patch, and moves the pen past those that no later
/// patch needs.
fn compose<'a, F: FontData>(
    pen: &mut Pen<'a, F>,
    patch: Rectangle,
    mut lay: impl FnMut(&Pen<'a, F>, &PlacedGlyph),
) {
    let right = end_of(patch).x;
    let mut ahead = pen.clone();
    let mut are_all_done = true;
    while ahead.leftmost() < right {
        let Some(placed) = &ahead.next() else { break };
        if placed.touches(patch) {
            lay(&ahead, placed);
        }
        are_all_done &= end_of(placed.area).x <= right;
        if are_all_done {
            *pen = ahead.clone();
        }
    }
}

/// Lays a glyph on a patch of alphas.
#[inline(always)]
fn lay_alphas<F: FontData>(
    pen: &Pen<'_, F>,
    placed: &PlacedGlyph,
    patch: Rectangle,
    pixels: &mut [u8],
) {
    if pen.draws_by_pixel() {
        lay_pixels(pen, placed, patch, pixels);
    } else {
        lay_runs(pen, placed, patch, pixels, |below, paint| add_alpha(below, paint.alpha));
    }
}

/// Lays a smooth glyph on a patch of alphas, a pixel at a time.
#[inline(never)]
fn lay_pixels(
    pen: &Pen<'_, impl FontData>,
    placed: &PlacedGlyph,
    patch: Rectangle,
    pixels: &mut [u8],
) {
    let width = patch.size.width as usize;
    let Ok(()) = pen.for_each_pixel::<Infallible>(placed, |column, alpha| {
        let Point { x, y } = column.top_left - patch.top_left;
        let row_start = |y: i32| y.max(0) as usize * width;
        let end = row_start(y + column.size.height as i32).min(pixels.len());
        if (x as usize) < width {
            let mut at = row_start(y) + x as usize;
            while at < end {
                pixels[at] = add_alpha(pixels[at], alpha);
                at += width;
            }
        }
        Ok(())
    });
}

/// Lays a glyph on a patch, a run at a time. `lay` puts a paint on top of one pixel.
#[inline(always)]
fn lay_runs<P: Copy>(
    pen: &Pen<'_, impl FontData>,
    placed: &PlacedGlyph,
    patch: Rectangle,
    pixels: &mut [P],
    lay: impl Fn(P, Paint) -> P,
) {
    let Ok(()) = pen.for_each_run::<Infallible>(placed, patch, |run, paint| {
        cover(run, patch, pixels, |below| lay(below, paint));
        Ok(())
    });
}

/// Changes each pixel of a patch that a rectangle covers.
#[inline(always)]
fn cover<P: Copy>(run: Rectangle, patch: Rectangle, pixels: &mut [P], change: impl Fn(P) -> P) {
    let Size { width, height } = patch.size;
    let Point { x, y } = run.top_left - patch.top_left;
    let columns = x.max(0)..(x + run.size.width as i32).min(width as i32);
    for row in y.max(0)..(y + run.size.height as i32).min(height as i32) {
        for column in columns.clone() {
            let pixel = &mut pixels[(row * width as i32 + column) as usize];
            *pixel = change(*pixel);
        }
    }
}

/// Returns the alpha of a glyph's pixel, laid on top of the alpha `below`.
#[inline(always)]
fn add_alpha(below: u8, alpha: u8) -> u8 {
    if below == 0 || !needs::SMOOTH_TEXT {
        return alpha;
    }
    let through = u32::from(u8::MAX - below) * u32::from(u8::MAX - alpha);
    u8::MAX - ((through + 127) / 255) as u8
}

/// Draws what sticks out of the line, such as the tail of a `j`, with no background around it.
pub(super) fn draw_overhang<D: DrawTarget<Color: Blend>>(
    mut pen: Pen<'_, impl FontData>,
    line: Rectangle,
    colors: TextColors<D::Color>,
    target: &mut D,
) -> Result<(), D::Error> {
    while let Some(placed) = pen.next() {
        if line.intersection(&placed.area) == placed.area {
            continue;
        }
        pen.for_each_run(&placed, placed.area, |run, paint| {
            let colors = TextColors { text: paint.color_or(colors.text), ..colors };
            let outside = run.points().filter(|&point| !line.contains(point));
            target.draw_iter(outside.map(|point| Pixel(point, colors.at_alpha(paint.alpha))))
        })?;
    }
    Ok(())
}
