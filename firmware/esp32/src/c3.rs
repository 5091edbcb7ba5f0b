//! Sets up an ESP32-C3 that is wired to an ILI9341 and XPT2046 module.

use core::cell::RefCell;

use device::Parts;
use device::panel::{self, Panel};
use embedded_hal::spi::{ErrorType, Operation, SpiDevice};
use embedded_hal_bus::spi::RefCellDevice;
use esp_hal::Blocking;
use esp_hal::gpio::{DriveMode, OutputPin};
use esp_hal::ledc::channel::{self, Channel, ChannelHW, ChannelIFace};
use esp_hal::ledc::timer::{self, Timer, TimerIFace};
use esp_hal::ledc::{LSGlobalClkSource, Ledc, LowSpeed};
use esp_hal::peripherals::{LEDC, Peripherals};
use esp_hal::rng::Rng;
use esp_hal::spi::master::{Config, Spi};
use esp_hal::time::Rate;
use esp_storage::FlashStorage;
use static_cell::StaticCell;

use crate::{Clock, button, display_spi, high, sound, this_unit, touch_spi};

/// The PWM carrier: far above hearing, and a whole division of the 80 MHz clock into 256 levels.
const PWM_RATE: Rate = Rate::from_hz(156_250);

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

/// The speaker's pin, driven by eight-bit PWM since the C3 has no DAC.
pub struct SpeakerPin(Channel<'static, LowSpeed>);

// SAFETY: a channel is not `Send` because it refers to the LEDC's registers and to its timer.
// Nothing else keeps a way to reach either, and the chip has one core.
unsafe impl Send for SpeakerPin {}

impl SpeakerPin {
    fn new(ledc: LEDC<'static>, pin: impl OutputPin + 'static) -> Self {
        static TIMER: StaticCell<Timer<'static, LowSpeed>> = StaticCell::new();
        let mut ledc = Ledc::new(ledc);
        ledc.set_global_slow_clock(LSGlobalClkSource::APBClk);
        let timer = TIMER.init(ledc.timer(timer::Number::Timer0));
        let (duty, clock_source) = (timer::config::Duty::Duty8Bit, timer::LSClockSource::APBClk);
        timer
            .configure(timer::config::Config { duty, clock_source, frequency: PWM_RATE })
            .expect("the rate is in range");
        let mut channel = ledc.channel(channel::Number::Channel0, pin);
        let config =
            channel::config::Config { timer, duty_pct: 50, drive_mode: DriveMode::PushPull };
        channel.configure(config).expect("the timer is running");
        Self(channel)
    }

    pub fn write(&mut self, level: u8) {
        self.0.set_duty_hw(level.into());
    }
}
