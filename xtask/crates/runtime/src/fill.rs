//! An opaque image that is upright and at its own size in, and one `fill_contiguous` out.
//!
//! Its pixels go out in the order of its bytes, so the target's loop does little more than step a
//! pointer. All else happens between spans, out of that loop.

use core::iter::from_fn;
use core::ops::Range;
use core::slice::Iter;

use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::pixelcolor::{PixelColor, Rgb565};

use super::block::rgb565;
use super::image::SpriteImage;
use super::needs;
use super::spans::{Byte, Spans, Waiting};
use super::view::View;

/// `read` gives some of the frame's bytes: the first of those asked for, and any number more.
#[inline(always)]
pub(super) fn draw<'a, B: Byte + 'a, C: PixelColor + From<Rgb565>, D: DrawTarget<Color = C>>(
    image: &SpriteImage<'_, C>,
    view: &View,
    target: &mut D,
    read: impl FnMut(Range<usize>) -> &'a [B],
) -> Result<(), D::Error> {
    let area = &view.on_target();
    let inks = image.inks_for_a_loop();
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

/// Pixels of `N` bytes.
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

/// The colours of pixels that share their bytes.
#[inline(always)]
fn packed<'a, 's, const BPP: u8, B: Byte + 'a, C: Copy>(
    spans: &'s mut Spans<impl FnMut(Range<usize>) -> &'a [B]>,
    inks: &'s [C],
) -> impl Iterator<Item = C> + 's
where
    'a: 's,
{
    let mut pairs = spans.whole_pairs().iter();
    let mut waiting = Waiting::NONE;
    from_fn(move || {
        while waiting == Waiting::NONE {
            if let Some([high, low]) = pairs.next() {
                waiting = Waiting::new(u16::from_be_bytes([high.get(), low.get()]), 16);
                break;
            }
            let span = spans.next_bits()?;
            waiting = span.few;
            pairs = span.pairs.iter();
        }
        Some(inks[waiting.take(BPP)])
    })
}
