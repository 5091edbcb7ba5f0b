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

/// How a frame lies in bytes, once it is decompressed.
///
/// Rows run from the top, each padded to whole bytes, with the leftmost pixel in the high bits.
/// At 16 bits a pixel is big-endian RGB565, and if `transparent`, a 1-bit mask follows them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FrameLayout {
    /// In pixels.
    pub width: u16,
    /// In pixels.
    pub height: u16,
    /// The bits in a pixel: 1, 2, 4, 8 or 16.
    pub bpp: u8,
    /// Whether any pixel is left undrawn. Below 16 bits, those are the pixels of value 0.
    pub transparent: bool,
    /// How the bytes are stored.
    pub compression: Compression,
}

impl FrameLayout {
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

    /// The bytes in a row of its mask, or 0 if it has none.
    #[inline]
    pub(super) const fn mask_stride(&self) -> usize {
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

    #[inline]
    pub(super) const fn is_compressed(&self) -> bool {
        super::needs::COMPRESSION && !matches!(self.compression, Compression::None)
    }
}

/// One frame's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bitmap<'a> {
    /// Other frames may follow a compressed one, whose length is not stored.
    pub data: &'a [u8],
    pub layout: FrameLayout,
}
