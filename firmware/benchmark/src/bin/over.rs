//! Draws a sprite with soft alpha, blended onto one colour.

#![no_std]
#![no_main]

use drawing_benchmark::{each_cell, measure, picture};
use embedded_graphics::image::Image;
use embedded_graphics::prelude::*;

picture!("sprite.rs");

#[riscv_rt::entry]
fn main() -> ! {
    measure(|panel| {
        each_cell(|index, at| {
            let Ok(()) = Image::new(&image(index).over(Color::BLACK), at).draw(panel);
        });
    })
}
