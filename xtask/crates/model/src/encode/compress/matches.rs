//! Finds the longest LZ match at each position, with hash chains.
//!
//! Each position links to the nearest earlier one that starts with the same hash, and a search
//! follows those links. Positions are visited from last to first. A match usually extends backward
//! by one unit, so a search is needed only where it stops doing so.

use std::ops::RangeInclusive;

/// The most links that one search follows. Following more finds almost nothing more.
const MOST_CANDIDATES: usize = 256;
const END_OF_CHAIN: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
pub(super) struct Match {
    pub distance: usize,
    /// The length in units, or 0 if there is no match.
    pub length: usize,
}

pub(super) struct MatchFinder<'a> {
    units: &'a [u16],
    /// The hash chains: for each position, the nearest earlier one with the same hash.
    previous: Vec<u32>,
}

impl<'a> MatchFinder<'a> {
    /// Builds the chains by hashing `hashed` units at each position. A search misses shorter
    /// matches.
    pub fn new(units: &'a [u16], hashed: usize) -> Self {
        let bits = (units.len().max(1).ilog2() + 2).min(16);
        let mut latest: Vec<u32> = vec![END_OF_CHAIN; 1 << bits];
        let mut previous: Vec<u32> = vec![END_OF_CHAIN; units.len()];
        for (at, start) in units.windows(hashed).enumerate() {
            let mut hash: u32 = 0;
            for &unit in start {
                hash = (hash ^ u32::from(unit)).wrapping_mul(0x9E37_79B1).rotate_left(16);
            }
            let slot = (hash.wrapping_mul(0x9E37_79B1) >> (32 - bits)) as usize;
            previous[at] = latest[slot];
            latest[slot] = at as u32;
        }
        Self { units, previous }
    }

    /// Returns the longest match at `at` within `distances`. `next` is the result for `at + 1`.
    pub fn longest(&self, at: usize, distances: &RangeInclusive<usize>, next: Match) -> Match {
        let nearest = *distances.start();
        let farthest = *distances.end();
        let distance = if next.length > 0 { next.distance } else { nearest };
        let extends = distance <= at && self.units[at] == self.units[at - distance];
        let carried = Match { distance, length: if extends { next.length + 1 } else { 0 } };
        if nearest == farthest || carried.length > 1 {
            return carried;
        }
        self.search(at, nearest, farthest, carried)
    }

    fn search(&self, at: usize, nearest: usize, farthest: usize, mut best: Match) -> Match {
        let ahead = &self.units[at..];
        let mut candidate = self.previous[at];
        for _ in 0..MOST_CANDIDATES {
            let from = candidate as usize;
            if candidate == END_OF_CHAIN || at - from > farthest || best.length == ahead.len() {
                break;
            }
            // Only a candidate that agrees just past the best match can beat it.
            if at - from >= nearest && self.units[from + best.length] == ahead[best.length] {
                let length = common_length(ahead, &self.units[from..]);
                if length > best.length {
                    best = Match { distance: at - from, length };
                }
            }
            candidate = self.previous[from];
        }
        best
    }
}

fn common_length(a: &[u16], b: &[u16]) -> usize {
    let mut length = 0;
    while length < a.len() && a[length] == b[length] {
        length += 1;
    }
    length
}
