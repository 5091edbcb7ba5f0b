//! Packs the colours of tiles into few palettes. This is the *pagination problem*, or bin packing
//! with overlapping items, and it is NP-hard.
//!
//! The method is guided ejection search, which Nagata and Bräysy devised to do with fewer vehicles
//! in routing. To do with one palette less, that palette's tiles go into a *pool*. Each step takes
//! a tile from the pool. If it fits nowhere, it is forced into a palette, and the tiles that this
//! pushes out go into the pool. A tile gains *weight* whenever it has to be forced, and a step
//! pushes out the least weight. So the tiles that are hard to place settle first, and the easy ones
//! move around them.

use std::collections::HashSet;
use std::mem;

use fastrand::Rng;

use super::color_set::ColorSet;

/// Work is counted in visits to a tile. This much may go into fitting the tiles at all.
const WORK_TO_FIT: usize = 40_000_000;
/// Once they fit, this much more may go into using fewer palettes.
const WORK_TO_SHRINK: usize = 4_000_000;
/// A few tiles have few arrangements, so each tile allows at most this share of either budget.
const SHARE_OF_A_TILE: usize = 100;
/// A tile is compared with only this many larger ones, to see whether one has all its colours.
const MOST_COMPARED: usize = 1024;

/// Chooses at most `most` palettes of at most `capacity` colours, and as few as it can.
///
/// If it finds no way to fit every tile, it returns those that leave out the fewest. `known` is a
/// place to start from, and may be empty.
pub fn pack(tiles: &[ColorSet], capacity: usize, most: usize, known: &[ColorSet]) -> Vec<ColorSet> {
    let tiles = essential(tiles, capacity);
    let colors = tiles.iter().fold(ColorSet::default(), |all, &tile| all | tile);
    let least = colors.len().div_ceil(capacity).max(1);
    let budget = |work: usize| work / SHARE_OF_A_TILE * tiles.len().min(SHARE_OF_A_TILE);

    let mut search = Search::new(&tiles, capacity, most, known);
    // With more colours than slots, the search can only find out which tiles to blame.
    search.work_left = budget(if least > most { WORK_TO_SHRINK } else { WORK_TO_FIT });
    if let Err(nearest) = search.empty_pool() {
        return nearest;
    }

    search.work_left = budget(WORK_TO_SHRINK);
    loop {
        let fitting = search.colors();
        if fitting.len() <= least {
            return fitting;
        }
        search.give_up_a_palette();
        if search.empty_pool().is_err() {
            return fitting;
        }
    }
}

/// Lists the tiles that decide the packing, largest first. A tile whose colours another one has
/// fits wherever that does, and a tile with too many fits nowhere.
fn essential(tiles: &[ColorSet], capacity: usize) -> Vec<ColorSet> {
    let mut seen: HashSet<ColorSet> = HashSet::new();
    let mut by_size: Vec<Vec<ColorSet>> = vec![Vec::new(); capacity + 1];
    for &tile in tiles {
        if tile.len() <= capacity && seen.insert(tile) {
            by_size[tile.len()].push(tile);
        }
    }
    let mut kept: Vec<ColorSet> = Vec::new();
    for tile in by_size.into_iter().rev().flatten() {
        if !tile.is_within_any(&kept[..kept.len().min(MOST_COMPARED)]) {
            kept.push(tile);
        }
    }
    kept
}

#[derive(Default)]
struct Palette {
    /// Indices of tiles.
    tiles: Vec<usize>,
    colors: ColorSet,
}

/// What comes of forcing a tile into a palette.
#[derive(Default)]
struct Ejection {
    palette: usize,
    kept: Vec<usize>,
    pushed_out: Vec<usize>,
    /// The weight of the tiles that are pushed out.
    cost: u64,
}

struct Search<'a> {
    tiles: &'a [ColorSet],
    capacity: usize,
    /// Never empty.
    palettes: Vec<Palette>,
    /// The tiles that have no palette.
    pool: Vec<usize>,
    weights: Vec<u64>,
    work_left: usize,
    rng: Rng,
}

impl<'a> Search<'a> {
    /// Starts with each tile where it adds the fewest colours, or else in a new palette.
    fn new(tiles: &'a [ColorSet], capacity: usize, most: usize, known: &[ColorSet]) -> Self {
        let is_usable = known.len() <= most && known.iter().all(|it| it.len() <= capacity);
        let start = if is_usable && !known.is_empty() { known } else { &[ColorSet::default()] };
        let mut search = Self {
            tiles,
            capacity,
            palettes: start.iter().map(|&colors| Palette { tiles: Vec::new(), colors }).collect(),
            pool: Vec::new(),
            weights: vec![1; tiles.len()],
            work_left: 0,
            rng: Rng::with_seed(1),
        };
        for (tile, &colors) in tiles.iter().enumerate() {
            if search.place_freely(tile) {
                continue;
            }
            if search.palettes.len() < most {
                search.palettes.push(Palette { tiles: vec![tile], colors });
            } else {
                search.pool.push(tile);
            }
        }
        search
    }

    fn colors(&self) -> Vec<ColorSet> {
        self.palettes.iter().map(|palette| palette.colors).collect()
    }

    /// Moves the tiles of the least used palette to the pool, and forgets the weights.
    fn give_up_a_palette(&mut self) {
        let smallest = (0..self.palettes.len()).min_by_key(|&it| self.palettes[it].tiles.len());
        self.pool = self.palettes.swap_remove(smallest.unwrap_or(0)).tiles;
        self.weights.fill(1);
    }

    /// Searches until every tile has a palette. If the work runs out first, it fails with the
    /// palettes that left the fewest tiles in the pool.
    fn empty_pool(&mut self) -> Result<(), Vec<ColorSet>> {
        let mut nearest = (self.pool.len(), self.colors());
        while !self.pool.is_empty() {
            if self.pool.len() < nearest.0 {
                nearest = (self.pool.len(), self.colors());
            }
            if self.work_left == 0 {
                return Err(nearest.1);
            }
            let chosen = self.random_below(self.pool.len());
            let tile = self.pool.swap_remove(chosen);
            if !self.place_freely(tile) {
                self.force(tile);
            }
        }
        Ok(())
    }

    /// Draws from 32 bits, since a `usize` would give other numbers on other systems.
    fn random_below(&mut self, end: usize) -> usize {
        self.rng.u32(..end as u32) as usize
    }

    /// Lists the palettes from a random one on, so that ties are broken differently each time.
    fn in_random_order(&mut self) -> impl Iterator<Item = usize> + use<> {
        let count = self.palettes.len();
        let first = self.random_below(count);
        (first..count).chain(0..first)
    }

    fn spend(&mut self, work: usize) {
        self.work_left = self.work_left.saturating_sub(work);
    }

    /// Puts a tile where it adds the fewest colours. Returns false if no palette has room.
    fn place_freely(&mut self, tile: usize) -> bool {
        self.spend(self.palettes.len());
        let order = self.in_random_order();
        let colors = self.tiles[tile];
        let roomy = order.filter(|&it| (self.palettes[it].colors | colors).len() <= self.capacity);
        let Some(best) = roomy.min_by_key(|&it| (colors - self.palettes[it].colors).len()) else {
            return false;
        };
        self.palettes[best].tiles.push(tile);
        self.palettes[best].colors |= colors;
        true
    }

    /// Puts a tile where it pushes out the least weight.
    fn force(&mut self, tile: usize) {
        self.weights[tile] += 1;
        let mut best = Ejection { cost: u64::MAX, ..Ejection::default() };
        let mut trial = Ejection::default();
        for palette in self.in_random_order() {
            trial.palette = palette;
            self.make_room(self.tiles[tile], &mut trial, best.cost);
            if trial.cost < best.cost {
                mem::swap(&mut best, &mut trial);
            }
        }

        best.kept.push(tile);
        let colors = best.kept.iter().fold(ColorSet::default(), |all, &it| all | self.tiles[it]);
        self.palettes[best.palette] = Palette { tiles: best.kept, colors };
        self.pool.extend(best.pushed_out);
    }

    /// Pushes tiles out of a palette until some `wanted` colours fit, or the cost reaches `bound`.
    fn make_room(&mut self, wanted: ColorSet, ejection: &mut Ejection, bound: u64) {
        ejection.kept.clone_from(&self.palettes[ejection.palette].tiles);
        ejection.pushed_out.clear();
        ejection.cost = 0;
        while ejection.cost < bound {
            let (mut used, mut shared) = (ColorSet::default(), wanted);
            for &tile in &ejection.kept {
                shared |= used & self.tiles[tile];
                used |= self.tiles[tile];
            }
            self.spend(ejection.kept.len() + 1);
            let Some(excess @ 1..) = (used | wanted).len().checked_sub(self.capacity) else {
                return;
            };

            let has_no_sole_user = (used - shared).is_empty();
            let color = match has_no_sole_user {
                true => self.lightest_color(&ejection.kept, used - wanted),
                false => self.color_of_lightest_tile(&ejection.kept, used - shared, excess),
            };
            for tile in ejection.kept.extract_if(.., |tile| self.tiles[*tile].contains(color)) {
                ejection.cost += self.weights[tile];
                ejection.pushed_out.push(tile);
            }
        }
    }

    /// Finds the tile that frees slots at the least weight for each, and returns a colour that only
    /// it has. `sole` are the colours that only one tile has, and at most `excess` slots are wanted.
    fn color_of_lightest_tile(&self, tiles: &[usize], sole: ColorSet, excess: usize) -> u8 {
        // The best so far, as its weight, the slots that it frees and its own colours.
        let mut best: (u64, u64, ColorSet) = (1, 0, sole);
        for &tile in tiles {
            let own = self.tiles[tile] & sole;
            let (weight, freed) = (self.weights[tile], own.len().min(excess) as u64);
            if weight * best.1 < best.0 * freed {
                best = (weight, freed, own);
            }
        }
        best.2.iter().next().unwrap_or(0)
    }

    /// Finds the one of these colours whose tiles weigh least together.
    fn lightest_color(&mut self, tiles: &[usize], colors: ColorSet) -> u8 {
        self.spend(tiles.len() * colors.len() / 4);
        let weight = |&color: &u8| -> u64 {
            let users = tiles.iter().filter(|&&tile| self.tiles[tile].contains(color));
            users.map(|&tile| self.weights[tile]).sum()
        };
        colors.iter().min_by_key(weight).unwrap_or(0)
    }
}
