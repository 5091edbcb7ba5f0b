//! A picture in, and the same at another size out, with its colours mixed.
//!
//! It mixes light, not sRGB levels, so fine detail keeps its brightness. Each colour counts by its
//! alpha, so whatever hides under transparency leaves no fringe. Shrinking averages the area that
//! a pixel covers, and enlarging interpolates; neither overshoots, so edges get no halo.
//!
//! The libraries convert a whole picture to wider channels first, which for a photo is hundreds of
//! megabytes. This converts a row at a time, by arithmetic that is the same on every system.

use palette::{LinSrgb, Srgb};

use crate::color::{Rgba, TRANSPARENT};
use crate::limits::{OutOfMemory, try_with_capacity};
use crate::pixmap::{Area, Pixmap, Size};
use crate::uniform::linear_levels;

/// Linear red, green and blue, each times the alpha that follows them.
type Light = [f32; 4];

/// What one new pixel takes from each of the old ones, from `first` on.
struct Taps {
    first: usize,
    weights: Vec<f32>,
}

/// The picture is brought to the size `scaled`, of which only `window` is made.
pub fn smooth(
    colors: &Pixmap<Rgba>,
    scaled: Size,
    window: Area,
) -> Result<Pixmap<Rgba>, OutOfMemory> {
    let Area { corner, size } = window;
    let source = colors.size();
    let columns: Vec<Taps> =
        (0..size.width).map(|x| taps(corner.x + x, scaled.width, source.width)).collect();
    let linear: [f32; 256] = linear_levels();
    let resized_row = |y: usize| -> Vec<Light> {
        let row = &colors.pixels()[y * source.width..][..source.width];
        columns.iter().map(|taps| gather(&row[taps.first..], &taps.weights, &linear)).collect()
    };

    let mut pixels: Vec<Rgba> = try_with_capacity(size.area())?;
    // Neighbouring rows share at most two old ones, so an even and an odd one are kept.
    let mut kept: [Option<(usize, Vec<Light>)>; 2] = [None, None];
    for y in 0..size.height {
        let rows = taps(corner.y + y, scaled.height, source.height);
        let mut sums: Vec<Light> = vec![[0.0; 4]; size.width];
        for (old_y, &weight) in (rows.first..).zip(&rows.weights) {
            let slot = &mut kept[old_y % 2];
            slot.take_if(|(held, _)| *held != old_y);
            let (_, row) = slot.get_or_insert_with(|| (old_y, resized_row(old_y)));
            for (sum, light) in sums.iter_mut().zip(row) {
                add(sum, *light, weight);
            }
        }
        pixels.extend(sums.into_iter().map(color_of));
    }
    Ok(Pixmap::new(size, pixels))
}

/// For this one of `scaled` pixels, which were `source`.
fn taps(index: usize, scaled: usize, source: usize) -> Taps {
    let ratio = source as f64 / scaled as f64;
    // Enlarging takes an area of one old pixel around the new one's middle, which interpolates.
    let reach = ratio.max(1.0) / 2.0;
    let middle = (index as f64 + 0.5) * ratio;
    let start = (middle - reach).max(0.0);
    let end = (middle + reach).min(source as f64);
    let first = start as usize;
    let share = |old: usize| (end.min(old as f64 + 1.0) - start.max(old as f64)) / (end - start);
    Taps { first, weights: (first..end.ceil() as usize).map(|old| share(old) as f32).collect() }
}

fn gather(colors: &[Rgba], weights: &[f32], linear: &[f32; 256]) -> Light {
    let mut sum: Light = [0.0; 4];
    for (&[r, g, b, alpha], weight) in colors.iter().zip(weights) {
        let light = [linear[usize::from(r)], linear[usize::from(g)], linear[usize::from(b)], 1.0];
        add(&mut sum, light, weight * f32::from(alpha));
    }
    sum
}

fn add(sum: &mut Light, light: Light, weight: f32) {
    for (sum, channel) in sum.iter_mut().zip(light) {
        *sum += channel * weight;
    }
}

fn color_of([r, g, b, alpha]: Light) -> Rgba {
    let level = alpha.round() as u8;
    if level == 0 {
        return TRANSPARENT;
    }
    let color: Srgb<u8> = Srgb::from_linear(LinSrgb::new(r / alpha, g / alpha, b / alpha));
    [color.red, color.green, color.blue, level]
}
