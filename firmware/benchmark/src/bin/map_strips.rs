//! Draws a scrolling map into strips of twenty rows.

#![no_std]
#![no_main]

use drawing_benchmark::{WIDTH, measure, picture};
use embedded_graphics::prelude::*;

picture!("map.rs");

const ROWS: usize = 20;

#[riscv_rt::entry]
fn main() -> ! {
    measure(|panel| {
        for view in views() {
            for (top, strip) in (0..).step_by(ROWS).zip(panel.pixels.chunks_mut(ROWS * WIDTH)) {
                view.draw_into(&mut PixelBuffer::words(strip, WIDTH).at(Point::new(0, top)));
            }
        }
    })
}
