//! Pictures in, and their drawn colours out, each with its number of pixels.

use crate::color::{Rgb, Rgba};
use crate::neighbours::Point;
use crate::pixmap::Pixmap;
use crate::uniform::UniformSpace;

/// Art with more pixels than this has its colours counted more coarsely, which bounds the work.
const MOST_FINE_PIXELS: usize = 1 << 18;

/// The pixels of nearly one colour.
#[derive(Clone, Copy)]
pub(super) struct Shade {
    pub color: Rgb,
    pub point: Point,
    pub weight: f32,
    /// The cluster that it is in.
    pub cluster: usize,
}

pub(super) fn histogram(pictures: &[Pixmap<Rgba>], space: &UniformSpace) -> Vec<Shade> {
    let pixels: usize = pictures.iter().map(|picture| picture.size().area()).sum();
    let bits: usize = if pixels <= MOST_FINE_PIXELS { 7 } else { 6 };
    // Each bin's place among the sums, from 1.
    let mut places: Vec<u32> = vec![0; 1 << (3 * bits)];
    let mut sums: Vec<[u64; 4]> = Vec::new();
    for &[red, green, blue, alpha] in pictures.iter().flat_map(Pixmap::pixels) {
        if alpha == 0 {
            continue;
        }
        let top = |level: u8| usize::from(level) >> (8 - bits);
        let place = &mut places[(top(red) << bits | top(green)) << bits | top(blue)];
        if *place == 0 {
            sums.push([0; 4]);
            *place = sums.len() as u32;
        }
        // A pixel counts for as much of it as shows.
        let sum = &mut sums[*place as usize - 1];
        sum[0] += u64::from(red) * u64::from(alpha);
        sum[1] += u64::from(green) * u64::from(alpha);
        sum[2] += u64::from(blue) * u64::from(alpha);
        sum[3] += u64::from(alpha);
    }
    let shade = |&[red, green, blue, weight]: &[u64; 4]| {
        let color = Rgb([red, green, blue].map(|sum| ((sum + weight / 2) / weight) as u8));
        Shade { color, point: space.point(color), weight: weight as f32, cluster: 0 }
    };
    sums.iter().map(shade).collect()
}
