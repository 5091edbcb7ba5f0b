//! Parses the limits of a `go` command, and budgets the time for a move.

use std::time::Duration;

use chess::Side;
use opponent::SearchOptions;

/// The time that is reserved for the move to reach the GUI.
const LATENCY_MS: u64 = 20;
/// How many more moves a clock must last for, unless the GUI says.
const MOVES_LEFT: u64 = 30;

pub struct Limits {
    nodes: Option<u64>,
    depth: Option<u64>,
    pub time: Option<Duration>,
    /// Whether only `stop` ends the search.
    pub is_infinite: bool,
}

impl Limits {
    /// Parses the words after `go`. Unknown words are ignored, as the protocol asks.
    pub fn parse(words: &[&str], side: Side) -> Self {
        // A GUI sends a negative time once a flag has fallen.
        let number = |key: &str| {
            let value = words.windows(2).find(|pair| pair[0] == key)?[1];
            value.parse::<i64>().ok().map(|number| number.max(0).unsigned_abs())
        };
        let [time, increment] = [["wtime", "winc"], ["btime", "binc"]][side.index()].map(number);
        let share = time.map(|left| {
            let share = left / number("movestogo").unwrap_or(MOVES_LEFT).max(2)
                + increment.unwrap_or(0) / 4 * 3;
            share.min(left.saturating_sub(LATENCY_MS) / 2)
        });
        Self {
            nodes: number("nodes"),
            depth: number("depth").or(number("mate").map(|moves| moves.saturating_mul(4))),
            time: number("movetime").into_iter().chain(share).min().map(Duration::from_millis),
            is_infinite: words.contains(&"infinite"),
        }
    }

    /// Applies these limits to a level's options. If `go` set no limit, the level's node budget
    /// stands.
    pub fn search_options(&self, level: SearchOptions) -> SearchOptions {
        let is_limited = self.is_infinite || self.time.is_some() || self.depth.is_some();
        SearchOptions {
            nodes: self.nodes.unwrap_or(if is_limited { u64::MAX } else { level.nodes }),
            depth: self.depth.map_or(u8::MAX, |depth| depth.clamp(1, u8::MAX.into()) as u8),
            ..level
        }
    }
}
