//! Sets up what both boards have alike: the clock, the SPI rates, plain pins and the panel's flags.

use device::panel::PanelKind;
use embedded_hal::delay::DelayNs;
use esp_hal::delay::Delay;
use esp_hal::gpio::{Input, InputConfig, InputPin, Level, Output, OutputConfig, OutputPin, Pull};
use esp_hal::spi::master::Config as SpiConfig;
use esp_hal::time::{Instant, Rate};

pub struct Clock;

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
pub fn this_unit<M>(mut kind: PanelKind<M>) -> PanelKind<M> {
    kind.bgr ^= cfg!(feature = "swap-red-blue");
    kind.inverted ^= cfg!(feature = "invert");
    kind.mirrored ^= cfg!(feature = "mirror");
    kind
}

pub fn display_spi() -> SpiConfig {
    SpiConfig::default().with_frequency(Rate::from_mhz(40))
}

pub fn touch_spi() -> SpiConfig {
    SpiConfig::default().with_frequency(Rate::from_mhz(2))
}

pub fn high(pin: impl OutputPin + 'static) -> Output<'static> {
    Output::new(pin, Level::High, OutputConfig::default())
}

pub fn button(pin: impl InputPin + 'static) -> Input<'static> {
    Input::new(pin, InputConfig::default().with_pull(Pull::Up))
}
