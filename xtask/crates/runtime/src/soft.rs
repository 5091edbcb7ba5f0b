//! Reads a pixel's colour and alpha from a rectangle of any kind of frame.

use core::ops::Range;

use embedded_graphics::pixelcolor::{Rgb565, Rgb888};

use super::block::rgb565;
use super::layout::{Alpha, Bitmap, FrameLayout};
use super::needs::{self, FullColor};

/// The least alpha at which a pixel is drawn, where it cannot be blended.
pub(super) const ALPHA_THRESHOLD: u8 = 128;

/// Rows of packed pixels.
#[derive(Clone, Copy)]
pub(super) struct PackedRows<'a> {
    pub bytes: &'a [u8],
    /// How many pixels of each row come before the block's first.
    pub first: usize,
    pub stride: usize,
    pub bpp: usize,
}

/// A rectangle of a frame, with its colours and its alpha.
#[derive(Clone, Copy)]
pub(super) struct SoftBlock<'a> {
    /// The pixels' values or colours. If they have 0 bits, every pixel takes the first ink.
    colors: PackedRows<'a>,
    /// The pixels' levels of alpha. If they have 0 bits, every pixel is opaque.
    alpha: PackedRows<'a>,
    /// The factor that turns a stored level into an alpha from 0 to 255.
    gain: usize,
    pub width: usize,
    pub height: usize,
}

/// Where a pixel is in each of a block's planes, in bits.
#[derive(Clone, Copy)]
pub(super) struct BitOffsets {
    pub color: usize,
    pub alpha: usize,
}

impl PackedRows<'_> {
    pub const NONE: Self = Self { bytes: &[], first: 0, stride: 0, bpp: 0 };

    /// Returns how many pixels the bytes hold, starting at `first`.
    #[inline(always)]
    pub fn width(&self) -> usize {
        8 * self.bytes.len() / self.bpp - self.first
    }

    /// Returns the number of the bit at which a pixel starts.
    #[inline(always)]
    fn bit(&self, x: usize, y: usize) -> usize {
        8 * y * self.stride + (self.first + x) * self.bpp
    }

    /// Returns the value of up to 8 bits that starts at a bit.
    #[inline(always)]
    fn value(&self, bit: usize) -> usize {
        usize::from(self.bytes[bit / 8] << (bit % 8)) >> (8 - self.bpp)
    }

    #[inline(always)]
    fn bytes<const N: usize>(&self, bit: usize) -> [u8; N] {
        let bytes = &self.bytes[bit / 8..bit / 8 + N];
        core::array::from_fn(|byte| bytes[byte])
    }
}

impl<'a> SoftBlock<'a> {
    /// Makes a block of a frame's two planes. `mask` is its mask or alpha plane, and has 0 bits if
    /// there is none.
    #[inline]
    pub fn new(
        layout: FrameLayout,
        pixels: PackedRows<'a>,
        mask: PackedRows<'a>,
        size: [usize; 2],
    ) -> Self {
        let gain = |bpp: usize| 255 / ((1 << bpp) - 1);
        let (colors, alpha, gain) = match layout.alpha {
            Alpha::Coverage => (PackedRows::NONE, pixels, gain(pixels.bpp)),
            _ if mask.bpp > 0 => (pixels, mask, gain(mask.bpp)),
            // Any value but 0 is opaque.
            _ if layout.transparent => (pixels, pixels, 255),
            _ => (pixels, PackedRows::NONE, 0),
        };
        Self { colors, alpha, gain, width: size[0], height: size[1] }
    }

    /// Makes a block of these columns and rows of an uncompressed frame.
    #[inline]
    pub fn of_plain(bitmap: Bitmap<'a>, columns: Range<usize>, rows: Range<usize>) -> Self {
        let Bitmap { data, layout } = bitmap;
        let plane = |start: usize, stride: usize, bpp: u8| PackedRows {
            bytes: &data[start + rows.start * stride..],
            first: columns.start,
            stride,
            bpp: bpp.into(),
        };
        let pixels = plane(0, layout.stride(), layout.bpp);
        let mask = plane(layout.pixel_bytes(), layout.mask_stride(), layout.mask_bpp());
        Self::new(layout, pixels, mask, [columns.len(), rows.len()])
    }

    /// Returns whether the block has only alpha, so that every pixel takes the first ink.
    #[inline(always)]
    pub fn is_coverage(&self) -> bool {
        self.colors.bpp == 0
    }

    #[inline(always)]
    pub fn offsets(&self, x: usize, y: usize) -> BitOffsets {
        BitOffsets { color: self.colors.bit(x, y), alpha: self.alpha.bit(x, y) }
    }

    /// Returns the step to the next column, and the step to the next row.
    #[inline(always)]
    pub fn steps(&self) -> [BitOffsets; 2] {
        let Self { colors, alpha, .. } = self;
        [
            BitOffsets { color: colors.bpp, alpha: alpha.bpp },
            BitOffsets { color: 8 * colors.stride, alpha: 8 * alpha.stride },
        ]
    }

    /// Returns a pixel's alpha, from 0 for transparent to 255 for opaque.
    #[inline(always)]
    pub fn alpha(&self, x: usize, y: usize) -> u8 {
        self.alpha_at(self.offsets(x, y)).unwrap_or(0)
    }

    /// Returns a pixel's alpha, or `None` if it is transparent.
    #[inline(always)]
    pub fn alpha_at(&self, at: BitOffsets) -> Option<u8> {
        if self.alpha.bpp == 0 {
            return Some(u8::MAX);
        }
        let level = self.alpha.value(at.alpha);
        (level != 0).then(|| (level * self.gain).min(255) as u8)
    }

    /// Does what [`Self::alpha_at`] does, more quickly, for a block of coverage.
    #[inline(always)]
    pub fn coverage_at(&self, at: BitOffsets) -> Option<u8> {
        let level = self.alpha.value(at.alpha);
        (level != 0).then(|| (level * self.gain) as u8)
    }

    #[inline(always)]
    pub fn color<C: Copy + From<Rgb565> + From<FullColor>>(
        &self,
        x: usize,
        y: usize,
        inks: &[C],
    ) -> C {
        self.color_at(self.offsets(x, y), inks)
    }

    #[inline(always)]
    pub fn color_at<C: Copy + From<Rgb565> + From<FullColor>>(
        &self,
        at: BitOffsets,
        inks: &[C],
    ) -> C {
        match self.colors.bpp {
            0 => inks[0],
            16 if needs::depth(16) => rgb565(self.colors.bytes(at.color)).into(),
            24 if needs::depth(24) => {
                let [red, green, blue] = self.colors.bytes(at.color);
                Into::<FullColor>::into(Rgb888::new(red, green, blue)).into()
            }
            _ => inks[self.colors.value(at.color)],
        }
    }
}
