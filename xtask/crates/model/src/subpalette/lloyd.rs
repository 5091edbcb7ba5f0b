//! Chooses the sub-palettes that represent some tiles with the least squared error.
//!
//! This is Lloyd's algorithm, or k-means, at two levels. A *round* gives each tile the palette that
//! suits it best and each pixel the nearest colour there, and then moves each colour to the mean of
//! its pixels. Rounds alone stop at the first local minimum. So the palettes are grown a colour at
//! a time, and then shaken: the least useful colour or palette moves to where the error is
//! greatest, and the change is kept if a few rounds make it an improvement.

use fastrand::Rng;

/// A colour in a space where squared distance measures error. The fourth axis tells apart values
/// that look alike only in some themes.
pub(super) type Point = [f32; 4];

/// The colours of one tile, each as the index of its point and a number of pixels.
pub(super) type Histogram = Vec<(usize, f32)>;

/// Work is counted in distances and sums, of which a search may take this many.
const WORK: usize = 520_000_000;
/// A small picture gains nothing from more rounds than this.
const MOST_ROUNDS: usize = 2400;
/// The rounds that a change gets before it is judged.
const ROUNDS_IN_A_TRIAL: usize = 3;
/// After this many changes, starting afresh gains more than trying others.
const TRIALS_IN_A_START: usize = 150;

pub(super) struct Problem<'a> {
    pub points: &'a [Point],
    pub tiles: &'a [Histogram],
    pub palettes: usize,
    pub capacity: usize,
    /// Returns the nearest colour that can be used.
    pub snap: &'a dyn Fn(Point) -> Point,
}

/// Some palettes, and how they serve the tiles.
#[derive(Clone)]
struct Solution {
    palettes: Vec<Vec<Point>>,
    /// The pixels that each colour stands for, indexed `[palette][slot]`.
    clusters: Vec<Vec<Cluster>>,
    /// The error of each tile, in its best palette.
    tile_errors: Vec<f32>,
    of_tiles: Vec<usize>,
    /// For each palette, how much the error would grow if its tiles took their second best.
    usefulness: Vec<f64>,
    error: f64,
}

#[derive(Clone, Copy, Default)]
struct Cluster {
    weight: f64,
    sums: [f64; 4],
    error: f64,
    /// The point that adds most to the error, and how much.
    worst: (usize, f32),
}

pub(super) fn distance(one: Point, other: Point) -> f32 {
    let [a, b, c, d] = [one[0] - other[0], one[1] - other[1], one[2] - other[2], one[3] - other[3]];
    a * a + b * b + c * c + d * d
}

/// Returns the index of a palette's nearest colour, and its squared distance.
pub(super) fn nearest(palette: &[Point], point: Point) -> (usize, f32) {
    let mut best = (0, f32::INFINITY);
    for (slot, &color) in palette.iter().enumerate() {
        let distance = distance(color, point);
        if distance < best.1 {
            best = (slot, distance);
        }
    }
    best
}

/// Returns the index of the greatest of some numbers, or of the first if several are as great.
fn greatest(numbers: impl Iterator<Item = f64>) -> usize {
    let best = numbers.enumerate().reduce(|best, next| if next.1 > best.1 { next } else { best });
    best.map_or(0, |(index, _)| index)
}

impl Problem<'_> {
    /// Returns palettes of usable colours. `seed` may hold palettes that nearly fit already.
    pub fn solve(&self, seed: Option<Vec<Vec<Point>>>) -> Vec<Vec<Point>> {
        let entries: usize = self.tiles.iter().map(Vec::len).sum();
        let work_in_a_round = self.palettes * (self.points.len() * self.capacity + entries);
        let trials = (WORK / work_in_a_round.max(1)).min(MOST_ROUNDS) / ROUNDS_IN_A_TRIAL;
        let mut rng = Rng::with_seed(1);

        // Colours move more freely while they may lie between the usable ones.
        let unsnapped = |point: Point| point;
        let free = Problem { snap: &unsnapped, ..*self };
        let starts = (trials / TRIALS_IN_A_START).max(1);
        let grown =
            (0..starts).map(|_| free.shake(free.grow(&mut rng), trials * 3 / 4 / starts, &mut rng));
        let grown =
            grown.min_by(|one, other| one.error.total_cmp(&other.error)).expect("there is a start");
        let mut best = self.settle(self.snapped(grown.palettes), 1);
        if let Some(seed) = seed {
            let seeded = self.settle(seed, 1);
            if seeded.error <= best.error {
                best = seeded;
            }
        }
        self.shake(best, trials / 4, &mut rng).palettes
    }

    /// Returns the best of some palettes for each tile.
    pub fn assign(&self, palettes: Vec<Vec<Point>>) -> Vec<usize> {
        self.measure(palettes).of_tiles
    }

    fn snapped(&self, mut palettes: Vec<Vec<Point>>) -> Vec<Vec<Point>> {
        palettes.iter_mut().flatten().for_each(|color| *color = (self.snap)(*color));
        palettes
    }

    /// Starts with palettes of one colour, which sorts the tiles by their means, and then adds a
    /// colour to each at a time.
    fn grow(&self, rng: &mut Rng) -> Solution {
        let mut solution = self.settle(vec![vec![self.points[0]]], 1);
        while solution.palettes.len() < self.palettes {
            let mut palettes = solution.palettes.clone();
            palettes.push(self.palette_for(self.poorly_served_tile(&solution, rng), 1));
            solution = self.settle(palettes, 2);
        }
        // A large palette grows by several colours at a time, which bounds the rounds.
        let step = self.capacity.div_ceil(16);
        for size in (1..self.capacity).step_by(step) {
            let mut palettes = solution.palettes;
            for (palette, mut clusters) in palettes.iter_mut().zip(solution.clusters) {
                for _ in size..self.capacity.min(size + step) {
                    palette.push(self.take_worst(&mut clusters));
                }
            }
            solution = self.settle(palettes, 2);
        }
        solution
    }

    /// Returns the worst point of the cluster with the most error, and marks that cluster as served.
    fn take_worst(&self, clusters: &mut [Cluster]) -> Point {
        let cluster = &mut clusters[greatest(clusters.iter().map(|it| it.error))];
        cluster.error = 0.0;
        (self.snap)(self.points[cluster.worst.0])
    }

    /// Picks a tile at random, in proportion to its error.
    fn poorly_served_tile(&self, solution: &Solution, rng: &mut Rng) -> usize {
        let mut left = rng.f64() * solution.error;
        let is_reached = |&error: &f32| {
            left -= f64::from(error);
            left < 0.0
        };
        solution.tile_errors.iter().position(is_reached).unwrap_or(0)
    }

    /// Makes a palette for one tile, by adding the colour that is served worst until it is full.
    fn palette_for(&self, tile: usize, size: usize) -> Vec<Point> {
        let histogram = &self.tiles[tile];
        let mut palette: Vec<Point> = Vec::new();
        while palette.len() < size {
            let errors = histogram.iter().map(|&(point, weight)| {
                f64::from(weight * nearest(&palette, self.points[point]).1.min(f32::MAX / 1e12))
            });
            let point = histogram.get(greatest(errors)).map_or(0, |entry| entry.0);
            palette.push((self.snap)(self.points[point]));
        }
        palette
    }

    /// Tries some changes, and keeps each that lowers the error.
    fn shake(&self, mut best: Solution, trials: usize, rng: &mut Rng) -> Solution {
        for _ in 0..trials {
            if best.error == 0.0 {
                break;
            }
            let mut palettes = best.palettes.clone();
            let chosen = rng.u32(..palettes.len() as u32) as usize;
            if rng.u8(..3) == 0 && palettes.len() > 1 {
                let other = rng.u32(..palettes.len() as u32) as usize;
                let weaker =
                    if best.usefulness[other] < best.usefulness[chosen] { other } else { chosen };
                let tile = self.poorly_served_tile(&best, rng);
                let start = match rng.bool() {
                    true => palettes[best.of_tiles[tile]].clone(),
                    false => self.palette_for(tile, self.capacity),
                };
                // A palette that no tile prefers would never improve, so it is fitted to one first.
                let alone = Problem { tiles: &self.tiles[tile..=tile], ..*self };
                palettes[weaker] = alone.settle(vec![start], 1).palettes.remove(0);
            } else {
                self.move_a_color(&mut palettes[chosen], &best.clusters[chosen], rng);
            }
            let trial = self.settle(palettes, ROUNDS_IN_A_TRIAL - 1);
            if trial.error < best.error {
                best = trial;
            }
        }
        best
    }

    /// Moves a colour that would be missed little to where the error is great.
    fn move_a_color(&self, palette: &mut [Point], clusters: &[Cluster], rng: &mut Rng) {
        let loss = |slot: usize| {
            let others = (0..palette.len()).filter(|&other| other != slot);
            let gap =
                others.map(|it| distance(palette[it], palette[slot])).fold(f32::MAX, f32::min);
            clusters[slot].weight * f64::from(gap)
        };
        // Chance blurs both choices, so that a change that failed is not all that is ever tried.
        let from = greatest((0..palette.len()).map(|slot| -loss(slot) * (0.2 + rng.f64())));
        let to = greatest(clusters.iter().map(|cluster| cluster.error * (0.2 + rng.f64())));
        palette[from] = (self.snap)(self.points[clusters[to].worst.0]);
    }

    /// Runs some rounds, and measures the result.
    fn settle(&self, palettes: Vec<Vec<Point>>, rounds: usize) -> Solution {
        let mut solution = self.measure(palettes);
        for _ in 0..rounds {
            let Solution { mut palettes, clusters, .. } = solution;
            for (palette, mut clusters) in palettes.iter_mut().zip(clusters) {
                for slot in 0..palette.len() {
                    let Cluster { weight, sums, .. } = clusters[slot];
                    palette[slot] = match weight > 0.0 {
                        true => (self.snap)(sums.map(|sum| (sum / weight) as f32)),
                        false => self.take_worst(&mut clusters),
                    };
                }
            }
            solution = self.measure(palettes);
        }
        solution
    }

    /// Gives each tile its best palette, and sums up the pixels of each colour.
    fn measure(&self, palettes: Vec<Vec<Point>>) -> Solution {
        let count = palettes.len();
        // Tiles share most of their points, so each point is looked up once in each palette.
        let (mut slots, mut errors): (Vec<u8>, Vec<f32>) = (Vec::new(), Vec::new());
        for &point in self.points {
            for palette in &palettes {
                let (slot, error) = nearest(palette, point);
                slots.push(slot as u8);
                errors.push(error);
            }
        }

        let mut solution = Solution {
            clusters: palettes.iter().map(|it| vec![Cluster::default(); it.len()]).collect(),
            palettes,
            tile_errors: Vec::with_capacity(self.tiles.len()),
            of_tiles: Vec::with_capacity(self.tiles.len()),
            usefulness: vec![0.0; count],
            error: 0.0,
        };
        let mut totals: Vec<f32> = vec![0.0; count];
        for histogram in self.tiles {
            totals.fill(0.0);
            for &(point, weight) in histogram {
                for (total, error) in totals.iter_mut().zip(&errors[point * count..]) {
                    *total += weight * error;
                }
            }
            let best = greatest(totals.iter().map(|&total| -f64::from(total)));
            let error = std::mem::replace(&mut totals[best], f32::MAX);
            solution.usefulness[best] +=
                f64::from(totals.iter().copied().fold(f32::MAX, f32::min) - error);
            solution.tile_errors.push(error);
            solution.of_tiles.push(best);
            solution.error += f64::from(error);

            for &(point, weight) in histogram {
                let cluster =
                    &mut solution.clusters[best][usize::from(slots[point * count + best])];
                cluster.add(
                    point,
                    self.points[point],
                    weight,
                    weight * errors[point * count + best],
                );
            }
        }
        solution
    }
}

impl Cluster {
    fn add(&mut self, index: usize, point: Point, weight: f32, error: f32) {
        self.weight += f64::from(weight);
        self.error += f64::from(error);
        for (sum, axis) in self.sums.iter_mut().zip(point) {
            *sum += f64::from(weight * axis);
        }
        if error >= self.worst.1 {
            self.worst = (index, error);
        }
    }
}
