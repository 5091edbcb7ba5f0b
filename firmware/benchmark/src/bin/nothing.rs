//! Draws nothing. Its flash and stack use are the baseline for the other programs.

#![no_std]
#![no_main]

#[riscv_rt::entry]
fn main() -> ! {
    drawing_benchmark::measure(|_| {})
}
