//! Draws an opaque image that is not scaled, turned or mirrored left to right, with one call of
//! `fill_contiguous`.
//!
//! The pixels are sent in the order in which they are stored, so the target's loop does little more
//! than step a pointer. Clipping and decoding happen between spans, outside that loop.

use core::iter::from_fn;
use core::ops::Range;
use core::slice::Iter;

use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::pixelcolor::{PixelColor, Rgb565};

use super::block::rgb565;
use super::image::SpriteImage;
use super::needs;
use super::spans::{BitQueue, Byte, Spans};
use super::view::View;

/// Draws the visible part of the image. Given a range of the frame's bytes, `read` must return at
/// least the first of them.
#[inline(always)]
pub(super) fn draw<'a, B: Byte + 'a, C: PixelColor + From<Rgb565>, D: DrawTarget<Color = C>>(
    image: &SpriteImage<'_, C>,
    view: &View,
    target: &mut D,
    read: impl FnMut(Range<usize>) -> &'a [B],
) -> Result<(), D::Error> {
    let area = &view.on_target();
    let inks = image.inks_in_black_box();
    let spans = &mut Spans::new(image, view, read);
    // Each depth has a loop of its own, in which every shift is a constant.
    match image.bitmap.layout.bpp {
        1 if needs::opaque(1) => target.fill_contiguous(area, packed::<1, _, _>(spans, inks)),
        2 if needs::opaque(2) => target.fill_contiguous(area, packed::<2, _, _>(spans, inks)),
        4 if needs::opaque(4) => target.fill_contiguous(area, packed::<4, _, _>(spans, inks)),
        8 if needs::opaque(8) => {
            target.fill_contiguous(area, whole_bytes(spans).map(|[value]| inks[usize::from(value)]))
        }
        16 if needs::opaque(16) => {
            target.fill_contiguous(area, whole_bytes(spans).map(|pair| rgb565(pair).into()))
        }
        _ => Ok(()),
    }
}

/// Yields the bytes of each pixel, where a pixel takes `N` of them.
#[inline(always)]
fn whole_bytes<'a, 's, const N: usize, B: Byte + 'a>(
    spans: &'s mut Spans<impl FnMut(Range<usize>) -> &'a [B]>,
) -> impl Iterator<Item = [u8; N]> + 's
where
    'a: 's,
{
    let mut pixels = Iter::<[B; N]>::default();
    from_fn(move || {
        loop {
            if let Some(pixel) = pixels.next() {
                return Some(core::array::from_fn(|index| pixel[index].get()));
            }
            pixels = spans.next_bytes()?.as_chunks().0.iter();
        }
    })
}

/// Yields the colour of each pixel, where several pixels share a byte.
#[inline(always)]
fn packed<'a, 's, const BPP: u8, B: Byte + 'a, C: Copy>(
    spans: &'s mut Spans<impl FnMut(Range<usize>) -> &'a [B]>,
    inks: &'s [C],
) -> impl Iterator<Item = C> + 's
where
    'a: 's,
{
    let mut pairs = spans.whole_pairs().iter();
    let mut queue = BitQueue::EMPTY;
    from_fn(move || {
        while queue == BitQueue::EMPTY {
            if let Some([high, low]) = pairs.next() {
                queue = BitQueue::new(u16::from_be_bytes([high.get(), low.get()]), 16);
                break;
            }
            let span = spans.next_bits()?;
            queue = span.loose_bits;
            pairs = span.pairs.iter();
        }
        Some(inks[queue.take(BPP)])
    })
}
