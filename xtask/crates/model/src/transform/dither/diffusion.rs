//! Dithers by error diffusion (Floyd–Steinberg or Atkinson).
//!
//! Each pixel takes the nearest available colour. The difference from the colour that was wanted is
//! the error, which a kernel spreads over the neighbours that have not been visited yet.

use super::gamut::{Gamut, GamutColor};
use super::ordered::is_in_share;
use crate::color::{Rgb, Rgba};
use crate::nearest_color::Point;
use crate::pixmap::Pixmap;

/// The neighbours that receive a pixel's error, as `(columns ahead, rows down, share)`.
type Kernel = &'static [(isize, usize, f32)];

pub(super) const FLOYD_STEINBERG: Kernel =
    &[(1, 0, 7.0 / 16.0), (-1, 1, 3.0 / 16.0), (0, 1, 5.0 / 16.0), (1, 1, 1.0 / 16.0)];
/// Atkinson's kernel passes on only three quarters of the error, which raises contrast.
pub(super) const ATKINSON: Kernel =
    &[(1, 0, 0.125), (2, 0, 0.125), (-1, 1, 0.125), (0, 1, 0.125), (1, 1, 0.125), (0, 2, 0.125)];

/// The furthest that any kernel reaches, sideways or down.
const REACH: usize = 2;

pub(super) fn diffuse(picture: &mut Pixmap<Rgba>, gamut: &Gamut, kernel: Kernel) {
    let width = picture.size().width;
    // The error carried into this row and the next two, padded so that the edges need no test.
    let mut error: [Vec<Point>; REACH + 1] =
        std::array::from_fn(|_| vec![[0.0; 3]; width + 2 * REACH]);
    let mut choice = GamutColor::default();
    for (y, row) in picture.pixels_mut().chunks_mut(width).enumerate() {
        // Scan alternate rows in opposite directions, so that the pattern does not lean one way.
        let direction: isize = if y % 2 == 0 { 1 } else { -1 };
        for step in 0..width {
            let x = if direction > 0 { step } else { width - 1 - step };
            let alpha = row[x][3];
            let Some(color) = Rgb::if_drawn(row[x]) else { continue };
            if let Some(exact) = gamut.exact(color) {
                row[x] = exact.with_alpha(alpha);
                continue;
            }
            let colored_share = gamut.colored_share(color);
            // A grey receives and passes on only the error in lightness, which is the first axis.
            let axes = if colored_share > 0.0 { 0..3 } else { 0..1 };
            let mut light = gamut.wanted(color);
            for axis in axes.clone() {
                light[axis] += error[0][REACH + x][axis].clamp(-gamut.max_error, gamut.max_error);
            }
            choice = gamut.nearest(light, is_in_share(x, y, colored_share), choice);
            row[x] = choice.color.with_alpha(alpha);
            for &(ahead, down, share) in kernel {
                let error = &mut error[down][(REACH + x).wrapping_add_signed(ahead * direction)];
                for axis in axes.clone() {
                    error[axis] += share * (light[axis] - choice.light[axis]);
                }
            }
        }
        error[0].fill([0.0; 3]);
        error.rotate_left(1);
    }
}
