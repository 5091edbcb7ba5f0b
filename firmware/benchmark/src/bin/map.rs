//! Draws a scrolling map through embedded-graphics' `Drawable`.

#![no_std]
#![no_main]

use drawing_benchmark::{measure, picture};
use embedded_graphics::prelude::*;

picture!("map.rs");

#[riscv_rt::entry]
fn main() -> ! {
    measure(|panel| {
        for view in views() {
            let Ok(()) = view.draw(panel);
        }
    })
}
