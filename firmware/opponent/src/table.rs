//! What earlier visits to a position found.

use chess::Move;

use crate::score::{Score, is_mate};

/// Of 16 bytes each.
const BUCKETS: usize = 1024;

/// How the true score stands to the stored one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy)]
pub(crate) struct Finding {
    pub best: Option<Move>,
    pub score: Score,
    pub bound: Bound,
    /// From 1 to 63.
    pub depth: i32,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// More bits of the key. Two positions can still share them, so `best` may not be legal.
    check: u16,
    score: i16,
    best: Option<Move>,
    /// Four times the depth, plus the bound. An empty entry has 0.
    rank: u8,
}

/// The first entry of a bucket keeps the deepest finding, and the second the latest.
pub(crate) struct Table(heapless::Vec<[Entry; 2], BUCKETS>);

impl Table {
    /// It must be cleared before use.
    pub const fn new() -> Self {
        Self(heapless::Vec::new())
    }

    pub fn clear(&mut self) {
        self.0.clear();
        self.0.extend(core::iter::repeat_n([Entry::default(); 2], BUCKETS));
    }

    pub fn get(&self, key: u64, ply: usize) -> Option<Finding> {
        let bucket = &self.0[key as usize % BUCKETS];
        let entry = bucket.iter().find(|entry| entry.check == check(key) && entry.rank != 0)?;
        Some(Finding {
            best: entry.best,
            score: shifted(entry.score.into(), -(ply as Score)),
            bound: [Bound::Exact, Bound::AtLeast, Bound::AtMost][usize::from(entry.rank % 4)],
            depth: (entry.rank / 4).into(),
        })
    }

    pub fn put(&mut self, key: u64, ply: usize, finding: Finding) {
        let entry = Entry {
            check: check(key),
            score: shifted(finding.score, ply as Score) as i16,
            best: finding.best.or_else(|| self.get(key, ply)?.best),
            rank: finding.depth.min(63) as u8 * 4 + finding.bound as u8,
        };
        let [deepest, latest] = &mut self.0[key as usize % BUCKETS];
        if deepest.check == entry.check {
            *deepest = entry;
        } else if entry.rank / 4 >= deepest.rank / 4 {
            *latest = core::mem::replace(deepest, entry);
        } else {
            *latest = entry;
        }
    }
}

fn check(key: u64) -> u16 {
    (key >> 48) as u16
}

/// A search counts a mate's distance from its root, and the table from the position itself.
fn shifted(score: Score, plies: Score) -> Score {
    if is_mate(score) { score + plies * score.signum() } else { score }
}
