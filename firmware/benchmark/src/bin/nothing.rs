//! Draws nothing. Each other program's flash and stack are counted from this one's.

#![no_std]
#![no_main]

#[riscv_rt::entry]
fn main() -> ! {
    drawing_benchmark::measure(|_| {})
}
