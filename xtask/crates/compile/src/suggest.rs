//! Finds the smallest edits that make a failing colour pass its rules without breaking another.
//!
//! One line can reach many themes, through inheritance and through roles. So an edit is judged by
//! every pair, in every theme, that it would change.
//!
//! 1. `edit` describes a place that could be changed, and finds the colours that it reaches.
//! 2. `policy` lists the edits that are allowed, and `rank` says how much of the designer's own
//!    work each one undoes.
//! 3. `other_slot` and `other_color` find a value for an edit, which makes it a `fix`, and `cost`
//!    says which fix disturbs least.
//! 4. `text` spells a fix as changes to TOML, for a hint to quote or for `check --fix` to make.

pub mod cost;
pub mod edit;
pub mod fix;
mod grounds;
pub mod other_color;
pub mod other_slot;
pub mod policy;
pub mod rank;
pub mod search;
pub mod text;
