//! Finds the nearest of a fixed set of colours, by Orchard's algorithm.
//!
//! Each point keeps a list of the others, sorted by distance. A search starts from a guess and
//! walks the guess's list. By the triangle inequality, a point that is at least twice as far from
//! the guess as the target is cannot be nearer to the target, so the walk stops there. Neighbouring
//! pixels tend to be alike, which makes the previous answer a good guess.

/// A colour in a space where distance is meaningful. The first axis is lightness.
pub type Point = [f32; 3];

pub(crate) fn squared_distance(one: Point, other: Point) -> f32 {
    let [x, y, z] = [one[0] - other[0], one[1] - other[1], one[2] - other[2]];
    x * x + y * y + z * z
}

/// A searchable set of 1 to 256 points.
pub(crate) struct NearestSearch {
    points: Vec<Point>,
    /// For each point, the other points as `(squared distance / 4, index)`, nearest first.
    around: Vec<Vec<(f32, usize)>>,
}

impl NearestSearch {
    pub fn new(points: Vec<Point>) -> Self {
        let around = |(own, &point): (usize, &Point)| {
            let others = points.iter().enumerate().filter(|(index, _)| *index != own);
            let mut others: Vec<(f32, usize)> = others
                .map(|(index, &other)| (squared_distance(point, other) / 4.0, index))
                .collect();
            // Floats that are not negative sort in the same order as their bits.
            others.sort_unstable_by_key(|&(distance, index)| (distance.to_bits(), index));
            others
        };
        Self { around: points.iter().enumerate().map(around).collect(), points }
    }

    pub fn point(&self, index: usize) -> Point {
        self.points[index]
    }

    /// Returns the index of the point nearest to `target`. Any `guess` gives the right answer, and
    /// a closer one gives it sooner.
    pub fn nearest(&self, target: Point, guess: usize) -> usize {
        let reach = squared_distance(target, self.points[guess]);
        let mut best = (reach, guess);
        for &(quarter, index) in &self.around[guess] {
            if quarter >= reach {
                break;
            }
            let distance = squared_distance(target, self.points[index]);
            if distance < best.0 {
                best = (distance, index);
            }
        }
        best.1
    }

    /// Returns the greatest distance from any point to its nearest neighbour.
    pub fn widest_gap(&self) -> f32 {
        let gaps = self.around.iter().filter_map(|others| Some(others.first()?.0));
        (4.0 * gaps.fold(0.0, f32::max)).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_guess_leads_to_the_nearest() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut point = move || -> Point { std::array::from_fn(|_| f32::from(rng.u8(..40))) };
        for count in [1, 2, 7, 256] {
            let points: Vec<Point> = (0..count).map(|_| point()).collect();
            let search = NearestSearch::new(points.clone());
            for guess in 0..300 {
                let target = point();
                let away = |other: &Point| squared_distance(target, *other);
                let found = points[search.nearest(target, guess % count)];
                assert_eq!(away(&found), points.iter().map(away).fold(f32::MAX, f32::min));
            }
        }
    }
}
