//! The device layer, with models of the panel, the touch controller and flash on its wires.

mod board;
mod calibration;
mod display;
mod release;
mod saved_game;
mod settings;
mod touch;
