//! Holds a picture as the artist saved it, with all its colours and all its alpha.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::color::Rgba;
use super::pixmap::{Area, Pixmap, Position, Size};
use crate::limits::OutOfMemory;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Raster {
    Indexed(IndexedRaster),
    Rgba(Pixmap<Rgba>),
}

/// A picture with a palette of at most 256 entries. Every index is within the palette.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IndexedRaster {
    /// The frames of one file share their palette.
    pub palette: Arc<[Rgba]>,
    pub indices: Pixmap<u8>,
}

/// A transform that only moves pixels, such as a crop or a flip, and so works on any pixel type.
pub trait Rearrange {
    fn apply<T: Copy>(&self, pixmap: &Pixmap<T>) -> Result<Pixmap<T>, OutOfMemory>;
}

impl Raster {
    pub fn rearranged(&self, change: &impl Rearrange) -> Result<Self, OutOfMemory> {
        Ok(match self {
            Self::Indexed(IndexedRaster { palette, indices }) => Self::Indexed(IndexedRaster {
                palette: Arc::clone(palette),
                indices: change.apply(indices)?,
            }),
            Self::Rgba(colors) => Self::Rgba(change.apply(colors)?),
        })
    }

    /// Maps every colour through `change`. In an indexed raster only the palette changes.
    pub fn recolor(&mut self, change: impl Fn(Rgba) -> Rgba) {
        match self {
            Self::Indexed(raster) => {
                // A palette that needs no change stays shared with the file's other frames.
                if raster.palette.iter().any(|&color| change(color) != color) {
                    raster.palette = raster.palette.iter().copied().map(change).collect();
                }
            }
            Self::Rgba(colors) => {
                for color in colors.pixels_mut() {
                    *color = change(*color);
                }
            }
        }
    }

    pub fn size(&self) -> Size {
        match self {
            Self::Indexed(raster) => raster.indices.size(),
            Self::Rgba(colors) => colors.size(),
        }
    }

    /// Returns the colour of the pixel with this index, counting row by row.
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

    /// Returns the position of the first pixel whose colour passes `test`, searching row by row.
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

/// Hashes the pixels as one run of bytes. A derived hash would take them one at a time.
impl Hash for Raster {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let (palette, pixels): (Option<&[Rgba]>, &[u8]) = match self {
            Self::Indexed(IndexedRaster { palette, indices }) => (Some(palette), indices.pixels()),
            Self::Rgba(colors) => (None, colors.pixels().as_flattened()),
        };
        (self.size(), palette.map(<[Rgba]>::as_flattened), pixels).hash(state);
    }
}

/// Counts the pixels of some rasters.
pub fn total_pixels(rasters: &[Raster]) -> usize {
    rasters.iter().map(|raster| raster.size().area()).sum()
}

/// Returns a raster's pixels as RGBA, looking them up in its palette if it is indexed.
pub fn truecolor(raster: Raster) -> Result<Pixmap<Rgba>, OutOfMemory> {
    match raster {
        Raster::Rgba(colors) => Ok(colors),
        Raster::Indexed(IndexedRaster { palette, indices }) => {
            indices.map(|index| palette[usize::from(index)])
        }
    }
}
