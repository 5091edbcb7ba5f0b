//! Draws a sprite through a row cursor, into strips of ten rows.

#![no_std]
#![no_main]

use drawing_benchmark::{WIDTH, each_cell, measure, picture};
use embedded_graphics::prelude::*;

picture!("sprite.rs");

const ROWS: usize = 10;

#[riscv_rt::entry]
fn main() -> ! {
    measure(|panel| {
        each_cell(|index, at| {
            let mut cursor = image(index).rows();
            for (top, strip) in (0..).step_by(ROWS).zip(panel.pixels.chunks_mut(ROWS * WIDTH)) {
                cursor.draw_into(&mut PixelBuffer::words(strip, WIDTH).at(Point::new(0, top)), at);
            }
        });
    })
}
