//! Sets up the ESP32-2432S028, or "Cheap Yellow Display".

use device::Parts;
use device::panel::{self, Panel};
use embedded_hal_bus::spi::ExclusiveDevice;
use esp_hal::analog::dac::Dac;
use esp_hal::peripherals::Peripherals;
use esp_hal::rng::Rng;
use esp_hal::spi::master::Spi;
use esp_storage::FlashStorage;

use crate::setup::{Clock, button, display_spi, high, this_unit, touch_spi};
use crate::sound;

pub fn run(pins: Peripherals) -> ! {
    let _backlight_on = high(pins.GPIO21);
    let _led_off = [high(pins.GPIO4), high(pins.GPIO16), high(pins.GPIO17)];

    let display = Spi::new(pins.SPI2, display_spi()).expect("the rate is in range");
    let display = display.with_sck(pins.GPIO14).with_mosi(pins.GPIO13).with_miso(pins.GPIO12);
    let Ok(display) = ExclusiveDevice::new_no_delay(display, high(pins.GPIO15));
    #[cfg(not(feature = "cyd-st7789"))]
    let kind = panel::ILI9341;
    #[cfg(feature = "cyd-st7789")]
    let kind = panel::ST7789_CYD;

    let touch = Spi::new(pins.SPI3, touch_spi()).expect("the rate is in range");
    let touch = touch.with_sck(pins.GPIO25).with_mosi(pins.GPIO32).with_miso(pins.GPIO39);
    let Ok(touch) = ExclusiveDevice::new_no_delay(touch, high(pins.GPIO33));

    sound::start(pins.TIMG0, || Dac::new(pins.DAC2, pins.GPIO26));
    device::run(
        Panel::new(this_unit(kind), display, high(pins.GPIO2)),
        Parts {
            touch,
            boot: button(pins.GPIO0),
            flash: FlashStorage::new(pins.FLASH),
            clock: Clock,
            speaker: &sound::SPEAKER,
        },
        Rng::new().random(),
    )
}
