//! An opaque image that is upright and at its own size in, and one `fill_contiguous` out.
//!
//! Its pixels go out in the order of its bytes, so the target's loop does little more than step a
//! pointer. All else happens between spans, out of that loop.

use core::cell::Cell;
use core::iter::from_fn;
use core::ops::Range;
use core::slice::Iter;

use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::pixelcolor::{PixelColor, Rgb565};

use super::block::rgb565;
use super::image::SpriteImage;
use super::needs;
use super::view::View;

/// A byte in flash, or in a decoder's window.
pub(super) trait Byte {
    fn get(&self) -> u8;
}

impl Byte for u8 {
    #[inline(always)]
    fn get(&self) -> u8 {
        *self
    }
}

impl Byte for Cell<u8> {
    #[inline(always)]
    fn get(&self) -> u8 {
        Cell::get(self)
    }
}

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

/// Packed values, the next one highest. A set bit marks their end, so there is no count to keep.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Waiting(u32);

impl Waiting {
    const NONE: Self = Self(1 << 31);

    /// The low `count` bits.
    #[inline(always)]
    fn new(bits: u16, count: usize) -> Self {
        Self((u32::from(bits) << (32 - count)) | (1 << (31 - count)))
    }

    #[inline(always)]
    fn take(&mut self, bpp: u8) -> usize {
        let value = self.0 >> (32 - bpp);
        self.0 <<= bpp;
        value as usize
    }
}

/// Packed values that lie together: either up to a byte of them, or whole pairs of bytes.
struct Span<'a, B> {
    few: Waiting,
    pairs: &'a [[B; 2]],
}

/// The bits of a frame that show, a span at a time.
struct Spans<R> {
    read: R,
    /// What is left of this row.
    bits: Range<usize>,
    row_bits: usize,
    /// How many bits further on the next row is.
    step: isize,
    rows_left: usize,
}

impl<'a, B: Byte + 'a, R: FnMut(Range<usize>) -> &'a [B]> Spans<R> {
    #[inline(always)]
    fn new<C>(image: &SpriteImage<'_, C>, view: &View, read: R) -> Self {
        let bpp = usize::from(image.bitmap.layout.bpp);
        let stride = 8 * image.bitmap.layout.stride();
        let rows = view.y.unscaled_source();
        let row = if view.y.flip { rows.end - 1 } else { rows.start };
        let start = row * stride + view.x.start as usize * bpp;
        let step = if view.y.flip { -(stride as isize) } else { stride as isize };
        let mut row_bits = view.x.count() as usize * bpp;
        let mut rows = view.y.count() as usize;
        // Rows with nothing between them are one long row.
        if row_bits as isize == step {
            row_bits *= rows;
            rows = 1;
        }
        Self { read, bits: start..start + row_bits, row_bits, step, rows_left: rows - 1 }
    }

    /// Goes on to the next row if this one is done.
    #[inline(always)]
    fn find_row(&mut self) -> Option<()> {
        if self.bits.start == self.bits.end {
            self.rows_left = self.rows_left.checked_sub(1)?;
            let end = self.bits.end.wrapping_add_signed(self.step);
            self.bits = end - self.row_bits..end;
        }
        Some(())
    }

    /// For pixels of whole bytes.
    #[cold]
    #[inline(never)]
    fn next_bytes(&mut self) -> Option<&'a [B]> {
        self.find_row()?;
        let bytes = (self.read)(self.bits.start / 8..self.bits.end / 8);
        self.bits.start += 8 * bytes.len();
        Some(bytes)
    }

    #[cold]
    #[inline(never)]
    fn next_bits(&mut self) -> Option<Span<'a, B>> {
        self.find_row()?;
        let pairs = self.whole_pairs();
        if !pairs.is_empty() {
            return Some(Span { few: Waiting::NONE, pairs });
        }
        let Range { start, end } = self.bits;
        let byte = (self.read)(start / 8..start / 8 + 1)[0].get();
        let count = (8 - start % 8).min(end - start);
        self.bits.start += count;
        let few = Waiting::new(u16::from(byte >> (8 - start % 8 - count)), count);
        Some(Span { few, pairs: &[] })
    }

    /// As many as come next in this row, which may be none.
    #[inline(always)]
    fn whole_pairs(&mut self) -> &'a [[B; 2]] {
        let Range { start, end } = self.bits;
        if start % 8 != 0 {
            return &[];
        }
        let (pairs, _) = (self.read)(start / 8..end / 8).as_chunks();
        self.bits.start += 16 * pairs.len();
        pairs
    }
}
