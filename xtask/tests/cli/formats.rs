//! The output formats but Rust, each read back by a reader that knows only its documented layout.
//!
//! The C tests use `cc`, which Rust links with. The C++ tests are ignored, since Rust does not bring
//! a C++ compiler; `.ci/run cpp` runs them.

#[cfg(unix)]
mod arduboy_text;
#[cfg(unix)]
pub mod avr;
mod bin;
#[cfg(unix)]
mod c;
#[cfg(unix)]
mod c_drawing;
#[cfg(unix)]
pub mod compiler;
#[cfg(unix)]
mod lvgl;
pub mod micropython;
#[cfg(unix)]
mod one_bit;
mod pixelroot32;
#[cfg(unix)]
pub mod real_lvgl;
pub mod specimens;
