//! Runs the game on real hardware, through embedded-hal. A board's crate only sets up its clocks
//! and pins, and calls [`run`].

#![no_std]

mod calibration;
mod checksum;
mod main_loop;
pub mod panel;
mod saved_game;
mod settings;
mod speaker;
mod touch;

pub use main_loop::{Clock, Device, Parts, THEME, run};
pub use speaker::{SAMPLE_PERIOD_US, Speaker};
