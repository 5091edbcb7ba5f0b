//! Tests every output format but Rust, each with a reader that knows only its documented layout.
//!
//! The C tests use `cc`, which Rust links with. Those that need C++ or sanitizers are ignored,
//! since Rust brings neither; `.ci/run` runs them.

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
mod c_runtime;
mod circuitpython;
#[cfg(unix)]
pub mod compiler;
pub mod features;
#[cfg(unix)]
mod lvgl;
pub mod micropython;
#[cfg(unix)]
mod one_bit;
mod pixelroot32;
#[cfg(unix)]
pub mod real_lvgl;
pub mod specimens;
pub mod u8g2;
