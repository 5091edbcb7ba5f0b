//! Draws a whole opaque frame with one call of `fill_contiguous`, and almost no setup.
//!
//! This is the fast path for small frames such as tiles. Clipping one, and cutting it into spans,
//! would take a tenth of its drawing time, and nearly all of them need neither.

use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::geometry::Point;
use embedded_graphics::pixelcolor::{PixelColor, Rgb565};
use embedded_graphics::primitives::Rectangle;

use super::block::rgb565;
use super::image::{Pose, SpriteImage};
use super::needs;
use super::view::shows_whole;

/// Draws the image at the origin, or returns `None` if it needs a more general path.
#[inline(always)]
pub(super) fn draw<C: PixelColor + From<Rgb565>, D: DrawTarget<Color = C>>(
    image: &SpriteImage<'_, C>,
    shown: Rectangle,
    target: &mut D,
) -> Option<Result<(), D::Error>> {
    let layout = image.bitmap.layout;
    let size = layout.size();
    let bytes = image.bitmap.data;
    let (words, rest) = bytes.as_chunks::<4>();
    let is_simple = !layout.transparent
        && !layout.uses_soft_blocks()
        && !layout.is_compressed()
        && image.pose == Pose::UPRIGHT
        && rest.is_empty()
        && (size.width * u32::from(layout.bpp)) & 7 == 0
        && shows_whole(0, size.width, shown.top_left.x, shown.size.width)
        && shows_whole(0, size.height, shown.top_left.y, shown.size.height);
    if !is_simple {
        return None;
    }
    let area = &Rectangle::new(Point::zero(), size);
    let inks = image.inks_in_black_box();
    match layout.bpp {
        1 if needs::opaque(1) => Some(target.fill_contiguous(area, colors::<1, C>(words, inks))),
        2 if needs::opaque(2) => Some(target.fill_contiguous(area, colors::<2, C>(words, inks))),
        4 if needs::opaque(4) => Some(target.fill_contiguous(area, colors::<4, C>(words, inks))),
        8 if needs::opaque(8) => {
            Some(target.fill_contiguous(area, bytes.iter().map(|&value| inks[usize::from(value)])))
        }
        16 if needs::opaque(16) => {
            let (pairs, _) = bytes.as_chunks::<2>();
            Some(target.fill_contiguous(area, pairs.iter().map(|&pair| rgb565(pair).into())))
        }
        _ => None,
    }
}

/// Yields the colour of each pixel, reading four bytes at a time.
#[inline(always)]
fn colors<'a, const BPP: u32, C: Copy>(
    words: &'a [[u8; 4]],
    inks: &'a [C],
) -> impl Iterator<Item = C> + 'a {
    let mut words = words.iter();
    let mut word: u32 = 0;
    let mut left: u32 = 0;
    core::iter::from_fn(move || {
        if left == 0 {
            cold_path();
            word = u32::from_be_bytes(*words.next()?);
            left = 32 / BPP;
        }
        left -= 1;
        let value = word >> (32 - BPP);
        word <<= BPP;
        Some(inks[value as usize])
    })
}

/// Marks a branch as rarely taken, so that the compiler moves it out of the loop.
#[cold]
#[inline(always)]
fn cold_path() {}
