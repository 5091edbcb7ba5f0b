//! Drives the C3's speaker pin with the LEDC's PWM.

use esp_hal::gpio::{DriveMode, OutputPin};
use esp_hal::ledc::channel::{self, Channel, ChannelHW, ChannelIFace};
use esp_hal::ledc::timer::{self, Timer, TimerIFace};
use esp_hal::ledc::{LSGlobalClkSource, Ledc, LowSpeed};
use esp_hal::peripherals::LEDC;
use esp_hal::time::Rate;
use static_cell::StaticCell;

/// The PWM carrier: far above hearing, and a whole division of the 80 MHz clock into 256 levels.
const PWM_RATE: Rate = Rate::from_hz(156_250);

/// The speaker's pin, driven by eight-bit PWM since the C3 has no DAC.
pub struct SpeakerPin(Channel<'static, LowSpeed>);

// SAFETY: a channel is not `Send` because it refers to the LEDC's registers and to its timer.
// Nothing else keeps a way to reach either, and the chip has one core.
unsafe impl Send for SpeakerPin {}

impl SpeakerPin {
    pub fn new(ledc: LEDC<'static>, pin: impl OutputPin + 'static) -> Self {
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
