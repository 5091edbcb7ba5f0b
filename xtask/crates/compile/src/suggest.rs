//! Finds the smallest edits that make a failing colour pass its rules without breaking another.
//!
//! One line can reach many themes, through inheritance and through roles. So an edit is judged by
//! every pair, in every theme, that it would change.

pub mod edit;
pub mod fix;
pub mod other_color;
pub mod other_slot;
pub mod search;
