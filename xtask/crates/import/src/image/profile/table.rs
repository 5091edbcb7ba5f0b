//! Interpolates in a colour look-up table, by tetrahedra as colour management systems do.

use super::curve::locate;
use super::matrix::Color;

/// A grid with an axis for each channel that goes in, and three values at each point.
#[derive(PartialEq)]
pub(super) struct Table {
    /// How many points each axis has. The first axis changes slowest.
    points: Vec<usize>,
    values: Vec<[f64; 3]>,
}

/// Where a colour lies along one axis of its cell.
#[derive(Clone, Copy, Default)]
struct Axis {
    /// How far apart neighbours on this axis are in `values`.
    stride: usize,
    fraction: f64,
}

impl Table {
    /// Gives nothing unless there are up to four axes, and the values just fill them.
    pub fn new(points: Vec<usize>, values: &[f64]) -> Option<Self> {
        let has_cells = points.len() <= 4 && points.iter().all(|&count| count >= 2);
        let is_whole = has_cells && values.len() == 3 * points.iter().product::<usize>();
        is_whole.then(|| Self { points, values: values.as_chunks().0.to_vec() })
    }

    pub fn at(&self, color: Color) -> Color {
        let mut axes = [Axis::default(); 4];
        let mut corner = 0;
        let mut stride = 1;
        for (channel, &points) in self.points.iter().enumerate().rev() {
            let (index, fraction) = locate(color[channel], points);
            axes[channel] = Axis { stride, fraction };
            corner += index * stride;
            stride *= points;
        }
        // A tetrahedron spans three axes, so the first is interpolated between two of them.
        let [first, mut rest @ ..] = axes;
        if self.points.len() < 4 {
            return self.in_tetrahedron(corner, &mut axes[..self.points.len()]);
        }
        let near = self.in_tetrahedron(corner, &mut rest);
        let far = self.in_tetrahedron(corner + first.stride, &mut rest);
        std::array::from_fn(|nth| near[nth] + first.fraction * (far[nth] - near[nth]))
    }

    /// Walks from a cell's first corner to its last, along the axis of the largest fraction first.
    fn in_tetrahedron(&self, mut corner: usize, axes: &mut [Axis]) -> Color {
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
