//! Feeds the board's speaker from the synthesiser, in a timer's interrupt.

use core::cell::RefCell;

use critical_section::Mutex;
use device::{SAMPLE_PERIOD_US, Speaker};
use esp_hal::Blocking;
use esp_hal::peripherals::TIMG0;
use esp_hal::time::Duration;
use esp_hal::timer::PeriodicTimer;
use esp_hal::timer::timg::TimerGroup;

#[cfg(feature = "c3")]
use crate::pwm::SpeakerPin;

/// The CYD's speaker uses DAC2 alone. DAC1's pin is the touch clock, so driving both would break
/// touch.
#[cfg(not(feature = "c3"))]
type SpeakerPin = esp_hal::analog::dac::Dac<'static, esp_hal::peripherals::DAC2<'static>>;

type Timer = PeriodicTimer<'static, Blocking>;

pub static SPEAKER: Speaker = Speaker::new();
static OUTPUT: Mutex<RefCell<Option<(Timer, SpeakerPin)>>> = Mutex::new(RefCell::new(None));

/// Starts the timer. Without the `sound` feature, the pin is never even set up.
pub fn start(timers: TIMG0<'static>, pin: impl FnOnce() -> SpeakerPin) {
    if !cfg!(feature = "sound") {
        return;
    }
    let (mut timer, pin) = (PeriodicTimer::new(TimerGroup::new(timers).timer0), pin());
    timer.set_interrupt_handler(next_sample);
    critical_section::with(|section| {
        timer.listen();
        timer
            .start(Duration::from_micros(SAMPLE_PERIOD_US.into()))
            .expect("the period is in range");
        OUTPUT.replace(section, Some((timer, pin)));
    });
}

#[esp_hal::handler]
fn next_sample() {
    critical_section::with(|section| {
        if let Some((timer, pin)) = &mut *OUTPUT.borrow_ref_mut(section) {
            timer.clear_interrupt();
            pin.write(SPEAKER.level());
        }
    });
}
