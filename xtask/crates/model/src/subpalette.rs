//! Shares a few small palettes among many tiles, so that a pixel needs only a few bits.
//!
//! Each tile takes one *sub-palette*, which must have all its colours. A colour here is a pixel
//! value of the tile's group, and its place in a sub-palette is a *slot*. [`fit()`] takes two steps:
//!
//! 1. [`pack()`] decides which colours go together, in as few sub-palettes as it can find.
//! 2. `arrange` gives each colour its slot, so that tiles which differ only in their colours get
//!    the same slots, and can be stored once.
//!
//! If the tiles do not fit, [`misfit`] says what to repaint, and [`reduce`] can repaint it.
//!
//! Every search is seeded and counts its steps, so the result is the same on every system.

mod arrange;
mod color_set;
mod fit;
mod lloyd;
pub mod looks;
pub mod misfit;
mod pack;
pub mod packed;
mod problem;
pub mod reduce;
#[cfg(test)]
mod tests;

pub use self::color_set::ColorSet;
pub use self::fit::fit;
pub use self::pack::pack;
pub use self::problem::{Fitted, MOST, Room, Savings, Tenant, TilePixels};
