//! Looks up a colour in a colour look-up table (CLUT), with tetrahedral interpolation.
//!
//! Each cell of the grid is split into tetrahedra that share its diagonal, and a colour is
//! interpolated between the corners of the one that holds it. Colour management systems do the
//! same.

use super::curve::locate;
use super::matrix::Components;

/// A grid with an axis for each input channel, and three output values at each point.
#[derive(PartialEq)]
pub(super) struct Clut {
    /// How many points each axis has. The first axis changes slowest.
    points: Vec<usize>,
    values: Vec<[f64; 3]>,
}

/// Where a colour lies along one axis of its cell.
#[derive(Clone, Copy, Default)]
struct CellAxis {
    /// How far apart neighbours on this axis are in `values`.
    stride: usize,
    fraction: f64,
}

impl Clut {
    /// Returns `None` unless there are at most four axes of two or more points, which `values`
    /// exactly fills.
    pub fn new(points: Vec<usize>, values: &[f64]) -> Option<Self> {
        let has_cells = points.len() <= 4 && points.iter().all(|&count| count >= 2);
        let is_whole = has_cells && values.len() == 3 * points.iter().product::<usize>();
        is_whole.then(|| Self { points, values: values.as_chunks().0.to_vec() })
    }

    pub fn at(&self, color: Components) -> Components {
        let mut axes = [CellAxis::default(); 4];
        let mut corner = 0;
        let mut stride = 1;
        for (channel, &points) in self.points.iter().enumerate().rev() {
            let (index, fraction) = locate(color[channel], points);
            axes[channel] = CellAxis { stride, fraction };
            corner += index * stride;
            stride *= points;
        }
        if self.points.len() < 4 {
            return self.in_tetrahedron(corner, &mut axes[..self.points.len()]);
        }
        // A tetrahedron spans only three axes, so the first is interpolated linearly between two of
        // them.
        let [first, mut rest @ ..] = axes;
        let near = self.in_tetrahedron(corner, &mut rest);
        let far = self.in_tetrahedron(corner + first.stride, &mut rest);
        std::array::from_fn(|nth| near[nth] + first.fraction * (far[nth] - near[nth]))
    }

    /// Interpolates by walking from a cell's first corner to its last, taking the axes in order of
    /// falling fraction.
    fn in_tetrahedron(&self, mut corner: usize, axes: &mut [CellAxis]) -> Components {
        axes.sort_by(|a, b| b.fraction.total_cmp(&a.fraction));
        let mut sum = self.values[corner];
        for axis in axes {
            let (from, to) = (self.values[corner], self.values[corner + axis.stride]);
            sum = std::array::from_fn(|nth| sum[nth] + axis.fraction * (to[nth] - from[nth]));
            corner += axis.stride;
        }
        [sum[0], sum[1], sum[2], 0.0]
    }
}
