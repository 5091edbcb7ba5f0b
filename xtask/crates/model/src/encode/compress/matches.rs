//! Units and a range of distances in, and the longest copy that can start at each unit out.

use std::ops::RangeInclusive;

/// Looking at more earlier places than this finds next to nothing more.
const MOST_CANDIDATES: usize = 256;
const NO_PLACE: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
pub(super) struct Match {
    pub distance: usize,
    /// 0 if there is none.
    pub length: usize,
}

/// Finds matches from the last unit backward. The best match at one unit is nearly always the
/// best at the next, one longer, so it searches only where that one breaks off.
pub(super) struct Finder<'a> {
    units: &'a [u16],
    /// For each unit, the nearest earlier place whose first units hash alike.
    previous: Vec<u32>,
}

impl<'a> Finder<'a> {
    /// A search finds only matches of `hashed` units or more.
    pub fn new(units: &'a [u16], hashed: usize) -> Self {
        let bits = (units.len().max(1).ilog2() + 2).min(16);
        let mut latest: Vec<u32> = vec![NO_PLACE; 1 << bits];
        let mut previous: Vec<u32> = vec![NO_PLACE; units.len()];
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

    /// The longest match at `at`, given the one at the unit after it.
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
        let mut place = self.previous[at];
        for _ in 0..MOST_CANDIDATES {
            let from = place as usize;
            if place == NO_PLACE || at - from > farthest || best.length == ahead.len() {
                break;
            }
            // Only a candidate that agrees just past the best match can beat it.
            if at - from >= nearest && self.units[from + best.length] == ahead[best.length] {
                let length = common_length(ahead, &self.units[from..]);
                if length > best.length {
                    best = Match { distance: at - from, length };
                }
            }
            place = self.previous[from];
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
