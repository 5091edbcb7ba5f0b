//! Draws a sprite straight into the frame buffer.

#![no_std]
#![no_main]

use drawing_benchmark::{IS_SWAPPED, WIDTH, each_cell, measure, picture};

picture!("sprite.rs");

#[riscv_rt::entry]
fn main() -> ! {
    measure(|panel| {
        if IS_SWAPPED {
            let mut buffer = PixelBuffer::swapped_words(&mut panel.pixels, WIDTH);
            each_cell(|index, at| image(index).draw_into(&mut buffer, at));
        } else {
            let mut buffer = PixelBuffer::words(&mut panel.pixels, WIDTH);
            each_cell(|index, at| image(index).draw_into(&mut buffer, at));
        }
    })
}
