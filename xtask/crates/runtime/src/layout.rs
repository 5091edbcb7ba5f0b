//! Describes how a frame's pixels are stored in bytes.

use embedded_graphics::geometry::Size;

/// How a frame's bytes are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Compression {
    /// The bytes are not compressed.
    None,
    /// Run-length encoding: the bytes are stored as runs of one value.
    Rle,
    /// The bytes are stored as copies of what came shortly before, such as the row above.
    Lz,
    /// Each pixel is predicted from its neighbours, and range-coded. `smallest` can choose this.
    Context,
}

/// How a frame stores its transparency.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Alpha {
    /// Each pixel is drawn or not.
    Cut,
    /// A pixel's value is its alpha, and its colour is the one ink.
    Coverage,
    /// Rows of alpha follow all the pixels, at 2 bits each.
    Plane2,
    /// Rows of alpha follow all the pixels, at 4 bits each.
    Plane4,
    /// Rows of alpha follow all the pixels, at 8 bits each.
    Plane8,
}

/// The layout of a frame's bytes, once they are decompressed.
///
/// Rows run from the top, each padded to whole bytes, with the leftmost pixel in the high bits.
/// At 16 bits a pixel is big-endian RGB565, and at 24 it is red, green and blue. If such a frame is
/// `transparent` and its alpha is cut, a 1-bit mask follows all its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FrameLayout {
    /// The width in pixels.
    pub width: u16,
    /// The height in pixels.
    pub height: u16,
    /// The bits in a pixel: 1, 2, 4, 8, 16 or 24.
    pub bpp: u8,
    /// Whether any pixel is at all transparent. With cut alpha below 16 bits, value 0 is the
    /// transparent one.
    pub transparent: bool,
    /// How transparency is stored.
    pub alpha: Alpha,
    /// How the bytes are stored.
    pub compression: Compression,
}

impl FrameLayout {
    /// Returns the width and height in pixels.
    #[inline]
    pub const fn size(&self) -> Size {
        Size::new(self.width as u32, self.height as u32)
    }

    /// Returns the number of bytes in a row of pixels.
    #[inline]
    pub const fn stride(&self) -> usize {
        (self.width as usize * self.bpp as usize).div_ceil(8)
    }

    #[inline]
    pub(super) const fn pixel_bytes(&self) -> usize {
        self.stride() * self.height as usize
    }

    /// Returns the bits a pixel of the mask or alpha plane that follows the pixels, or 0 if there
    /// is none.
    #[inline]
    pub(super) const fn mask_bpp(&self) -> u8 {
        match self.alpha {
            // Full-colour pixels have no transparent value, so they need a mask of 1 bit.
            Alpha::Cut => (self.bpp > 8 && self.transparent) as u8,
            Alpha::Coverage => 0,
            Alpha::Plane2 => 2,
            Alpha::Plane4 => 4,
            Alpha::Plane8 => 8,
        }
    }

    /// Returns the number of bytes in a row of the mask or alpha plane.
    #[inline]
    pub(super) const fn mask_stride(&self) -> usize {
        if self.uses_soft_blocks() {
            return (self.width as usize * self.mask_bpp() as usize).div_ceil(8);
        }
        if self.is_direct() && self.transparent { (self.width as usize).div_ceil(8) } else { 0 }
    }

    /// Returns the number of bytes in the pixels and the mask together.
    #[inline]
    pub(super) const fn bytes(&self) -> usize {
        (self.stride() + self.mask_stride()) * self.height as usize
    }

    /// Returns whether each pixel is an RGB565 colour, which needs no ink.
    #[inline]
    pub(super) const fn is_direct(&self) -> bool {
        super::needs::depth(16) && self.bpp == 16
    }

    /// Returns whether the frame is drawn a pixel at a time, from `SoftBlock`s. That is so for soft
    /// alpha, and for 24-bit pixels, which the quick loops do not handle.
    #[inline]
    pub(super) const fn uses_soft_blocks(&self) -> bool {
        super::needs::SOFT && (self.bpp == 24 || !matches!(self.alpha, Alpha::Cut))
    }

    #[inline]
    pub(super) const fn is_compressed(&self) -> bool {
        super::needs::COMPRESSION && !matches!(self.compression, Compression::None)
    }
}

/// One frame's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bitmap<'a> {
    /// The frame's bytes. Other frames may follow a compressed one, whose length is not stored.
    pub data: &'a [u8],
    /// How to read them.
    pub layout: FrameLayout,
}
