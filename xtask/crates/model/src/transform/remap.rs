//! Maps pictures onto a palette, without dithering.

use crate::color::{Rgb, Rgba};
use crate::neighbours::NearestSearch;
use crate::pixmap::Pixmap;
use crate::uniform::UniformSpace;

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
