//! A picture as the artist saved it, with all its colours and all its alpha.

use std::rc::Rc;

use super::color::Rgba;
use super::pixmap::{Area, Pixmap, Position, Size};
use crate::limits::OutOfMemory;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Raster {
    Indexed(IndexedRaster),
    Rgba(Pixmap<Rgba>),
}

/// Every index is within the palette, which has at most 256 entries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IndexedRaster {
    /// The frames of one file share it.
    pub palette: Rc<[Rgba]>,
    pub indices: Pixmap<u8>,
}

/// A change that only moves pixels about, and so treats indices and colours alike.
pub trait Rearrange {
    fn apply<T: Copy>(&self, pixmap: &Pixmap<T>) -> Result<Pixmap<T>, OutOfMemory>;
}

impl Raster {
    pub fn rearranged(&self, change: &impl Rearrange) -> Result<Self, OutOfMemory> {
        Ok(match self {
            Self::Indexed(IndexedRaster { palette, indices }) => Self::Indexed(IndexedRaster {
                palette: Rc::clone(palette),
                indices: change.apply(indices)?,
            }),
            Self::Rgba(colors) => Self::Rgba(change.apply(colors)?),
        })
    }

    /// Replaces each colour. Indices stay as they are.
    pub fn recolor(&mut self, change: impl Fn(Rgba) -> Rgba) {
        match self {
            // A palette that needs no change stays shared with the file's other frames.
            Self::Indexed(raster) if raster.palette.iter().all(|&color| change(color) == color) => {
            }
            Self::Indexed(raster) => {
                raster.palette = raster.palette.iter().copied().map(change).collect()
            }
            Self::Rgba(colors) => {
                colors.pixels_mut().iter_mut().for_each(|color| *color = change(*color))
            }
        }
    }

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

    /// Lists the colours of an area, row by row.
    pub fn colors_in(&self, Area { corner, size }: Area) -> impl Iterator<Item = Rgba> {
        let width = self.size().width;
        let starts = (corner.y..corner.y + size.height).map(move |y| y * width + corner.x);
        starts.flat_map(move |start| start..start + size.width).map(|index| self.color(index))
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
