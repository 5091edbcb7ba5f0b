//! Inspects and changes a picture's transparency.

use crate::color::{Rgb, Rgba};
use crate::depth::Depth;
use crate::limits::OutOfMemory;
use crate::pixmap::{Pixmap, Position};
use crate::raster::Raster;

pub fn is_partial([.., alpha]: Rgba) -> bool {
    alpha != 0 && alpha != u8::MAX
}

/// Finds a pixel inside a translucent area, such as a shadow or a pane of glass, as opposed to a soft
/// edge: one whose neighbours, up to `reach` pixels away, all have about its own partial alpha.
pub fn find_translucent_area(raster: &Raster, reach: usize) -> Option<Position> {
    /// Alpha outside this range is hard to tell from transparent or opaque.
    const TRANSLUCENT: std::ops::RangeInclusive<u8> = 24..=231;
    /// An edge changes by more than this from one pixel to the next.
    const MOST_CHANGE: u8 = 16;

    let size = raster.size();
    let alpha = |x: usize, y: usize| raster.color(y * size.width + x)[3];
    let is_inside = |&Position { x, y }: &Position| {
        let middle = alpha(x, y);
        let is_even =
            |y: usize| (x - reach..=x + reach).all(|x| alpha(x, y).abs_diff(middle) <= MOST_CHANGE);
        TRANSLUCENT.contains(&middle) && (y - reach..=y + reach).all(is_even)
    };
    let row = |y: usize| (reach..size.width.saturating_sub(reach)).map(move |x| Position { x, y });
    (reach..size.height.saturating_sub(reach)).flat_map(row).find(is_inside)
}

/// Makes each pixel opaque if its alpha is at least `threshold`, and transparent otherwise.
pub fn cut(raster: &mut Raster, threshold: u8) {
    raster.recolor(|[r, g, b, alpha]| [r, g, b, if alpha >= threshold { u8::MAX } else { 0 }]);
}

/// Rounds each alpha to the nearest that `depth` can hold.
pub fn round(raster: &mut Raster, depth: Depth) {
    let step = u16::from(depth.alpha_step());
    raster
        .recolor(|[r, g, b, alpha]| [r, g, b, ((u16::from(alpha) + step / 2) / step * step) as u8]);
}

/// Extracts the alpha channel.
pub fn channel(raster: &Raster) -> Result<Pixmap<u8>, OutOfMemory> {
    Pixmap::collect(raster.size(), raster.colors().map(|[.., alpha]| alpha))
}

/// Applies a colour key: makes every pixel of the colour `key` transparent.
pub fn key(raster: &mut Raster, Rgb(key): Rgb) {
    raster.recolor(|[r, g, b, alpha]| [r, g, b, if [r, g, b] == key { 0 } else { alpha }]);
}

/// Composites one colour over another with Porter and Duff's "over" operator.
pub fn over(below: Rgba, above: Rgba) -> Rgba {
    match above[3] {
        0 => return below,
        u8::MAX => return above,
        _ => {}
    }
    let above_weight = 255 * u32::from(above[3]);
    let below_weight = u32::from(below[3]) * u32::from(255 - above[3]);
    let total = above_weight + below_weight;
    let [r, g, b] = [0, 1, 2].map(|nth| {
        let sum = above_weight * u32::from(above[nth]) + below_weight * u32::from(below[nth]);
        ((sum + total / 2) / total) as u8
    });
    [r, g, b, ((total + 127) / 255) as u8]
}

/// Flattens a picture onto a background colour. It blends sRGB levels rather than linear light, as
/// browsers and editors do, so that edges look as the artist saw them.
pub fn matte(raster: &mut Raster, Rgb([red, green, blue]): Rgb) {
    raster.recolor(|[r, g, b, alpha]| {
        let alpha = u32::from(alpha);
        let over = |top: u8, below: u8| {
            ((u32::from(top) * alpha + u32::from(below) * (255 - alpha) + 127) / 255) as u8
        };
        [over(r, red), over(g, green), over(b, blue), u8::MAX]
    });
}
