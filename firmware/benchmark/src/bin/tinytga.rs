//! Draws with tinytga, from a file for each cell. The files are parsed before the count starts.

#![no_std]
#![no_main]

use core::hint::black_box;

use drawing_benchmark::{each_cell, measure, picture};
use embedded_graphics::image::Image;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;

picture!("files.rs");

#[riscv_rt::entry]
fn main() -> ! {
    let images = black_box(&FILES).map(|file| {
        tinytga::Tga::<Rgb565>::from_slice(file).unwrap_or_else(|_| semihosting::process::abort())
    });
    measure(|panel| {
        each_cell(|index, at| {
            let Ok(()) = Image::new(&images[index], at).draw(panel);
        });
    })
}
