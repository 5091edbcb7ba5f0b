//! Draws lines of text in a generated font, through embedded-graphics' `Text`.
#![no_std]
#![no_main]

use core::hint::black_box;

use drawing_benchmark::{measure, picture, write_lines};
use embedded_graphics::prelude::*;

picture!("text.rs");
picture!("font/assets.rs");

#[riscv_rt::entry]
fn main() -> ! {
    measure(|panel| {
        // The optimiser cannot see which font it is, as in a program that has several.
        let style = black_box(&fonts::BODY).style(Color::WHITE);
        write_lines(LINES, if IS_OVER { style.over(Color::BLACK) } else { style }, panel);
    })
}
