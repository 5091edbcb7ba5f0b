//! How a frame lies in bytes.

use embedded_graphics::geometry::Size;

/// How a frame's bytes are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Compression {
    /// As they are.
    None,
    /// As runs of one value.
    Rle,
    /// As copies of what came shortly before, such as the row above.
    Lz,
}

impl Compression {
    /// The name that a manifest's `compress` key gives it.
    #[doc(hidden)]
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Rle => "rle",
            Self::Lz => "lz",
        }
    }
}

/// How a frame says what shows through its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Alpha {
    /// Each pixel is drawn or not.
    Cut,
    /// A pixel's value is its alpha, and its colour is the one ink.
    Coverage,
    /// Rows of alpha follow all the pixels, at 2 bits each.
    Plane2,
    /// The same at 4 bits.
    Plane4,
    /// The same at 8 bits.
    Plane8,
}

/// How a frame lies in bytes, once it is decompressed.
///
/// Rows run from the top, each padded to whole bytes, with the leftmost pixel in the high bits.
/// At 16 bits a pixel is big-endian RGB565, and at 24 it is red, green and blue. If such a frame is
/// `transparent` and its alpha is cut, a 1-bit mask follows all its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FrameLayout {
    /// In pixels.
    pub width: u16,
    /// In pixels.
    pub height: u16,
    /// The bits in a pixel: 1, 2, 4, 8, 16 or 24.
    pub bpp: u8,
    /// Whether anything shows through any pixel. With cut alpha, below 16 bits, it does at value 0.
    pub transparent: bool,
    /// How much shows through.
    pub alpha: Alpha,
    /// How the bytes are stored.
    pub compression: Compression,
}

impl FrameLayout {
    /// For the encoder. Programs get their layouts from generated sprites.
    #[doc(hidden)]
    pub const fn new(
        size: Size,
        bpp: u8,
        transparent: bool,
        alpha: Alpha,
        compression: Compression,
    ) -> Self {
        Self {
            width: size.width as u16,
            height: size.height as u16,
            bpp,
            transparent,
            alpha,
            compression,
        }
    }

    /// Width and height in pixels.
    #[inline]
    pub const fn size(&self) -> Size {
        Size::new(self.width as u32, self.height as u32)
    }

    /// The bytes in a row of pixels.
    #[inline]
    pub const fn stride(&self) -> usize {
        (self.width as usize * self.bpp as usize).div_ceil(8)
    }

    #[inline]
    pub(super) const fn pixel_bytes(&self) -> usize {
        self.stride() * self.height as usize
    }

    /// The bits that a pixel has in the mask or the alpha that follows the pixels, or 0 for none.
    #[inline]
    pub(super) const fn mask_bpp(&self) -> u8 {
        match self.alpha {
            Alpha::Cut => (self.bpp > 8 && self.transparent) as u8,
            Alpha::Coverage => 0,
            Alpha::Plane2 => 2,
            Alpha::Plane4 => 4,
            Alpha::Plane8 => 8,
        }
    }

    /// The bytes in a row of that.
    #[inline]
    pub(super) const fn mask_stride(&self) -> usize {
        if self.is_soft() {
            return (self.width as usize * self.mask_bpp() as usize).div_ceil(8);
        }
        if self.is_direct() && self.transparent { (self.width as usize).div_ceil(8) } else { 0 }
    }

    /// The bytes of its pixels and its mask.
    #[inline]
    pub(super) const fn bytes(&self) -> usize {
        (self.stride() + self.mask_stride()) * self.height as usize
    }

    /// Whether a pixel is its own colour, and needs no ink.
    #[inline]
    pub(super) const fn is_direct(&self) -> bool {
        super::needs::depth(16) && self.bpp == 16
    }

    /// Whether it is drawn from `SoftBlock`s. So is a frame of 24 bits, for which the quick loops
    /// have no version.
    #[inline]
    pub const fn is_soft(&self) -> bool {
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
    /// Other frames may follow a compressed one, whose length is not stored.
    pub data: &'a [u8],
    pub layout: FrameLayout,
}
