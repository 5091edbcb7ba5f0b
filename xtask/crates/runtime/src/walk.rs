//! A block with no transparent pixel in, and one `fill_contiguous` out, in any pose.

use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::geometry::{Point, Size};
use embedded_graphics::pixelcolor::{PixelColor, Rgb565};
use embedded_graphics::primitives::Rectangle;

use super::block::Block;
use super::image::Pose;
use super::view::Stretch;

/// Draws some of a block's columns, from `column` on, and some of its rows.
#[inline(always)]
pub(super) fn draw<C: PixelColor + From<Rgb565>, D: DrawTarget<Color = C>>(
    inks: &[C],
    pose: Pose,
    block: &Block<'_>,
    column: usize,
    stretches: [Stretch; 2],
    target: &mut D,
) -> Result<(), D::Error> {
    let block = *block;
    // Pixels are numbered along the block's rows, padding included.
    let pitch = 8 * block.layout.stride() / usize::from(block.layout.bpp);
    let (area, colors) = pixels(pose, column, pitch, stretches, move |at| block.color(at, inks));
    target.fill_contiguous(&area, colors)
}

/// Where some columns and rows are on the target, and what `look` gives for each pixel there.
/// Pixels are numbered from `corner`, with `pitch` to a row.
#[inline(always)]
pub(super) fn pixels<T: Copy>(
    pose: Pose,
    corner: usize,
    pitch: usize,
    [columns, rows]: [Stretch; 2],
    look: impl Fn(usize) -> T,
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
    let mut color = look(index);
    let (mut x, mut y) = (0, 0);
    let mut next_column = across.first_copies;
    let mut next_row = down.first_copies;
    // It counts rather than divides, and looks a colour up only where the pixel changes.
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
            color = look(index);
        }
        x += 1;
        Some(color)
    });
    (area, colors)
}
