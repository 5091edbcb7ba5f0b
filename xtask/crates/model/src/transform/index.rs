//! Converts an image's frames to indices into one shared palette, without changing any colour.

use std::collections::{HashMap, HashSet};

use crate::color::{Rgb, Rgba, TRANSPARENT};
use crate::limits::{OutOfMemory, try_with_capacity};
use crate::pixmap::{Pixmap, values_in};
use crate::raster::{IndexedRaster, Raster};

/// Frames of indices, and their palette.
pub struct Indexed {
    /// The palette, of 1 to 256 colours.
    pub colors: Vec<Rgb>,
    /// Whether index 0 stands for transparency.
    pub transparent: bool,
    pub frames: Vec<Pixmap<u8>>,
}

pub enum IndexOutcome {
    Indexed(Indexed),
    /// The frames have more than 256 colours, and are handed back unchanged.
    TooColorful(Vec<Raster>),
}

/// Indexes the frames. If they already share a palette it is kept, and otherwise one is built from
/// their colours. Translucent pixels count as opaque.
pub fn index(rasters: Vec<Raster>) -> Result<IndexOutcome, OutOfMemory> {
    if let Some(palette) = shared_palette(&rasters) {
        let frames = rasters.into_iter().filter_map(|raster| match raster {
            Raster::Indexed(raster) => Some(raster.indices),
            Raster::Rgba(_) => None,
        });
        let frames: Vec<Pixmap<u8>> = frames.collect();
        let palette = without_unused_transparency(palette, &frames);
        let order: Vec<usize> = (0..palette.len()).collect();
        return Ok(IndexOutcome::Indexed(arrange(&palette, order, frames)));
    }

    let mut builder = PaletteBuilder::default();
    let mut frames: Vec<Pixmap<u8>> = Vec::new();
    for raster in &rasters {
        match builder.indices(raster)? {
            Some(indices) => frames.push(indices),
            None => return Ok(IndexOutcome::TooColorful(rasters)),
        }
    }
    // Greys go from dark to light, so that an index is a level. Colours stay in the order met.
    let palette = builder.palette;
    let mut order: Vec<usize> = (0..palette.len()).collect();
    if palette.iter().all(|[r, g, b, _]| r == g && g == b) {
        order.sort_unstable_by_key(|&index| palette[index]);
    }
    Ok(IndexOutcome::Indexed(arrange(&palette, order, frames)))
}

/// Lists the different colours of the visible pixels, or returns `None` if there are more than
/// `most`. They are in palette order for an indexed raster, and otherwise in order of first use.
pub fn distinct_colors(rasters: &[Raster], most: usize) -> Option<Vec<Rgb>> {
    let mut colors: Vec<Rgb> = Vec::new();
    let mut seen: HashSet<Rgb> = HashSet::new();
    // Returns `None` once there are too many colours.
    let mut add = |pixel: Rgba| {
        if let Some(color) = Rgb::if_drawn(pixel)
            && seen.insert(color)
        {
            colors.push(color);
        }
        (colors.len() <= most).then_some(())
    };
    for raster in rasters {
        match raster {
            Raster::Indexed(IndexedRaster { palette, indices }) => {
                for index in values_in([indices]) {
                    add(palette[usize::from(index)])?;
                }
            }
            Raster::Rgba(picture) => {
                for run in picture.pixels().chunk_by(Rgba::eq) {
                    add(run[0])?;
                }
            }
        }
    }
    Some(colors)
}

/// Indexes pictures into a given palette, which must hold the colour of every visible pixel. If
/// `transparent` is set, index 0 is transparent and the colours start at 1.
pub fn index_into(
    pictures: &[Pixmap<Rgba>],
    colors: &[Rgb],
    transparent: bool,
) -> Result<Indexed, OutOfMemory> {
    let first = u8::from(transparent);
    let index_of: HashMap<Rgb, u8> = colors.iter().copied().zip(first..=u8::MAX).collect();
    let mut frames: Vec<Pixmap<u8>> = Vec::new();
    for picture in pictures {
        let mut indices: Vec<u8> = try_with_capacity(picture.size().area())?;
        for run in picture.pixels().chunk_by(Rgba::eq) {
            let index = Rgb::if_drawn(run[0]).map_or(0, |color| index_of[&color]);
            indices.resize(indices.len() + run.len(), index);
        }
        frames.push(Pixmap::new(picture.size(), indices));
    }
    // A palette cannot be empty, even if nothing is drawn.
    let for_zero = (transparent || colors.is_empty()).then(Rgb::default);
    Ok(Indexed {
        colors: for_zero.into_iter().chain(colors.iter().copied()).collect(),
        transparent,
        frames,
    })
}

fn shared_palette(rasters: &[Raster]) -> Option<Vec<Rgba>> {
    let Raster::Indexed(first) = rasters.first()? else { return None };
    let shares_it = |raster: &Raster| matches!(raster, Raster::Indexed(other) if other.palette == first.palette);
    rasters.iter().all(shares_it).then(|| first.palette.to_vec())
}

/// Removes transparency from a palette if no pixel uses it, so that [`arrange`] moves no index.
/// Transparent entries at the end are dropped, and the others become unused opaque colours.
fn without_unused_transparency(mut palette: Vec<Rgba>, frames: &[Pixmap<u8>]) -> Vec<Rgba> {
    let is_transparent = |&color: &Rgba| Rgb::if_drawn(color).is_none();
    if !palette.iter().any(is_transparent) {
        return palette;
    }
    if values_in(frames).into_iter().any(|index| is_transparent(&palette[usize::from(index)])) {
        return palette;
    }
    while palette.last().is_some_and(is_transparent) {
        palette.pop();
    }
    palette.into_iter().map(|color| Rgb::without_alpha(color).opaque()).collect()
}

/// Reorders a palette and renumbers the frames to match. `order` lists the old indices in their new
/// order, except that the first transparent entry moves to index 0. Every transparent pixel takes
/// that index.
fn arrange(palette: &[Rgba], mut order: Vec<usize>, mut frames: Vec<Pixmap<u8>>) -> Indexed {
    let is_transparent = |index: usize| Rgb::if_drawn(palette[index]).is_none();
    let first_transparent = order.iter().position(|&index| is_transparent(index));
    if let Some(position) = first_transparent {
        order[..=position].rotate_right(1);
    }

    let mut new_index = [0; 256];
    for (new, &old) in (0..=u8::MAX).zip(&order) {
        new_index[old] = if is_transparent(old) { 0 } else { new };
    }
    if (0..palette.len()).any(|old| usize::from(new_index[old]) != old) {
        for frame in &mut frames {
            frame.translate(&new_index);
        }
    }
    let colors = order.iter().map(|&old| Rgb::without_alpha(palette[old])).collect();
    Indexed { colors, transparent: first_transparent.is_some(), frames }
}

/// Builds a palette, numbering colours in order of first use.
#[derive(Default)]
struct PaletteBuilder {
    palette: Vec<Rgba>,
    index_of: HashMap<Rgba, u8>,
}

impl PaletteBuilder {
    /// Indexes one frame. Returns `None` once the palette would exceed 256 colours.
    fn indices(&mut self, raster: &Raster) -> Result<Option<Pixmap<u8>>, OutOfMemory> {
        let mut indices: Vec<u8> = try_with_capacity(raster.size().area())?;
        let mut previous: Option<(Rgba, u8)> = None;
        for color in raster.colors() {
            // Most pixels repeat the one before, and comparing is quicker than hashing.
            let repeated = previous.filter(|(known, _)| *known == color).map(|(_, index)| index);
            let Some(index) = repeated.or_else(|| self.index(color)) else { return Ok(None) };
            previous = Some((color, index));
            indices.push(index);
        }
        Ok(Some(Pixmap::new(raster.size(), indices)))
    }

    fn index(&mut self, color: Rgba) -> Option<u8> {
        let color = Rgb::if_drawn(color).map_or(TRANSPARENT, Rgb::opaque);
        if let Some(&index) = self.index_of.get(&color) {
            return Some(index);
        }
        let index = u8::try_from(self.palette.len()).ok()?;
        self.palette.push(color);
        self.index_of.insert(color, index);
        Some(index)
    }
}
