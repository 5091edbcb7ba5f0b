//! Forsyth–Edwards Notation, in and out.

mod error;
mod read;
pub(crate) mod validate;
mod write;

pub use error::FenError;
