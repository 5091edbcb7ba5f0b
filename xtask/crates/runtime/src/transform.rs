//! Flips, turns and scales a rectangle of pixels, by stepping through it in the order of the
//! target's rows.

use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::geometry::{Point, Size};
use embedded_graphics::pixelcolor::{PixelColor, Rgb565};
use embedded_graphics::primitives::Rectangle;

use super::block::Block;
use super::image::Pose;
use super::soft::BitOffsets;
use super::view::Extent;

/// Where a pixel is stored, or the step from one pixel to another. A step backwards wraps around.
pub(super) trait Offset: Copy {
    fn plus(self, step: Self) -> Self;

    fn reversed(self) -> Self;
}

impl Offset for usize {
    #[inline(always)]
    fn plus(self, step: Self) -> Self {
        self.wrapping_add(step)
    }

    #[inline(always)]
    fn reversed(self) -> Self {
        self.wrapping_neg()
    }
}

impl Offset for BitOffsets {
    #[inline(always)]
    fn plus(self, step: Self) -> Self {
        Self { color: self.color.plus(step.color), alpha: self.alpha.plus(step.alpha) }
    }

    #[inline(always)]
    fn reversed(self) -> Self {
        Self { color: self.color.reversed(), alpha: self.alpha.reversed() }
    }
}

/// A way through stored pixels, in the order of the target's rows.
#[derive(Clone, Copy)]
pub(super) struct Walk<I> {
    /// The pixel that shows at the top left.
    pub first: I,
    /// The step to the pixel that shows to the right of another.
    pub right: I,
    /// The step to the pixel that shows below another.
    pub below: I,
}

impl<I: Offset> Walk<I> {
    /// Starts at `first`, given the steps to the frame's next column and to its next row.
    #[inline(always)]
    pub fn new(pose: Pose, first: I, next_column: I, next_row: I) -> Self {
        let (right, below) = pose.swap(next_column, next_row);
        let right = if pose.flip_x { right.reversed() } else { right };
        let below = if pose.flip_y { below.reversed() } else { below };
        Self { first, right, below }
    }

    /// Yields where each pixel of an area is stored, row by row. It must not be scaled or empty.
    #[inline(always)]
    pub fn unscaled(self, size: Size) -> impl Iterator<Item = I> {
        let Self { first: mut row_start, right, below } = self;
        let mut next = row_start;
        let (mut columns_left, mut rows_left) = (size.width, size.height - 1);
        core::iter::from_fn(move || {
            if columns_left == 0 {
                rows_left = rows_left.checked_sub(1)?;
                columns_left = size.width;
                row_start = row_start.plus(below);
                next = row_start;
            }
            let at = next;
            next = next.plus(right);
            columns_left -= 1;
            Some(at)
        })
    }
}

/// Draws part of a block, starting at `column`, with one call of `fill_contiguous`. The part must
/// have no transparent pixel.
#[inline(always)]
pub(super) fn draw<C: PixelColor + From<Rgb565>, D: DrawTarget<Color = C>>(
    inks: &[C],
    pose: Pose,
    block: &Block<'_>,
    column: usize,
    extents: [Extent; 2],
    target: &mut D,
) -> Result<(), D::Error> {
    let block = *block;
    // Pixels are numbered along the block's rows, padding included.
    let pitch = 8 * block.layout.stride() / usize::from(block.layout.bpp);
    let offset_of = move |x: usize, y: usize| column + x + y * pitch;
    let (area, colors) =
        pixels(pose, offset_of, [1, pitch], extents, move |at| block.color(at, inks));
    target.fill_contiguous(&area, colors)
}

/// Returns the area that some columns and rows take on the target, and the result of `sample` for
/// each pixel there. `offset_of` says where one of these columns and rows is stored, and `sample` is
/// given such a place.
#[inline(always)]
pub(super) fn pixels<I: Offset, T: Copy>(
    pose: Pose,
    offset_of: impl Fn(usize, usize) -> I,
    [next_column, next_row]: [I; 2],
    [columns, rows]: [Extent; 2],
    sample: impl Fn(I) -> T,
) -> (Rectangle, impl Iterator<Item = T>) {
    let scale = u32::from(pose.scale);
    let first = offset_of(columns.first, rows.first);
    let (across, down) = pose.swap(columns, rows);
    let Walk { right, below, .. } = Walk::new(pose, first, next_column, next_row);

    let area =
        Rectangle::new(Point::new(across.start, down.start), Size::new(across.count, down.count));
    let mut row_start = first;
    let mut index = first;
    let mut color = sample(index);
    let (mut x, mut y) = (0, 0);
    let mut next_column = across.first_copies;
    let mut next_row = down.first_copies;
    // This counts instead of dividing, and samples again only when it reaches a new source pixel.
    let colors = core::iter::from_fn(move || {
        if x == next_column {
            if x < across.count {
                index = index.plus(right);
                next_column = across.count.min(x + scale);
            } else if y + 1 < down.count {
                y += 1;
                if y == next_row {
                    row_start = row_start.plus(below);
                    next_row += scale;
                }
                index = row_start;
                x = 0;
                next_column = across.first_copies;
            } else {
                return None;
            }
            color = sample(index);
        }
        x += 1;
        Some(color)
    });
    (area, colors)
}
