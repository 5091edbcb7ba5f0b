//! Numbers tiles in the order in which they come, and gives equal ones the same number.

use std::collections::HashMap;
use std::hash::Hash;

use super::steps::Steps;
use crate::map::{Flips, PlacedTile};
use crate::transform::geometry::{mirrored, ways_to_show};

pub struct TileSet<P> {
    pub all: Vec<Steps<P>>,
    numbers: HashMap<Steps<P>, u32>,
    merges_mirrors: bool,
}

impl<P: Copy + Eq + Hash> TileSet<P> {
    pub fn new(merges_mirrors: bool) -> Self {
        Self { all: Vec::new(), numbers: HashMap::new(), merges_mirrors }
    }

    /// Returns an equal tile, or one that can be flipped to be equal. With neither, adds this one.
    pub fn add(&mut self, steps: Steps<P>) -> PlacedTile {
        for &flips in ways_to_show(self.merges_mirrors) {
            let flipped: Steps<P> =
                steps.iter().map(|(it, ms)| (mirrored(it, flips), *ms)).collect();
            if let Some(&tile) = self.numbers.get(&flipped) {
                return PlacedTile { tile, flips };
            }
        }
        self.push(steps)
    }

    /// Adds a tile, even if an earlier one is equal.
    pub fn push(&mut self, steps: Steps<P>) -> PlacedTile {
        let tile = self.all.len() as u32;
        self.numbers.entry(steps.clone()).or_insert(tile);
        self.all.push(steps);
        PlacedTile { tile, flips: Flips::default() }
    }
}
