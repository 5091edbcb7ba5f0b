//! Sets up an ESP32-C3 that is wired to an ILI9341 and XPT2046 module.

use core::cell::RefCell;

use device::Parts;
use device::panel::{self, Panel};
use embedded_hal::spi::{ErrorType, Operation, SpiDevice};
use embedded_hal_bus::spi::RefCellDevice;
use esp_hal::Blocking;
use esp_hal::peripherals::Peripherals;
use esp_hal::rng::Rng;
use esp_hal::spi::master::{Config, Spi};
use esp_storage::FlashStorage;

use crate::pwm::SpeakerPin;
use crate::setup::{Clock, button, display_spi, high, this_unit, touch_spi};
use crate::sound;

pub fn run(pins: Peripherals) -> ! {
    let (fast, slow) = (display_spi(), touch_spi());
    let bus = Spi::new(pins.SPI2, fast).expect("the rate is in range");
    let bus = RefCell::new(bus.with_sck(pins.GPIO6).with_mosi(pins.GPIO7).with_miso(pins.GPIO5));
    let Ok(display) = RefCellDevice::new_no_delay(&bus, high(pins.GPIO10));
    let Ok(touch) = RefCellDevice::new_no_delay(&bus, high(pins.GPIO3));

    sound::start(pins.TIMG0, || SpeakerPin::new(pins.LEDC, pins.GPIO1));
    device::run(
        Panel::new(this_unit(panel::ILI9341), display, high(pins.GPIO4))
            .with_reset(high(pins.GPIO0)),
        Parts {
            touch: Slowed { device: touch, bus: &bus, slow, fast },
            boot: button(pins.GPIO9),
            flash: FlashStorage::new(pins.FLASH),
            clock: Clock,
            speaker: &sound::SPEAKER,
        },
        Rng::new().random(),
    )
}

/// An SPI device that lowers the bus's rate for each transaction. The C3 has one free SPI bus, and
/// the touch controller cannot take the display's rate.
struct Slowed<'a, D> {
    device: D,
    bus: &'a RefCell<Spi<'static, Blocking>>,
    slow: Config,
    fast: Config,
}

impl<D: ErrorType> ErrorType for Slowed<'_, D> {
    type Error = D::Error;
}

impl<D: SpiDevice> SpiDevice for Slowed<'_, D> {
    fn transaction(&mut self, operations: &mut [Operation<'_, u8>]) -> Result<(), D::Error> {
        let set = |config: &Config| {
            self.bus.borrow_mut().apply_config(config).expect("the rate is in range")
        };
        set(&self.slow);
        let result = self.device.transaction(operations);
        set(&self.fast);
        result
    }
}
