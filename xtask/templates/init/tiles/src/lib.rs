//! A small side-scroller, for any display that embedded-graphics can draw on.

#![no_std]

pub mod assets;
mod body;
mod draw;
mod game;

pub use game::{Buttons, Game};

/// Of the screen, in pixels.
pub const WIDTH: usize = 160;
/// The same.
pub const HEIGHT: usize = 96;
/// How often to call [`Game::step`].
pub const STEPS_PER_SECOND: u32 = 60;
