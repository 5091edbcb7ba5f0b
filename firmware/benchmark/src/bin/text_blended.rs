//! Draws lines of smooth text, blended into the frame buffer.
#![no_std]
#![no_main]

use core::hint::black_box;

use drawing_benchmark::{WIDTH, measure, picture, write_lines};
use embedded_graphics::prelude::*;

picture!("text.rs");
picture!("font/assets.rs");

#[riscv_rt::entry]
fn main() -> ! {
    measure(|panel| {
        let style = black_box(&fonts::BODY).style(Color::WHITE);
        let style = if IS_OVER { style.over(Color::BLACK) } else { style };
        let mut buffer = PixelBuffer::words(&mut panel.pixels, WIDTH);
        write_lines(LINES, style.blended(), &mut buffer.blending());
    })
}
