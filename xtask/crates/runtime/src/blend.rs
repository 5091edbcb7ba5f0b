//! Draws a frame a pixel at a time, in any pose. This is the general path, for soft alpha, for
//! 24-bit pixels and for drawing over a colour. `soft_blit` and `over` have its busiest loops.

use core::ops::Range;

use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::geometry::{Point, Size};
use embedded_graphics::pixelcolor::{PixelColor, Rgb565};
use embedded_graphics::primitives::Rectangle;

use super::image::Pose;
use super::needs::FullColor;
use super::reader::FrameReader;
use super::soft::{ALPHA_THRESHOLD, BitOffsets, SoftBlock};
use super::transform::{self, Walk};
use super::view::{Axis, View};

/// A block of a frame, with the place where it shows on the target.
pub(super) struct Patch<'a> {
    pub block: &'a SoftBlock<'a>,
    pose: Pose,
    /// The target's axes along which the frame's rows, and then its columns, run.
    along: &'a Axis,
    across: &'a Axis,
    /// The column and the row of the frame at which the block starts.
    x: usize,
    y: usize,
}

/// Visits the visible part of a frame, a patch at a time. An uncompressed frame is a single patch.
#[inline(always)]
pub(super) fn for_each_patch<E>(
    pose: Pose,
    reader: &mut FrameReader<'_>,
    view: &View,
    mut visit: impl FnMut(&Patch<'_>) -> Result<(), E>,
) -> Result<(), E> {
    let (along, across) = pose.swap(&view.x, &view.y);
    let columns = along.source();
    let rows = across.source();
    let mut x = columns.start;
    let mut y = rows.start;
    while y < rows.end {
        let block = &reader.soft_block(x..columns.end, y..rows.end);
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
    #[inline(always)]
    pub fn is_scaled(&self) -> bool {
        self.pose.scale > 1
    }

    /// Returns the area that the patch takes on the target.
    #[inline(always)]
    pub fn area(&self) -> Rectangle {
        let along = self.along.extent(self.x..self.x + self.block.width);
        let across = self.across.extent(self.y..self.y + self.block.height);
        let (x, y) = self.pose.swap(along, across);
        Rectangle::new(Point::new(x.start, y.start), Size::new(x.count, y.count))
    }

    /// Returns the way through the block's pixels, in the order of the target's rows.
    #[inline(always)]
    pub fn walk(&self) -> Walk<BitOffsets> {
        let first = |axis: &Axis, count: usize| if axis.flip { count - 1 } else { 0 };
        let column = first(self.along, self.block.width);
        let row = first(self.across, self.block.height);
        let [next_column, next_row] = self.block.steps();
        Walk::new(self.pose, self.block.offsets(column, row), next_column, next_row)
    }

    /// Returns the patch's area on the target, and the result of `sample` for each pixel there, row
    /// by row. `sample` is given the block, and where the pixel is in it.
    #[inline(always)]
    pub fn pixels<'a, T: Copy + 'a>(
        &'a self,
        sample: impl Fn(&SoftBlock<'_>, BitOffsets) -> T + 'a,
    ) -> (Rectangle, impl Iterator<Item = T> + 'a) {
        self.part(0..self.block.width, 0..self.block.height, sample)
    }

    /// Does what [`Self::pixels`] does, for only these columns and rows of the block.
    #[inline(always)]
    fn part<'a, T: Copy + 'a>(
        &'a self,
        columns: Range<usize>,
        rows: Range<usize>,
        sample: impl Fn(&SoftBlock<'_>, BitOffsets) -> T + 'a,
    ) -> (Rectangle, impl Iterator<Item = T> + 'a) {
        let along = self.along.extent(self.x + columns.start..self.x + columns.end);
        let across = self.across.extent(self.y + rows.start..self.y + rows.end);
        let block = *self.block;
        transform::pixels(
            self.pose,
            move |x, y| block.offsets(columns.start + x, rows.start + y),
            block.steps(),
            [along, across],
            #[inline(always)]
            move |at| sample(&block, at),
        )
    }
}

/// Draws the pixels that are at least half opaque, with one call for each run. This is for a target
/// that cannot be read back, when no background colour is given.
#[inline(never)]
pub(super) fn draw_cut<C: PixelColor + From<Rgb565> + From<FullColor>, D: DrawTarget<Color = C>>(
    inks: &[C],
    pose: Pose,
    reader: &mut FrameReader<'_>,
    view: &View,
    target: &mut D,
) -> Result<(), D::Error> {
    for_each_patch(pose, reader, view, |patch| {
        let SoftBlock { width, height, .. } = *patch.block;
        for y in 0..height {
            let is_drawn = |x: &usize| patch.block.alpha(*x, y) >= ALPHA_THRESHOLD;
            let mut end = 0;
            while let Some(start) = (end..width).find(is_drawn) {
                end = (start..width).find(|x| !is_drawn(x)).unwrap_or(width);
                let (area, colors) =
                    patch.part(start..end, y..y + 1, |block, at| block.color_at(at, inks));
                target.fill_contiguous(&area, colors)?;
            }
        }
        Ok(())
    })
}
