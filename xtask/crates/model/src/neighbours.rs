//! Some points in a space of colours, and the quick way to the nearest of them.

/// Its first axis is lightness.
pub type Point = [f32; 3];

pub fn squared_distance(one: Point, other: Point) -> f32 {
    let [x, y, z] = [one[0] - other[0], one[1] - other[1], one[2] - other[2]];
    x * x + y * y + z * z
}

/// At least one point, and at most 256.
pub struct Neighbours {
    points: Vec<Point>,
    /// For each point, every other one with a quarter of its squared distance, the nearest first.
    around: Vec<Vec<(f32, usize)>>,
}

impl Neighbours {
    pub fn new(points: Vec<Point>) -> Self {
        let around = |(own, &point): (usize, &Point)| {
            let others = points.iter().enumerate().filter(|(index, _)| *index != own);
            let mut others: Vec<(f32, usize)> = others
                .map(|(index, &other)| (squared_distance(point, other) / 4.0, index))
                .collect();
            // No distance is negative, so their bits are in the same order as they are.
            others.sort_unstable_by_key(|&(distance, index)| (distance.to_bits(), index));
            others
        };
        Self { around: points.iter().enumerate().map(around).collect(), points }
    }

    pub fn point(&self, index: usize) -> Point {
        self.points[index]
    }

    /// The position of the one nearest to `target`. The better the `guess`, the quicker this is:
    /// no point can beat it that is over twice as far from it as the target is.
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

    /// The furthest that any point is from its nearest neighbour.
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
            let neighbours = Neighbours::new(points.clone());
            for guess in 0..300 {
                let target = point();
                let away = |other: &Point| squared_distance(target, *other);
                let found = points[neighbours.nearest(target, guess % count)];
                assert_eq!(away(&found), points.iter().map(away).fold(f32::MAX, f32::min));
            }
        }
    }
}
