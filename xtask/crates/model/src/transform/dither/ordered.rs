//! Ordered dithering: a pixel's colour depends only on its own colour and its place, so what stands
//! still in an animation does not shimmer.

use super::gamut::{Choice, Gamut};
use crate::color::{Rgb, Rgba};
use crate::neighbours::Point;
use crate::pixmap::Pixmap;

const SIDE: usize = 8;

/// A colour for each place in the pattern, from dark to light.
type Mixture = [Rgb; SIDE * SIDE];

/// Each of Bayer's matrices is four copies of the one half its size, taken crosswise.
fn rank(x: usize, y: usize) -> usize {
    let quarter = |bit: usize| 2 * ((x ^ y) >> bit & 1) + (y >> bit & 1);
    (0..SIDE.ilog2() as usize).fold(0, |rank, bit| 4 * rank + quarter(bit))
}

/// Picks an evenly spread share of all places, from 0 for none to 1 for all.
pub(super) fn is_in_share(x: usize, y: usize, share: f32) -> bool {
    share >= 1.0 || (rank(x, y) as f32) < share * (SIDE * SIDE) as f32
}

pub(super) fn bayer(picture: &mut Pixmap<Rgba>, gamut: &Gamut) {
    let size = picture.size();
    // A mixture takes far longer to find than a pixel to set, so pixels go in order of colour.
    let mut order: Vec<(Rgb, u32)> = Vec::new();
    for (index, &pixel) in (0..).zip(picture.pixels()) {
        order.extend(Rgb::if_drawn(pixel).map(|color| (color, index)));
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

/// Each colour is chosen to make up for those before it, which works for any palette, where adding
/// a threshold would need evenly spaced ones.
fn mixture(color: Rgb, gamut: &Gamut) -> Mixture {
    if let Some(exact) = gamut.exact(color) {
        return [exact; _];
    }
    let wanted = gamut.wanted(color);
    let mut owed: Point = [0.0; 3];
    let mut choice = Choice::default();
    let colored_share = gamut.colored_share(color);
    let mut next = |step: usize| {
        let light: Point = std::array::from_fn(|axis| wanted[axis] + owed[axis]);
        choice = gamut.nearest(light, is_in_share(step % SIDE, step / SIDE, colored_share), choice);
        let most = gamut.most_error;
        owed = std::array::from_fn(|axis| (light[axis] - choice.light[axis]).clamp(-most, most));
        choice
    };
    // The first few are made with nothing owed yet, and can be of a colour that never recurs.
    for step in 0..SIDE {
        next(step);
    }
    let mut choices: [Choice; SIDE * SIDE] = std::array::from_fn(next);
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
