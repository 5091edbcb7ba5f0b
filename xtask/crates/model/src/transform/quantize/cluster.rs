//! Counts pictures' colours and groups them into clusters, by splitting and then by k-means.

use std::ops::Range;

use crate::color::{Rgb, Rgba};
use crate::nearest_color::{NearestSearch, Point};
use crate::perceptual::UniformSpace;
use crate::pixmap::Pixmap;

/// The rounds of k-means. Further rounds would each reduce the error by less than a thousandth.
const ROUNDS: usize = 8;

/// Art with more pixels than this has its colours counted more coarsely, which bounds the work.
const MOST_FINE_PIXELS: usize = 1 << 18;

/// One entry of the histogram: the pixels of nearly the same colour.
#[derive(Clone, Copy)]
pub(super) struct HistogramBin {
    pub color: Rgb,
    pub point: Point,
    /// The sum of the pixels' alphas.
    pub weight: f32,
    /// The index of the cluster that the bin is assigned to.
    pub cluster: usize,
}

/// Bins the visible pixels by the top 6 or 7 bits of each channel, and averages each bin.
pub(super) fn histogram(pictures: &[Pixmap<Rgba>], space: &UniformSpace) -> Vec<HistogramBin> {
    let pixels: usize = pictures.iter().map(|picture| picture.size().area()).sum();
    let bits: usize = if pixels <= MOST_FINE_PIXELS { 7 } else { 6 };
    // For each bin, its index in `sums` plus 1, or 0 while it is empty.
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
        // Weight each pixel by its alpha.
        let sum = &mut sums[*place as usize - 1];
        sum[0] += u64::from(red) * u64::from(alpha);
        sum[1] += u64::from(green) * u64::from(alpha);
        sum[2] += u64::from(blue) * u64::from(alpha);
        sum[3] += u64::from(alpha);
    }
    let bin = |&[red, green, blue, weight]: &[u64; 4]| {
        let color = Rgb([red, green, blue].map(|sum| ((sum + weight / 2) / weight) as u8));
        HistogramBin { color, point: space.point(color), weight: weight as f32, cluster: 0 }
    };
    sums.iter().map(bin).collect()
}

/// The weighted sums of some bins, from which their mean is found.
#[derive(Clone, Copy, Default)]
pub(super) struct Cluster {
    pub weight: f64,
    points: [f64; 3],
    colors: [f64; 3],
}

impl Cluster {
    fn of(bins: &[HistogramBin]) -> Self {
        let mut cluster = Self::default();
        for bin in bins {
            cluster.add(bin);
        }
        cluster
    }

    fn add(&mut self, bin: &HistogramBin) {
        let weight = f64::from(bin.weight);
        self.weight += weight;
        for axis in 0..3 {
            self.points[axis] += weight * f64::from(bin.point[axis]);
            self.colors[axis] += weight * f64::from(bin.color.0[axis]);
        }
    }

    pub fn center(&self) -> Point {
        self.points.map(|sum| (sum / self.weight) as f32)
    }

    /// Returns the mean in sRGB, which is close to the colour at [`Self::center`].
    pub fn color(&self) -> [f32; 3] {
        self.colors.map(|sum| (sum / self.weight) as f32)
    }
}

/// A range of the bins that forms one cluster, already partitioned for its next split.
struct Part {
    bins: Range<usize>,
    /// The index at which the second half starts.
    cut: usize,
    /// The bins' total squared error, or 0 if they cannot be split.
    error: f64,
}

impl Part {
    /// Partitions the bins at their mean, along the axis with the greatest variance.
    fn new(all: &mut [HistogramBin], range: Range<usize>) -> Self {
        let bins = &mut all[range.clone()];
        let center = Cluster::of(bins).center();
        let mut spread: [f32; 3] = [0.0; 3];
        for bin in bins.iter() {
            for axis in 0..3 {
                let offset = bin.point[axis] - center[axis];
                spread[axis] += bin.weight * offset * offset;
            }
        }
        let axis = (0..3).max_by(|&a, &b| spread[a].total_cmp(&spread[b])).unwrap_or(0);

        let mut below = 0;
        for index in 0..bins.len() {
            if bins[index].point[axis] < center[axis] {
                bins.swap(index, below);
                below += 1;
            }
        }
        let can_be_cut = 0 < below && below < bins.len();
        let error = if can_be_cut { spread.iter().sum::<f32>().into() } else { 0.0 };
        Self { cut: range.start + below, bins: range, error }
    }
}

/// Divides the bins into at most `most` clusters, by repeatedly splitting the one with the
/// largest error. Sets each bin's `cluster`.
pub(super) fn split(bins: &mut [HistogramBin], most: usize) -> Vec<Cluster> {
    if bins.is_empty() {
        return Vec::new();
    }
    let mut parts: Vec<Part> = vec![Part::new(bins, 0..bins.len())];
    while parts.len() < most {
        let worst = parts.iter_mut().max_by(|a, b| a.error.total_cmp(&b.error));
        let Some(worst) = worst.filter(|part| part.error > 0.0) else { break };
        let second = Part::new(bins, worst.cut..worst.bins.end);
        *worst = Part::new(bins, worst.bins.start..worst.cut);
        parts.push(second);
    }
    let mut clusters: Vec<Cluster> = Vec::new();
    for part in parts {
        let own = &mut bins[part.bins];
        own.iter_mut().for_each(|bin| bin.cluster = clusters.len());
        clusters.push(Cluster::of(own));
    }
    clusters
}

/// Runs k-means (Lloyd's algorithm): alternately assigns each bin to the nearest cluster, and
/// moves each cluster to the mean of its bins.
pub(super) fn refine(bins: &mut [HistogramBin], mut clusters: Vec<Cluster>) -> Vec<Cluster> {
    for _ in 0..ROUNDS {
        let centers = NearestSearch::new(clusters.iter().map(Cluster::center).collect());
        let mut moved: Vec<Cluster> = vec![Cluster::default(); clusters.len()];
        for bin in bins.iter_mut() {
            bin.cluster = centers.nearest(bin.point, bin.cluster);
            moved[bin.cluster].add(bin);
        }
        // A cluster that has lost all its bins stays where it was.
        for (cluster, moved) in clusters.iter_mut().zip(moved) {
            if moved.weight > 0.0 {
                *cluster = moved;
            }
        }
    }
    clusters
}
