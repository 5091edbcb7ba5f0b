//! Starts the game on an ESP32. Only clocks and pins are set up here; the rest is the crate
//! `device`.

#![no_std]
#![no_main]

#[cfg_attr(feature = "c3", path = "c3.rs")]
#[cfg_attr(not(feature = "c3"), path = "cyd.rs")]
mod board;
mod sound;

use device::panel::Kind;
use embedded_hal::delay::DelayNs;
use esp_hal::clock::CpuClock;
use esp_hal::delay::Delay;
use esp_hal::gpio::{Input, InputConfig, InputPin, Level, Output, OutputConfig, OutputPin, Pull};
use esp_hal::spi::master::Config as SpiConfig;
use esp_hal::time::{Instant, Rate};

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

struct Clock;

impl DelayNs for Clock {
    fn delay_ns(&mut self, ns: u32) {
        Delay::new().delay_ns(ns);
    }
}

impl device::Clock for Clock {
    fn now_ms(&self) -> u32 {
        Instant::now().duration_since_epoch().as_millis() as u32
    }
}

/// Adjusts a board's usual panel by this build's features.
fn this_unit<M>(mut kind: Kind<M>) -> Kind<M> {
    kind.bgr ^= cfg!(feature = "swap-red-blue");
    kind.inverted ^= cfg!(feature = "invert");
    kind.mirrored ^= cfg!(feature = "mirror");
    kind
}

fn display_spi() -> SpiConfig {
    SpiConfig::default().with_frequency(Rate::from_mhz(40))
}

fn touch_spi() -> SpiConfig {
    SpiConfig::default().with_frequency(Rate::from_mhz(2))
}

fn high(pin: impl OutputPin + 'static) -> Output<'static> {
    Output::new(pin, Level::High, OutputConfig::default())
}

fn button(pin: impl InputPin + 'static) -> Input<'static> {
    Input::new(pin, InputConfig::default().with_pull(Pull::Up))
}
