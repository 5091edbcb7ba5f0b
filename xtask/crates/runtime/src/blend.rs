//! An image with soft alpha in, in any pose, and its pixels out, in the order of the target's rows.

use core::ops::Range;

use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::pixelcolor::{PixelColor, Rgb565};
use embedded_graphics::primitives::Rectangle;

use super::image::Pose;
use super::needs::FullColor;
use super::reader::Reader;
use super::soft::{HALF, SoftBlock};
use super::view::{Axis, View};
use super::walk;

/// Pixels are numbered as if each row had this many, which gives x and y back with no division.
const PITCH: usize = 1 << 16;

/// A block, and where it shows.
pub(super) struct Patch<'a> {
    block: SoftBlock<'a>,
    pose: Pose,
    /// The directions in which the frame's rows and its columns run.
    along: &'a Axis,
    across: &'a Axis,
    /// The column and the row of the frame at which the block starts.
    x: usize,
    y: usize,
}

/// Visits all of a frame that shows. One that is not compressed is a single patch.
#[inline(always)]
pub(super) fn for_each_patch<E>(
    pose: Pose,
    reader: &mut Reader<'_>,
    view: &View,
    mut visit: impl FnMut(&Patch<'_>) -> Result<(), E>,
) -> Result<(), E> {
    let (along, across) = pose.swap(&view.x, &view.y);
    let columns = along.source();
    let rows = across.source();
    let mut x = columns.start;
    let mut y = rows.start;
    while y < rows.end {
        let block = reader.soft_block(x..columns.end, y..rows.end);
        visit(&Patch { block, pose, along, across, x, y })?;
        x += block.width;
        if x == columns.end {
            x = columns.start;
            y += block.height;
        }
    }
    Ok(())
}

impl Patch<'_> {
    /// Where it is on the target, and what `look` says of each pixel there, given the block and a
    /// column and row of it.
    #[inline(always)]
    pub fn pixels<'a, T: Copy + 'a>(
        &'a self,
        look: impl Fn(&SoftBlock<'_>, usize, usize) -> T + 'a,
    ) -> (Rectangle, impl Iterator<Item = T> + 'a) {
        self.part(0..self.block.width, 0..self.block.height, look)
    }

    /// The same for only these columns and rows.
    #[inline(always)]
    fn part<'a, T: Copy + 'a>(
        &'a self,
        columns: Range<usize>,
        rows: Range<usize>,
        look: impl Fn(&SoftBlock<'_>, usize, usize) -> T + 'a,
    ) -> (Rectangle, impl Iterator<Item = T> + 'a) {
        let along = self.along.stretch(self.x + columns.start..self.x + columns.end);
        let across = self.across.stretch(self.y + rows.start..self.y + rows.end);
        let corner = columns.start + rows.start * PITCH;
        let block = self.block;
        let look = move |index: usize| look(&block, index % PITCH, index / PITCH);
        walk::pixels(self.pose, corner, PITCH, [along, across], look)
    }
}

/// For a target that cannot be read, with no background given: a call for each run of pixels that
/// are at least half opaque.
#[inline(never)]
pub(super) fn draw_cut<C: PixelColor + From<Rgb565> + From<FullColor>, D: DrawTarget<Color = C>>(
    inks: &[C],
    pose: Pose,
    reader: &mut Reader<'_>,
    view: &View,
    target: &mut D,
) -> Result<(), D::Error> {
    for_each_patch(pose, reader, view, |patch| {
        let SoftBlock { width, height, .. } = patch.block;
        for y in 0..height {
            let is_drawn = |x: &usize| patch.block.alpha(*x, y) >= HALF;
            let mut end = 0;
            while let Some(start) = (end..width).find(is_drawn) {
                end = (start..width).find(|x| !is_drawn(x)).unwrap_or(width);
                let (area, colors) =
                    patch.part(start..end, y..y + 1, |block, x, y| block.color(x, y, inks));
                target.fill_contiguous(&area, colors)?;
            }
        }
        Ok(())
    })
}
