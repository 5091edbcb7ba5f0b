//! A histogram in, and clusters of its shades out, each as tight as can be found.

use std::ops::Range;

use super::histogram::Shade;
use crate::neighbours::{Neighbours, Point};

/// Later rounds of k-means gain under a thousandth each.
const ROUNDS: usize = 8;

/// Sums over some shades, each times its weight.
#[derive(Clone, Copy, Default)]
pub(super) struct Cluster {
    pub weight: f64,
    points: [f64; 3],
    colors: [f64; 3],
}

impl Cluster {
    fn of(shades: &[Shade]) -> Self {
        let mut cluster = Self::default();
        shades.iter().for_each(|shade| cluster.add(shade));
        cluster
    }

    fn add(&mut self, shade: &Shade) {
        let weight = f64::from(shade.weight);
        self.weight += weight;
        for axis in 0..3 {
            self.points[axis] += weight * f64::from(shade.point[axis]);
            self.colors[axis] += weight * f64::from(shade.color.0[axis]);
        }
    }

    pub fn center(&self) -> Point {
        self.points.map(|sum| (sum / self.weight) as f32)
    }

    /// Its mean in sRGB, which lies close to its centre.
    pub fn color(&self) -> [f32; 3] {
        self.colors.map(|sum| (sum / self.weight) as f32)
    }
}

/// Some shades, already in order for their cut.
struct Part {
    shades: Range<usize>,
    /// Where the second half starts.
    cut: usize,
    /// Their squared error, or 0 if they cannot be cut.
    error: f64,
}

impl Part {
    /// Cuts through the mean, across the axis along which the shades spread most.
    fn new(all: &mut [Shade], range: Range<usize>) -> Self {
        let shades = &mut all[range.clone()];
        let center = Cluster::of(shades).center();
        let mut spread: [f32; 3] = [0.0; 3];
        for shade in shades.iter() {
            for axis in 0..3 {
                let offset = shade.point[axis] - center[axis];
                spread[axis] += shade.weight * offset * offset;
            }
        }
        let axis = (0..3).max_by(|&a, &b| spread[a].total_cmp(&spread[b])).unwrap_or(0);

        let mut below = 0;
        for index in 0..shades.len() {
            if shades[index].point[axis] < center[axis] {
                shades.swap(index, below);
                below += 1;
            }
        }
        let can_be_cut = 0 < below && below < shades.len();
        let error = if can_be_cut { spread.iter().sum::<f32>().into() } else { 0.0 };
        Self { cut: range.start + below, shades: range, error }
    }
}

/// At most `most` clusters. Each shade is told its own.
pub(super) fn split(shades: &mut [Shade], most: usize) -> Vec<Cluster> {
    if shades.is_empty() {
        return Vec::new();
    }
    let mut parts: Vec<Part> = vec![Part::new(shades, 0..shades.len())];
    while parts.len() < most {
        let worst = parts.iter_mut().max_by(|a, b| a.error.total_cmp(&b.error));
        let Some(worst) = worst.filter(|part| part.error > 0.0) else { break };
        let second = Part::new(shades, worst.cut..worst.shades.end);
        *worst = Part::new(shades, worst.shades.start..worst.cut);
        parts.push(second);
    }
    let mut clusters: Vec<Cluster> = Vec::new();
    for part in parts {
        let own = &mut shades[part.shades];
        own.iter_mut().for_each(|shade| shade.cluster = clusters.len());
        clusters.push(Cluster::of(own));
    }
    clusters
}

/// Moves each shade to its nearest cluster, and each cluster to the mean of its shades, in turns.
pub(super) fn refine(shades: &mut [Shade], mut clusters: Vec<Cluster>) -> Vec<Cluster> {
    for _ in 0..ROUNDS {
        let centers = Neighbours::new(clusters.iter().map(Cluster::center).collect());
        let mut moved: Vec<Cluster> = vec![Cluster::default(); clusters.len()];
        for shade in shades.iter_mut() {
            shade.cluster = centers.nearest(shade.point, shade.cluster);
            moved[shade.cluster].add(shade);
        }
        // One that has lost all its shades stays where it was.
        for (cluster, moved) in
            clusters.iter_mut().zip(moved).filter(|(_, moved)| moved.weight > 0.0)
        {
            *cluster = moved;
        }
    }
    clusters
}
