//! Holds the playground's engine, and the format in which a browser downloads it.

#[cfg(feature = "engine")]
pub mod engine;
pub mod streams;
