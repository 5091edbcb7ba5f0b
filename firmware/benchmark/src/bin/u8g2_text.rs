//! Draws lines of text in one of u8g2-fonts' own fonts.
#![no_std]
#![no_main]

use core::hint::black_box;

use drawing_benchmark::{measure, picture, write_lines};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use u8g2_fonts::U8g2TextStyle;

picture!("text.rs");
picture!("u8g2.rs");

#[riscv_rt::entry]
fn main() -> ! {
    measure(|panel| {
        let mut style = black_box(U8g2TextStyle::new(FONT, Rgb565::WHITE));
        style.background_color = IS_OVER.then_some(Rgb565::BLACK);
        write_lines(LINES, &style, panel);
    })
}
