//! Reduces pictures to a few colours: chooses the palette that represents them best.
//!
//! 1. Count the colours in a histogram, as points in a perceptually uniform space.
//! 2. Start with one cluster, and keep splitting the one with the largest squared error.
//! 3. Refine the clusters by k-means.
//! 4. Snap each cluster to the nearest unused colour that the display can show.
//!
//! Nothing is random and all arithmetic is exactly specified, so the result is the same on every
//! system. The libraries for this either do not promise that, or are under the GPL.

mod cluster;

use self::cluster::{Cluster, histogram, refine, split};
use crate::color::{Rgb, Rgba};
use crate::display::Display;
use crate::nearest_color::{NearestSearch, squared_distance};
use crate::perceptual::UniformSpace;
use crate::pixmap::Pixmap;

/// Chooses up to `most` different nominal colours of the display, sorted from dark to light.
pub fn quantize(pictures: &[Pixmap<Rgba>], most: usize, display: &Display) -> Vec<Rgb> {
    let space = UniformSpace::new();
    let mut bins = histogram(pictures, &space);
    let clusters = split(&mut bins, most);
    let mut clusters: Vec<Cluster> = refine(&mut bins, clusters);

    // On a display with few colours, clusters compete for them. The largest chooses first.
    clusters.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let levels = display.channel_levels();
    let mut colors: Vec<Rgb> = Vec::new();
    for cluster in &clusters {
        let mut candidates = match &levels {
            Some(levels) => nearby_colors(cluster.color(), levels),
            None => display.listed_colors().unwrap_or_default(),
        };
        candidates.retain(|candidate| !colors.contains(candidate));
        let distance = |color: &Rgb| squared_distance(space.point(*color), cluster.center());
        colors.extend(candidates.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b))));
    }
    colors.sort_by_key(|&color| (color.luma(), color));
    colors
}

/// Lists the display's colours near this one: every mix of the two levels below and the two above
/// in each channel.
fn nearby_colors(color: [f32; 3], levels: &[Vec<u8>; 3]) -> Vec<Rgb> {
    let [reds, greens, blues]: [&[u8]; 3] = std::array::from_fn(|channel| {
        let levels = &levels[channel];
        let above = levels.partition_point(|&level| f32::from(level) < color[channel]);
        &levels[above.saturating_sub(2)..levels.len().min(above + 2)]
    });
    let mut colors: Vec<Rgb> = Vec::new();
    for &red in reds {
        for &green in greens {
            colors.extend(blues.iter().map(|&blue| Rgb([red, green, blue])));
        }
    }
    colors
}

/// Replaces each visible pixel with the one of `colors` that looks nearest, without dithering.
/// There must be at least one colour.
pub fn remap(pictures: &mut [Pixmap<Rgba>], colors: &[Rgb]) {
    let space = UniformSpace::new();
    let search = NearestSearch::new(colors.iter().map(|&color| space.point(color)).collect());
    let mut nearest = 0;
    for run in pictures.iter_mut().flat_map(|picture| picture.pixels_mut().chunk_by_mut(Rgba::eq)) {
        let Some(color) = Rgb::if_drawn(run[0]) else { continue };
        nearest = search.nearest(space.point(color), nearest);
        run.fill(colors[nearest].with_alpha(run[0][3]));
    }
}
