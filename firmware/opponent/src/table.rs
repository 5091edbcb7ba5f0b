//! The transposition table, which remembers what the search found out about each position.

use chess::Move;

use crate::score::{Score, is_mate};

/// The number of buckets. Each takes 16 bytes.
const BUCKETS: usize = 1024;

/// How the true score relates to the stored one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy)]
pub(crate) struct SearchResult {
    pub best: Option<Move>,
    pub score: Score,
    pub bound: Bound,
    /// The depth searched, from 1 to 63.
    pub depth: i32,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// The top bits of the key. Two positions can still share them, so `best` may not be legal.
    check: u16,
    score: i16,
    best: Option<Move>,
    /// Four times the depth, plus the bound. An empty entry has 0.
    depth_and_bound: u8,
}

/// Buckets of two entries. The first keeps the deepest result, and the second the latest.
pub(crate) struct TranspositionTable(heapless::Vec<[Entry; 2], BUCKETS>);

impl TranspositionTable {
    /// Creates a table with no buckets. Call `clear` before use.
    pub const fn new() -> Self {
        Self(heapless::Vec::new())
    }

    pub fn clear(&mut self) {
        self.0.clear();
        self.0.extend(core::iter::repeat_n([Entry::default(); 2], BUCKETS));
    }

    pub fn get(&self, key: u64, ply: usize) -> Option<SearchResult> {
        let bucket = &self.0[key as usize % BUCKETS];
        let entry =
            bucket.iter().find(|entry| entry.check == check(key) && entry.depth_and_bound != 0)?;
        Some(SearchResult {
            best: entry.best,
            score: shift_mate_score(entry.score.into(), -(ply as Score)),
            bound: [Bound::Exact, Bound::AtLeast, Bound::AtMost]
                [usize::from(entry.depth_and_bound % 4)],
            depth: (entry.depth_and_bound / 4).into(),
        })
    }

    pub fn put(&mut self, key: u64, ply: usize, result: SearchResult) {
        let entry = Entry {
            check: check(key),
            score: shift_mate_score(result.score, ply as Score) as i16,
            best: result.best.or_else(|| self.get(key, ply)?.best),
            depth_and_bound: result.depth.min(63) as u8 * 4 + result.bound as u8,
        };
        let [deepest, latest] = &mut self.0[key as usize % BUCKETS];
        if deepest.check == entry.check {
            *deepest = entry;
        } else if entry.depth_and_bound / 4 >= deepest.depth_and_bound / 4 {
            *latest = *deepest;
            *deepest = entry;
        } else {
            *latest = entry;
        }
    }
}

fn check(key: u64) -> u16 {
    (key >> 48) as u16
}

/// Moves a mate score by `plies`. The search counts a mate's distance from the root, but the table
/// counts it from the stored position.
fn shift_mate_score(score: Score, plies: Score) -> Score {
    if is_mate(score) { score + plies * score.signum() } else { score }
}
