//! The ways in which a frame can be laid out in bytes.

use serde::Deserialize;

use crate::model::depth::{ColorDepth, Depth};
use crate::model::display::Display;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Encoding {
    pub pixel: PixelFormat,
    pub alpha: AlphaFormat,
    pub scan: Scan,
    pub byte_order: ByteOrder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PixelFormat {
    /// A pixel is its value. The inks are stored elsewhere.
    Index(Depth),
    /// The same, after a palette that has blue, green, red and alpha for every possible value.
    IndexWithPalette(Depth),
    /// A pixel is its colour, as this display takes it.
    Color(Display),
}

/// What follows a frame's colours, if any of its pixels is transparent. Indices need nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AlphaFormat {
    /// A bit for each pixel, set where it is drawn, in the same scan as the colours.
    Mask,
    /// A byte for each pixel.
    Bytes,
}

/// The order of the pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scan {
    /// Rows from the top, each padded with zeros to whole bytes.
    Rows(BitOrder),
    /// Bands of eight rows, with a byte for each column and its top pixel in bit 0. One bit a pixel.
    Pages,
    /// A big-endian 16-bit word for each row, with its rightmost pixel in bit 0. One bit a pixel.
    Words,
}

/// Which end of a byte holds the leftmost of its pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub(crate) enum BitOrder {
    #[default]
    Msb,
    Lsb,
}

/// Of a 16-bit pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ByteOrder {
    Big,
    Little,
}

impl Encoding {
    /// The one that [`crate::runtime`] reads.
    pub fn plain(depth: ColorDepth) -> Self {
        Self {
            pixel: match depth {
                ColorDepth::Indexed(depth) => PixelFormat::Index(depth),
                ColorDepth::Direct => PixelFormat::Color(Display::RGB565),
            },
            alpha: AlphaFormat::Mask,
            scan: Scan::Rows(BitOrder::Msb),
            byte_order: ByteOrder::Big,
        }
    }

    /// The bits in a pixel.
    pub fn bits(self) -> u8 {
        match self.pixel {
            PixelFormat::Index(depth) | PixelFormat::IndexWithPalette(depth) => depth.bits(),
            PixelFormat::Color(display) => display.bits(),
        }
    }

    /// The depth of its pixels, unless each takes two bytes.
    pub fn depth(self) -> Option<Depth> {
        Depth::least_for(1 << self.bits())
    }

    /// Whether a pixel takes two bytes.
    pub fn is_wide(self) -> bool {
        self.depth().is_none()
    }

    /// Whether a frame's bytes depend on its skin and theme.
    pub fn holds_colors(self) -> bool {
        !matches!(self.pixel, PixelFormat::Index(_))
    }

    /// The bytes in a row of pixels, or in a page.
    pub fn stride(self, width: usize) -> usize {
        self.scan.stride(width, self.bits())
    }

    pub fn alpha_stride(self, width: usize) -> usize {
        match self.alpha {
            AlphaFormat::Mask => self.scan.stride(width, 1),
            AlphaFormat::Bytes => width,
        }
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

    /// How many strides a frame of this height has.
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
}
