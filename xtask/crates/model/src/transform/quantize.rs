//! Pictures and a display in, and the few colours that stand best for them out.
//!
//! The colours are split into clusters, always the one with the most error first, and the clusters
//! are then refined by k-means. Nothing is random, and all arithmetic is exactly specified, so the
//! result is the same everywhere. The libraries for this are either not that, or under the GPL.

mod cluster;
mod histogram;

use self::cluster::{Cluster, refine, split};
use self::histogram::histogram;
use crate::color::{Rgb, Rgba};
use crate::display::Display;
use crate::neighbours::squared_distance;
use crate::pixmap::Pixmap;
use crate::uniform::UniformSpace;

/// At most `most` different colours, all nominal ones of the display, from dark to light.
pub fn quantize(pictures: &[Pixmap<Rgba>], most: usize, display: &Display) -> Vec<Rgb> {
    let space = UniformSpace::new();
    let mut shades = histogram(pictures, &space);
    let clusters = split(&mut shades, most);
    let mut clusters: Vec<Cluster> = refine(&mut shades, clusters);

    // On a narrow display clusters compete for a colour, and the one with most pixels wins.
    clusters.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let levels = display.channel_levels();
    let mut colors: Vec<Rgb> = Vec::new();
    for cluster in &clusters {
        let mut candidates = match &levels {
            Some(levels) => around(cluster.color(), levels),
            None => display.listed_colors().unwrap_or_default(),
        };
        candidates.retain(|candidate| !colors.contains(candidate));
        let away = |color: &Rgb| squared_distance(space.point(*color), cluster.center());
        colors.extend(candidates.into_iter().min_by(|a, b| away(a).total_cmp(&away(b))));
    }
    colors.sort_by_key(|&color| (color.luma(), color));
    colors
}

/// The colours made of the levels next to this one's, two each way.
fn around(color: [f32; 3], levels: &[Vec<u8>; 3]) -> Vec<Rgb> {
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
