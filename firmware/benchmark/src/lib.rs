//! What every program of the drawing benchmark shares: the picture, the panel and the counting.
//!
//! `xtask/benches/drawing` writes a picture's files into a folder, and builds with its path
//! in `PICTURE`. A picture is some cells of one size, each drawn once, side by side.

#![no_std]

mod panel;
#[path = "../../emulator/src/stack.rs"]
mod stack;

use core::convert::Infallible;
use core::hint::black_box;

use embedded_graphics::prelude::*;
use embedded_graphics::text::Text;
use embedded_graphics::text::renderer::TextRenderer;

pub use self::panel::{Panel, WIDTH};

/// Includes one of the picture's files.
#[macro_export]
macro_rules! picture {
    ($file:literal) => {
        include!(concat!(env!("PICTURE"), "/", $file));
    };
}

picture!("picture.rs");

/// Calls `draw` with each cell's number and place, which the optimiser cannot foresee.
#[inline(always)]
pub fn each_cell(mut draw: impl FnMut(usize, Point)) {
    let mut at = Point::zero();
    for index in 0..black_box(CELLS) {
        draw(index, at);
        at.x += CELL.width as i32;
        if at.x == black_box(COLUMNS * CELL.width) as i32 {
            at = Point::new(0, at.y + CELL.height as i32);
        }
    }
}

/// Draws each line with its baseline in the given row.
#[inline(always)]
pub fn write_lines<S: TextRenderer + Copy>(
    lines: &[(&str, i32)],
    style: S,
    target: &mut impl DrawTarget<Color = S::Color, Error = Infallible>,
) {
    for &(line, row) in black_box(lines) {
        let Ok(_) = Text::new(line, Point::new(0, row), style).draw(target);
    }
}

/// Runs `work`, prints what it cost and a checksum of what it drew, and stops the machine.
pub fn measure(mut work: impl FnMut(&mut Panel)) -> ! {
    report(&mut work)
}

fn report(work: &mut dyn FnMut(&mut Panel)) -> ! {
    let mut panel = Panel::BLANK;
    let instructions = || riscv::register::minstret::read() as u32;
    let (spent, stack) = stack::measure(&mut || {
        let start = instructions();
        black_box(&mut *work)(black_box(&mut panel));
        instructions().wrapping_sub(start)
    });
    let sum = panel
        .pixels
        .iter()
        .fold(0_u32, |sum, &pixel| sum.wrapping_mul(31).wrapping_add(pixel.into()));
    semihosting::println!("{spent} {} {stack} {sum}", panel.calls);
    semihosting::process::exit(0)
}
