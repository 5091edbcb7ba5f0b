//! Describes how a frame is laid out in bytes: its pixel format, scan order and byte order.

use crate::asset::{Softness, SpriteGroup};
use crate::depth::{ColorDepth, Depth};
use crate::display::Display;
use crate::value::choices::choices;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding {
    pub pixel: PixelFormat,
    /// The depth of the alpha that is stored after a frame's pixels, in the same scan order, when
    /// the pixels cannot hold it. At one bit it is a mask, which is set where a pixel is drawn.
    pub alpha: Depth,
    pub scan: Scan,
    pub byte_order: ByteOrder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PixelFormat {
    /// A pixel is its value. The inks are stored elsewhere.
    Index(Depth),
    /// A pixel is its value. A palette comes first, with blue, green, red and alpha for each value.
    IndexWithPalette(Depth),
    /// A pixel is its alpha. Its one ink is stored elsewhere.
    Coverage(Depth),
    /// A pixel is its colour, as this display takes it.
    Color(Display),
    /// A pixel is blue, green, red and alpha.
    Bgra,
    /// A pixel is RGB565, and then a byte of alpha.
    Rgb565Alpha,
}

/// The order of the pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scan {
    /// Rows from the top, each padded with zeros to whole bytes.
    Rows(BitOrder),
    /// Bands of eight rows, with a byte for each column and its top pixel in bit 0. One bit a
    /// pixel.
    Pages,
    /// A big-endian 16-bit word for each row, with its rightmost pixel in bit 0. One bit a pixel.
    Words,
}

choices! {
    /// Which end of a byte holds the leftmost of its pixels.
    #[derive(Default, Hash)]
    pub enum BitOrder {
        /// Puts the leftmost pixel in the highest bits.
        #[default]
        Msb = "msb",
        /// Puts the leftmost pixel in the lowest bits.
        Lsb = "lsb",
    }
}

/// The order of the bytes in a pixel of 16 or 24 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ByteOrder {
    Big,
    Little,
}

impl Encoding {
    /// Returns the encoding that [`gridsprite_runtime`] reads, for pixels with no soft alpha.
    pub fn plain(depth: ColorDepth) -> Self {
        Self {
            pixel: match depth {
                ColorDepth::Indexed(depth) => PixelFormat::Index(depth),
                ColorDepth::Direct => PixelFormat::Color(Display::RGB565),
                ColorDepth::True => PixelFormat::Color(Display::RGB888),
            },
            alpha: Depth::One,
            scan: Scan::Rows(BitOrder::Msb),
            byte_order: ByteOrder::Big,
        }
    }

    /// Returns the encoding that [`gridsprite_runtime`] reads, with the alpha that a group keeps.
    pub fn plain_for(group: &SpriteGroup, depth: ColorDepth) -> Self {
        let plain = Self::plain(depth);
        match (group.softness, depth) {
            (Softness::Cut, _) => plain,
            (Softness::Coverage(alpha), ColorDepth::Indexed(depth)) => {
                Self { pixel: PixelFormat::Coverage(depth), alpha, ..plain }
            }
            (Softness::Kept(alpha) | Softness::Coverage(alpha), _) => Self { alpha, ..plain },
        }
    }

    /// Returns the number of bits in a pixel.
    pub fn bits(&self) -> u8 {
        match &self.pixel {
            PixelFormat::Index(depth)
            | PixelFormat::IndexWithPalette(depth)
            | PixelFormat::Coverage(depth) => depth.bits(),
            PixelFormat::Color(display) => display.bits(),
            PixelFormat::Bgra => 32,
            PixelFormat::Rgb565Alpha => 24,
        }
    }

    /// Returns the number of bit planes: whole pictures that each hold some of a pixel's bits.
    pub fn planes(&self) -> u8 {
        match &self.pixel {
            PixelFormat::Color(display) => display.planes(),
            _ => 1,
        }
    }

    /// Returns the number of bits that a pixel has in each plane.
    pub fn plane_bits(&self) -> u8 {
        self.bits() / self.planes()
    }

    /// Returns the depth of a plane, or `None` if a pixel takes several bytes.
    pub fn depth(&self) -> Option<Depth> {
        Depth::from_bits(self.plane_bits())
    }

    /// Returns true if a pixel takes several bytes.
    pub fn is_wide(&self) -> bool {
        self.depth().is_none()
    }

    /// Returns true if a pixel is a 16-bit word.
    pub fn is_words(&self) -> bool {
        self.bits() == 16
    }

    /// Returns true if a pixel can be partly transparent.
    pub fn is_soft(&self) -> bool {
        self.alpha > Depth::One || matches!(self.pixel, PixelFormat::Coverage(_))
    }

    /// Returns true if the last byte of each pixel is its alpha.
    pub fn ends_in_alpha(&self) -> bool {
        matches!(self.pixel, PixelFormat::Bgra | PixelFormat::Rgb565Alpha)
    }

    /// Returns the depth of the alpha that follows a frame's pixels, if that is more than a mask.
    pub fn soft_plane(&self) -> Option<Depth> {
        let is_in_pixels = matches!(self.pixel, PixelFormat::Coverage(_)) || self.ends_in_alpha();
        Some(self.alpha).filter(|&depth| depth > Depth::One && !is_in_pixels)
    }

    /// Returns true if a frame's bytes depend on its skin and theme.
    pub fn holds_colors(&self) -> bool {
        !matches!(self.pixel, PixelFormat::Index(_) | PixelFormat::Coverage(_))
    }

    /// Returns the number of bytes in a row of a plane, or in a page.
    pub fn stride(&self, width: usize) -> usize {
        self.scan.stride(width, self.plane_bits())
    }

    pub fn alpha_stride(&self, width: usize) -> usize {
        self.scan.stride(width, self.alpha.bits())
    }
}

impl Scan {
    pub fn stride(self, width: usize, bits: u8) -> usize {
        match self {
            Self::Rows(_) => (width * usize::from(bits)).div_ceil(8),
            Self::Pages => width,
            Self::Words => 2,
        }
    }

    /// Returns the number of rows or pages in a frame of this height.
    pub fn lines(self, height: usize) -> usize {
        match self {
            Self::Rows(_) | Self::Words => height,
            Self::Pages => height.div_ceil(8),
        }
    }
}

impl ByteOrder {
    pub fn bytes(self, word: u16) -> [u8; 2] {
        match self {
            Self::Big => word.to_be_bytes(),
            Self::Little => word.to_le_bytes(),
        }
    }

    pub fn three_bytes(self, number: u32) -> [u8; 3] {
        let [_, high, middle, low] = number.to_be_bytes();
        match self {
            Self::Big => [high, middle, low],
            Self::Little => [low, middle, high],
        }
    }
}
