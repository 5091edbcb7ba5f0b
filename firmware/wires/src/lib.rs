//! Models a board's chips at the level of their wires, for tests and the emulator.
//!
//! They follow the data sheets and share no code with the drivers that they test.

#![no_std]

mod bus;
mod flash;
mod ili9341;
mod xpt2046;

pub use bus::{Chip, Pin, Wired};
pub use flash::{Flash, FlashBus};
pub use ili9341::{Glass, HEIGHT, Ili9341, WIDTH};
pub use xpt2046::{Noise, Xpt2046};
