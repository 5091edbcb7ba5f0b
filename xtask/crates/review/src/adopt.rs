//! Turns any palette into a theme that keeps the project's look and passes its contrast rules.
//!
//! 1. `destination` decides where the new palette's file goes, and `held` reads `--set`.
//! 2. `uses` numbers everything that takes a colour, and `constraints` restates the rules in those
//!    numbers. `usage` finds what each is used for, from the `art` and the large `grounds`.
//! 3. `cost_model` scores a `placing`: a new colour for each slot, and a slot for each role. `look`
//!    and `penalties` say how it looks, and `variety` whether it differs from earlier choices.
//! 4. `anneal` searches for the cheapest placing, and `place` makes a palette of it.
//! 5. If no placing passes, or one that fails looks much better, [`crate::autofix`] looks for the
//!    smallest change of colour that passes. That change is made with `--nudge`, and otherwise only
//!    suggested. `failure` words the errors.
//!
//! Nothing is written here. The caller gets the edits, and saves them.

mod anneal;
mod art;
mod choices;
mod color;
mod constraints;
mod cost;
mod cost_model;
mod destination;
mod failure;
mod grounds;
mod heir;
mod held;
mod look;
mod penalties;
mod place;
mod placing;
mod request;
mod sheet;
#[cfg(test)]
mod tests;
mod usage;
mod uses;
mod variety;

pub use self::choices::{Choice, Choices};
pub use self::heir::add_heir;
pub use self::held::HeldRole;
pub use self::request::AdoptRequest;
pub use self::sheet::ChoiceSheet;
