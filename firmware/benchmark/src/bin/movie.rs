//! Plays a movie once through, straight to the panel.

#![no_std]
#![no_main]

use drawing_benchmark::{measure, picture};
use embedded_graphics::prelude::*;

picture!("movie.rs");

#[riscv_rt::entry]
fn main() -> ! {
    measure(|panel| {
        let (movie, theme) = core::hint::black_box((&MOVIE, Theme::DEFAULT));
        let mut player = movie.player(sprites::Skin::Default, theme);
        for _ in 0..movie.frame_count() {
            let Ok(_) = player.draw_next(panel, Point::zero(), Color::BLACK);
        }
    })
}
