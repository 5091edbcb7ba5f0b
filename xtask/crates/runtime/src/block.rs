//! Reads pixels from a rectangle of a frame whose pixels are either drawn or not.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::pixelcolor::raw::RawU16;

use super::layout::FrameLayout;

/// A rectangle of a frame's packed pixels. Its slices start in its first row, and may extend past
/// its last.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    /// The pixel values or, at 16 bits a pixel, the mask.
    pub values: &'a [u8],
    /// How many pixels of each row of `values` come before the block's first column.
    pub first: usize,
    /// At 16 bits a pixel, the colours, starting at the block's first pixel.
    pub colors: &'a [u8],
    pub width: usize,
    pub height: usize,
    /// The layout of the whole frame.
    pub layout: FrameLayout,
}

impl Block<'_> {
    /// Moves on to the second row. The block must have at least two.
    #[inline(always)]
    pub fn drop_first_row(&mut self) {
        self.height -= 1;
        if self.layout.is_direct() {
            self.colors = &self.colors[self.layout.stride()..];
            self.values = &self.values[self.layout.mask_stride()..];
        } else {
            self.values = &self.values[self.layout.stride()..];
        }
    }

    /// Returns whether pixel `x` of the first row is drawn.
    #[inline]
    pub fn is_drawn(&self, x: usize) -> bool {
        let bpp = if self.layout.is_direct() { 1 } else { usize::from(self.layout.bpp) };
        !self.layout.transparent || value(self.values, self.first + x, bpp) != 0
    }

    /// Returns the colour of pixel `x` of the first row.
    #[inline]
    pub fn color<C: Copy + From<Rgb565>>(&self, x: usize, inks: &[C]) -> C {
        if self.layout.is_direct() {
            return rgb565([self.colors[2 * x], self.colors[2 * x + 1]]).into();
        }
        inks[value(self.values, self.first + x, usize::from(self.layout.bpp))]
    }
}

/// Repeats `$body` for each `$index` below a constant of at most 8. With a plain loop, a build for
/// size would compute every shift at run time.
macro_rules! unrolled {
    (for $index:ident in 0..$count:tt $body:block) => {
        unrolled!($index, $count, $body, 0 1 2 3 4 5 6 7)
    };
    ($index:ident, $count:tt, $body:block, $($number:literal)*) => {{$(
        let $index: usize = $number;
        if $index < $count $body
    )*}};
}
pub(super) use unrolled;

/// Returns the value of pixel `index` in bytes that are packed at `bpp` bits a pixel.
#[inline(always)]
pub(super) fn value(bytes: &[u8], index: usize, bpp: usize) -> usize {
    let bit = index * bpp;
    (usize::from(bytes[bit / 8]) >> (8 - bpp - bit % 8)) & ((1 << bpp) - 1)
}

#[inline(always)]
pub(super) fn rgb565(bytes: [u8; 2]) -> Rgb565 {
    RawU16::new(u16::from_be_bytes(bytes)).into()
}
