//! A picture as the artist saved it, with all its colours and all its alpha.

use std::rc::Rc;

use super::color::Rgba;
use super::pixmap::{Pixmap, Position, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Raster {
    Indexed(IndexedRaster),
    Rgba(Pixmap<Rgba>),
}

/// Every index is within the palette, which has at most 256 entries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct IndexedRaster {
    /// The frames of one file share it.
    pub palette: Rc<[Rgba]>,
    pub indices: Pixmap<u8>,
}

impl Raster {
    pub fn size(&self) -> Size {
        match self {
            Self::Indexed(raster) => raster.indices.size(),
            Self::Rgba(colors) => colors.size(),
        }
    }

    /// The colour of the pixel with this number, counting row by row.
    pub fn color(&self, index: usize) -> Rgba {
        match self {
            Self::Indexed(IndexedRaster { palette, indices }) => {
                palette[usize::from(indices.pixels()[index])]
            }
            Self::Rgba(colors) => colors.pixels()[index],
        }
    }

    pub fn colors(&self) -> impl Iterator<Item = Rgba> {
        (0..self.size().area()).map(|index| self.color(index))
    }

    /// The first pixel, row by row, of whose colour `test` holds.
    pub fn find(&self, test: impl Fn(Rgba) -> bool) -> Option<Position> {
        match self {
            // The palette is far quicker to search than the pixels.
            Self::Indexed(raster) if !raster.palette.iter().any(|&color| test(color)) => None,
            Self::Indexed(IndexedRaster { palette, indices }) => {
                indices.find(|index| test(palette[usize::from(index)]))
            }
            Self::Rgba(colors) => colors.find(test),
        }
    }
}
