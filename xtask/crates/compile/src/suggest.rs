//! A colour that fails a rule in, and the smallest edits that mend it and break nothing out.
//!
//! One line can reach many themes, through inheritance and through roles. So an edit is judged by
//! every pair, in every theme, that it would change.

pub mod edit;
pub mod fix;
pub mod other_color;
pub mod other_slot;
pub mod search;
