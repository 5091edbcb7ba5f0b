//! Tests the drivers and the main loop against models of the panel, the touch controller and flash.

mod board;
mod calibration;
mod display;
mod release;
mod saved_game;
mod settings;
mod touch;
