//! Adds the methods that the pipeline needs to the types that generated code exports.
//!
//! This module is not copied, so they do not become part of any program's API.

use embedded_graphics::geometry::Size;
use embedded_graphics::pixelcolor::{PixelColor, Rgb565};

use crate::image::SpriteImage;
use crate::layout::{Alpha, Bitmap, Compression, FrameLayout};
use crate::needs;

impl Compression {
    /// Returns the name that `index.json` and messages give this method.
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Rle => "rle",
            Self::Lz => "lz",
            Self::Context => "context",
        }
    }
}

impl FrameLayout {
    /// Describes a frame that has just been encoded. Each side of `size` must fit in 16 bits.
    pub const fn new(
        size: Size,
        bpp: u8,
        transparent: bool,
        alpha: Alpha,
        compression: Compression,
    ) -> Self {
        let (width, height) = (size.width as u16, size.height as u16);
        Self { width, height, bpp, transparent, alpha, compression }
    }

    /// Returns whether the frame has soft alpha or 24-bit pixels.
    pub const fn is_soft(&self) -> bool {
        self.uses_soft_blocks()
    }
}

impl<'a, C: PixelColor + From<Rgb565>> SpriteImage<'a, C> {
    /// Makes an image of a frame that is in memory, with an ink for each of its pixel values.
    pub const fn new(bitmap: Bitmap<'a>, inks: &'a [C], pivot: (i16, i16)) -> Self {
        Self::upright(bitmap, inks, pivot)
    }
}

/// The most bytes in which a context decoder keeps a row. Wider frames take another method.
pub const LONGEST_CONTEXT_ROW: usize = needs::CONTEXT_ROW;
