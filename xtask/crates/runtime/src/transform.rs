//! Flips, turns and scales a rectangle of pixels, by stepping through it in the order of the
//! target's rows.

use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::geometry::{Point, Size};
use embedded_graphics::pixelcolor::{PixelColor, Rgb565};
use embedded_graphics::primitives::Rectangle;

use super::block::Block;
use super::image::Pose;
use super::view::Extent;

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
    let (area, colors) = pixels(pose, column, pitch, extents, move |at| block.color(at, inks));
    target.fill_contiguous(&area, colors)
}

/// Returns the area that some columns and rows take on the target, and the result of `sample` for
/// each pixel there. `sample` is given a source pixel's index, which is `corner` for the top left
/// one and grows by `pitch` with each row.
#[inline(always)]
pub(super) fn pixels<T: Copy>(
    pose: Pose,
    corner: usize,
    pitch: usize,
    [columns, rows]: [Extent; 2],
    sample: impl Fn(usize) -> T,
) -> (Rectangle, impl Iterator<Item = T>) {
    let scale = u32::from(pose.scale);
    let first = corner + columns.first + rows.first * pitch;
    let (across, down) = pose.swap(columns, rows);
    let (right, below) = pose.swap(1, pitch as isize);
    let right = if pose.flip_x { -right } else { right };
    let below = if pose.flip_y { -below } else { below };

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
                index = index.wrapping_add_signed(right);
                next_column = across.count.min(x + scale);
            } else if y + 1 < down.count {
                y += 1;
                if y == next_row {
                    row_start = row_start.wrapping_add_signed(below);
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
