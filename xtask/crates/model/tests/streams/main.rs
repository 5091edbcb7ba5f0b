//! Holds the encoders, and the decoders in Rust and in C, to `docs/reference/streams.md`.

mod art;
#[cfg(unix)]
mod c;
mod frames;
mod movies;
mod reference;
