//! Resizes pictures: by a whole factor, by nearest-neighbour sampling, or smoothly.
//!
//! [`smooth`] uses a box filter when shrinking and bilinear interpolation when enlarging. Neither
//! overshoots, so edges get no halo. It works in linear light, so fine detail keeps its brightness.
//! Alpha is premultiplied, so colours hidden under transparency leave no fringe.
//!
//! The libraries for this convert a whole picture to wider channels first, which for a photo is
//! hundreds of megabytes. This converts a row at a time, by arithmetic that is the same on every
//! system.

use std::iter::repeat_n;

use palette::{LinSrgb, Srgb};

use crate::color::{Rgba, TRANSPARENT};
use crate::limits::{OutOfMemory, try_with_capacity};
use crate::perceptual::linear_levels;
use crate::pixmap::{Area, Pixmap, Size};
use crate::raster::Rearrange;

/// Linear red, green and blue, premultiplied by alpha, and then alpha from 0 to 255.
type Light = [f32; 4];

/// The weights with which consecutive source pixels, from `first` on, make up one new pixel.
struct Taps {
    first: usize,
    weights: Vec<f32>,
}

/// Resizes a picture to `scaled`, blending its colours. Only the part in `window` is computed.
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
    // Consecutive new rows share at most two source rows, so cache one even and one odd row.
    let mut cache: [Option<(usize, Vec<Light>)>; 2] = [None, None];
    for y in 0..size.height {
        let rows = taps(corner.y + y, scaled.height, source.height);
        let mut sums: Vec<Light> = vec![[0.0; 4]; size.width];
        for (old_y, &weight) in (rows.first..).zip(&rows.weights) {
            let slot = &mut cache[old_y % 2];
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

/// Computes the weights for pixel `index`, along an axis that is resized from `source` to `scaled`
/// pixels.
fn taps(index: usize, scaled: usize, source: usize) -> Taps {
    let ratio = source as f64 / scaled as f64;
    // When enlarging, the box stays one source pixel wide, which amounts to linear interpolation.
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

/// Resizes a picture to `scaled` by nearest-neighbour sampling, which makes no new colours. Only
/// the part in `window` is computed.
pub struct Nearest {
    pub scaled: Size,
    pub window: Area,
}

impl Rearrange for Nearest {
    fn apply<T: Copy>(&self, pixmap: &Pixmap<T>) -> Result<Pixmap<T>, OutOfMemory> {
        let Area { corner, size } = self.window;
        let source = pixmap.size();
        let columns: Vec<usize> = (0..size.width)
            .map(|x| source_index(corner.x + x, self.scaled.width, source.width))
            .collect();
        let mut pixels: Vec<T> = try_with_capacity(size.area())?;
        for y in 0..size.height {
            let row = source_index(corner.y + y, self.scaled.height, source.height);
            let row = &pixmap.pixels()[row * source.width..];
            pixels.extend(columns.iter().map(|&x| row[x]));
        }
        Ok(Pixmap::new(size, pixels))
    }
}

/// Returns the source pixel under the middle of pixel `index`, along an axis that is resized from
/// `source` to `scaled` pixels.
fn source_index(index: usize, scaled: usize, source: usize) -> usize {
    ((2 * index as u64 + 1) * source as u64 / (2 * scaled as u64)) as usize
}

/// Turns each pixel into a square of `factor` by `factor` pixels.
pub(crate) fn enlarge<T: Copy>(
    pixmap: &Pixmap<T>,
    factor: usize,
) -> Result<Pixmap<T>, OutOfMemory> {
    let rows = pixmap.rows().flat_map(|row| repeat_n(row, factor));
    let pixels = rows.flatten().flat_map(|&pixel| repeat_n(pixel, factor));
    Pixmap::collect(pixmap.size().scaled(factor), pixels)
}
