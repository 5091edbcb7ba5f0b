//! Starts the game on an ESP32. Only clocks and pins are set up here; the rest is the crate
//! `device`.

#![no_std]
#![no_main]

#[cfg_attr(feature = "c3", path = "c3.rs")]
#[cfg_attr(not(feature = "c3"), path = "cyd.rs")]
mod board;
#[cfg(feature = "c3")]
mod pwm;
mod setup;
mod sound;

use esp_hal::clock::CpuClock;

#[cfg(not(any(feature = "c3", feature = "cyd")))]
compile_error!("pick a board: build with `cargo xtask firmware`");

esp_bootloader_esp_idf::esp_app_desc!();

#[esp_hal::main]
fn main() -> ! {
    let peripherals = esp_hal::init(esp_hal::Config::default().with_cpu_clock(CpuClock::max()));
    esp_println::println!("gridsprite chess, theme {}", device::THEME.name());
    board::run(peripherals)
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    // With interrupts left on, the speaker would go on playing.
    critical_section::with(|_| {
        esp_println::println!("{info}");
        loop {
            core::hint::spin_loop();
        }
    })
}
