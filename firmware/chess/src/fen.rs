//! Forsyth–Edwards Notation, in and out.

mod error;
mod read;
mod validate;
mod write;

pub use error::FenError;
