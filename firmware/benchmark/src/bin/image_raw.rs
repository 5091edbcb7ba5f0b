//! Draws with embedded-graphics' `ImageRaw`, at 16 bits a pixel.

#![no_std]
#![no_main]

use core::hint::black_box;

use drawing_benchmark::{CELL, each_cell, measure, picture};
use embedded_graphics::image::{Image, ImageRawBE};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;

picture!("raw.rs");

#[riscv_rt::entry]
fn main() -> ! {
    measure(|panel| {
        // The size is hidden from the optimiser, since a sprite's is data too.
        let size = black_box(CELL);
        let length = 2 * (size.width * size.height) as usize;
        each_cell(|index, at| {
            let image = ImageRawBE::<Rgb565>::new(&PIXELS[index * length..][..length], size.width);
            let Ok(()) = Image::new(&image, at).draw(panel);
        });
    })
}
