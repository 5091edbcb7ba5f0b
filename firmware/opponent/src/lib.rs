//! A chess search with no heap, which can be run a few nodes at a time.
//!
//! It counts nodes and never time, and does only integer arithmetic. So a seed gives the same move
//! on every machine, however the work is sliced.
//!
//! ```
//! use opponent::{Level, Search};
//!
//! let position = "6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?;
//! let mut search = Search::new();
//! search.start(&position, &[], Level::Medium.search_options(&position, 7));
//! while !search.advance(256) {
//!     // Read the touch screen, and draw.
//! }
//! assert_eq!(search.best().ok_or("no move")?.mv.to_string(), "a1a8");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]

mod checks;
mod evaluate;
mod exchange;
mod level;
mod ordering;
mod score;
mod search;
mod table;

pub use level::{Level, SearchOptions};
pub use score::mate_in;
pub use search::{BestMove, Search};

/// The parts of the evaluation that the example `fit` needs.
#[doc(hidden)]
pub mod fitting {
    pub use crate::evaluate::terms::{ROWS, Tally, Term};
    pub use crate::evaluate::{FULL_PHASE, count, phase};
}
