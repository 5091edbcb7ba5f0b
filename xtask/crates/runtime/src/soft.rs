//! A rectangle of any frame, and how to read a pixel's colour and alpha from it.

use core::ops::Range;

use embedded_graphics::pixelcolor::{Rgb565, Rgb888};

use super::block::{rgb565, value};
use super::layout::{Alpha, Bitmap, FrameLayout};
use super::needs::{self, FullColor};

/// Where alpha cannot be blended, a pixel is drawn if it has this much.
pub(super) const HALF: u8 = 128;

/// Rows of packed pixels.
#[derive(Clone, Copy)]
pub(super) struct Packed<'a> {
    pub bytes: &'a [u8],
    /// How many pixels of each row come before the block's first.
    pub first: usize,
    pub stride: usize,
    pub bpp: usize,
}

/// Some rows and columns of a frame.
#[derive(Clone, Copy)]
pub(super) struct SoftBlock<'a> {
    /// With 0 bits a pixel, each takes the first ink.
    colors: Packed<'a>,
    /// With 0 bits a pixel, each is opaque.
    alpha: Packed<'a>,
    /// The alpha that each step of a level adds.
    gain: usize,
    pub width: usize,
    pub height: usize,
}

impl Packed<'_> {
    pub const NONE: Self = Self { bytes: &[], first: 0, stride: 0, bpp: 0 };

    /// How many pixels its bytes hold, from its first on.
    #[inline(always)]
    pub fn width(&self) -> usize {
        8 * self.bytes.len() / self.bpp - self.first
    }

    #[inline(always)]
    fn value(&self, x: usize, y: usize) -> usize {
        value(&self.bytes[y * self.stride..], self.first + x, self.bpp)
    }

    #[inline(always)]
    fn bytes<const N: usize>(&self, x: usize, y: usize) -> [u8; N] {
        self.bytes[y * self.stride..].as_chunks().0[self.first + x]
    }
}

impl<'a> SoftBlock<'a> {
    /// `mask` is what follows the frame's pixels, if anything does.
    #[inline]
    pub fn new(
        layout: FrameLayout,
        pixels: Packed<'a>,
        mask: Packed<'a>,
        size: [usize; 2],
    ) -> Self {
        let gain = |bpp: usize| 255 / ((1 << bpp) - 1);
        let (colors, alpha, gain) = match layout.alpha {
            Alpha::Coverage => (Packed::NONE, pixels, gain(pixels.bpp)),
            _ if mask.bpp > 0 => (pixels, mask, gain(mask.bpp)),
            // Any value but 0 is opaque.
            _ if layout.transparent => (pixels, pixels, 255),
            _ => (pixels, Packed::NONE, 0),
        };
        Self { colors, alpha, gain, width: size[0], height: size[1] }
    }

    /// Of a frame that is not compressed.
    #[inline]
    pub fn of_plain(bitmap: Bitmap<'a>, columns: Range<usize>, rows: Range<usize>) -> Self {
        let Bitmap { data, layout } = bitmap;
        let plane = |start: usize, stride: usize, bpp: u8| Packed {
            bytes: &data[start + rows.start * stride..],
            first: columns.start,
            stride,
            bpp: bpp.into(),
        };
        let pixels = plane(0, layout.stride(), layout.bpp);
        let mask = plane(layout.pixel_bytes(), layout.mask_stride(), layout.mask_bpp());
        Self::new(layout, pixels, mask, [columns.len(), rows.len()])
    }

    /// From 0, for transparent, to 255.
    #[inline(always)]
    pub fn alpha(&self, x: usize, y: usize) -> u8 {
        if self.alpha.bpp == 0 {
            return u8::MAX;
        }
        (self.alpha.value(x, y) * self.gain).min(255) as u8
    }

    #[inline(always)]
    pub fn color<C: Copy + From<Rgb565> + From<FullColor>>(
        &self,
        x: usize,
        y: usize,
        inks: &[C],
    ) -> C {
        match self.colors.bpp {
            0 => inks[0],
            16 if needs::depth(16) => rgb565(self.colors.bytes(x, y)).into(),
            24 if needs::depth(24) => {
                let [red, green, blue] = self.colors.bytes(x, y);
                Into::<FullColor>::into(Rgb888::new(red, green, blue)).into()
            }
            _ => inks[self.colors.value(x, y)],
        }
    }
}
