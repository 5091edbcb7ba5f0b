//! Reads and writes positions in Forsyth–Edwards Notation (FEN).

mod error;
mod read;
pub(crate) mod validate;
mod write;

pub use error::FenError;
