//! An image's frames in, and the same pixels as indices into one palette of their own out.

use std::collections::{HashMap, HashSet};

use crate::color::{Rgb, Rgba, TRANSPARENT};
use crate::limits::{OutOfMemory, try_with_capacity};
use crate::pixmap::{Pixmap, values_in};
use crate::raster::{IndexedRaster, Raster};

pub struct Indexed {
    /// From 1 to 256.
    pub colors: Vec<Rgb>,
    /// Whether index 0 stands for transparency.
    pub transparent: bool,
    pub frames: Vec<Pixmap<u8>>,
}

pub enum Outcome {
    Indexed(Indexed),
    /// The frames as they came, since they have more than 256 colours.
    TooColorful(Vec<Raster>),
}

/// Frames that share a palette keep it. Others get one. Soft alpha counts as opaque.
pub fn index(rasters: Vec<Raster>) -> Result<Outcome, OutOfMemory> {
    if let Some(palette) = shared_palette(&rasters) {
        let frames = rasters.into_iter().filter_map(|raster| match raster {
            Raster::Indexed(raster) => Some(raster.indices),
            Raster::Rgba(_) => None,
        });
        let frames: Vec<Pixmap<u8>> = frames.collect();
        let palette = without_idle_transparency(palette, &frames);
        let order: Vec<usize> = (0..palette.len()).collect();
        return Ok(Outcome::Indexed(arrange(&palette, order, frames)));
    }

    let mut gatherer = Gatherer::default();
    let mut frames: Vec<Pixmap<u8>> = Vec::new();
    for raster in &rasters {
        match gatherer.indices(raster)? {
            Some(indices) => frames.push(indices),
            None => return Ok(Outcome::TooColorful(rasters)),
        }
    }
    // Greys go from dark to light, so that an index is a level. Colours stay in the order met.
    let palette = gatherer.palette;
    let mut order: Vec<usize> = (0..palette.len()).collect();
    if palette.iter().all(|[r, g, b, _]| r == g && g == b) {
        order.sort_unstable_by_key(|&index| palette[index]);
    }
    Ok(Outcome::Indexed(arrange(&palette, order, frames)))
}

/// The drawn colours, unless there are more than `most`. An indexed raster's are in its palette's
/// order, and any other's in the order met.
pub fn distinct_colors(rasters: &[Raster], most: usize) -> Option<Vec<Rgb>> {
    let mut colors: Vec<Rgb> = Vec::new();
    let mut seen: HashSet<Rgb> = HashSet::new();
    let mut add = |color: Rgba| {
        colors.extend(Rgb::if_drawn(color).filter(|&color| seen.insert(color)));
        (colors.len() <= most).then_some(())
    };
    for raster in rasters {
        match raster {
            Raster::Indexed(IndexedRaster { palette, indices }) => {
                values_in([indices])
                    .into_iter()
                    .try_for_each(|index| add(palette[usize::from(index)]))?;
            }
            Raster::Rgba(picture) => {
                picture.pixels().chunk_by(Rgba::eq).try_for_each(|run| add(run[0]))?
            }
        }
    }
    Some(colors)
}

/// Each drawn pixel must have one of these colours. If `transparent`, they count from 1.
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

/// Keeps transparent entries from moving any index, if no pixel is transparent. Those at the end
/// are dropped, and the others become unused colours.
fn without_idle_transparency(mut palette: Vec<Rgba>, frames: &[Pixmap<u8>]) -> Vec<Rgba> {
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

/// Puts the palette's entries in this order, but with the first transparent one before them all.
/// Every transparent pixel takes that one.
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

/// Numbers colours in the order in which it meets them.
#[derive(Default)]
struct Gatherer {
    palette: Vec<Rgba>,
    index_of: HashMap<Rgba, u8>,
}

impl Gatherer {
    /// Gives nothing once there are more colours than a byte tells apart.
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
