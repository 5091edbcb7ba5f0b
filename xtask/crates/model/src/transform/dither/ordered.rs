//! Dithers with an 8 x 8 Bayer matrix. A pixel's result depends only on its own colour and
//! position, so the still parts of an animation do not shimmer.
//!
//! This is pattern dithering: for each colour it picks 64 palette entries that average to that
//! colour, and sorts them by lightness. The matrix then says which of them a position takes. That
//! works for any palette, whereas adding a threshold to each pixel needs evenly spaced colours.

use super::gamut::{Gamut, GamutColor};
use crate::color::{Rgb, Rgba};
use crate::nearest_color::Point;
use crate::pixmap::Pixmap;

const SIDE: usize = 8;

/// The colour for each rank of the matrix, from dark to light.
type Mixture = [Rgb; SIDE * SIDE];

/// Returns the Bayer matrix's entry at a position, from 0 to 63. Each bit of the coordinates picks
/// a digit in base 4 from the 2 x 2 matrix `[[0, 2], [3, 1]]`, with the lowest bit picking the
/// highest digit.
fn rank(x: usize, y: usize) -> usize {
    let quarter = |bit: usize| 2 * ((x ^ y) >> bit & 1) + (y >> bit & 1);
    (0..SIDE.ilog2() as usize).fold(0, |rank, bit| 4 * rank + quarter(bit))
}

/// Returns true for an evenly spread fraction of all positions. `share` runs from 0 to 1.
pub(super) fn is_in_share(x: usize, y: usize, share: f32) -> bool {
    share >= 1.0 || (rank(x, y) as f32) < share * (SIDE * SIDE) as f32
}

pub(super) fn bayer(picture: &mut Pixmap<Rgba>, gamut: &Gamut) {
    let size = picture.size();
    // Finding a mixture is slow, so sort the pixels by colour and find each mixture once.
    let mut order: Vec<(Rgb, u32)> = Vec::new();
    for (index, &pixel) in (0..).zip(picture.pixels()) {
        if let Some(color) = Rgb::if_drawn(pixel) {
            order.push((color, index));
        }
    }
    order.sort_unstable();
    for alike in order.chunk_by(|one, next| one.0 == next.0) {
        let mixture = mixture(alike[0].0, gamut);
        for &(_, index) in alike {
            let place = size.position_of(index as usize);
            let pixel = &mut picture.pixels_mut()[index as usize];
            *pixel = mixture[rank(place.x, place.y)].with_alpha(pixel[3]);
        }
    }
}

/// Picks the colours of a pattern one at a time, each to correct the error of those before it.
fn mixture(color: Rgb, gamut: &Gamut) -> Mixture {
    if let Some(exact) = gamut.exact(color) {
        return [exact; _];
    }
    let wanted = gamut.wanted(color);
    let mut error: Point = [0.0; 3];
    let mut choice = GamutColor::default();
    let colored_share = gamut.colored_share(color);
    let mut next = |step: usize| {
        let light: Point = std::array::from_fn(|axis| wanted[axis] + error[axis]);
        choice = gamut.nearest(light, is_in_share(step % SIDE, step / SIDE, colored_share), choice);
        let most = gamut.max_error;
        error = std::array::from_fn(|axis| (light[axis] - choice.light[axis]).clamp(-most, most));
        choice
    };
    // Discard the first few picks. They are made before any error has built up, and can be of a
    // colour that never recurs.
    for step in 0..SIDE {
        next(step);
    }
    let mut choices: [GamutColor; SIDE * SIDE] = std::array::from_fn(next);
    choices.sort_by(|a, b| a.light[0].total_cmp(&b.light[0]));
    choices.map(|choice| choice.color)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_matrix_is_bayers() {
        let row = |y: usize| -> [usize; SIDE] { std::array::from_fn(|x| rank(x, y)) };
        assert_eq!(row(0), [0, 32, 8, 40, 2, 34, 10, 42]);
        assert_eq!(row(7), [63, 31, 55, 23, 61, 29, 53, 21]);
    }
}
