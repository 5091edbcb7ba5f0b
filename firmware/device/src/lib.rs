//! Runs the game on real hardware, through embedded-hal. A board's crate only sets up its clocks
//! and pins, and calls [`run`].

#![no_std]

mod calibration;
mod main_loop;
pub mod panel;
mod saved_game;
mod settings;
mod speaker;
mod touch;

use assets::Theme;
use crc::{CRC_32_ISO_HDLC, Crc, NoTable};
pub use main_loop::{Clock, Device, Parts, run};
pub use speaker::{SAMPLE_PERIOD_US, Speaker};

/// The checksum of every record in flash.
const CHECKSUM: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

/// The theme that `CHESS_THEME` named when this crate was built, or the default one.
pub const THEME: Theme = match option_env!("CHESS_THEME") {
    Some(name) => Theme::from_name(name).expect("CHESS_THEME is not a generated theme"),
    None => Theme::DEFAULT,
};
