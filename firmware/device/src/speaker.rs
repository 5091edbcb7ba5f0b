//! Shares the synthesiser between the main loop and a timer's interrupt.

use core::cell::RefCell;

use critical_section::Mutex;
use game::{Event, SAMPLE_RATE, Synth};

/// How often the timer should ask for a [`Speaker::level`]. Timers take whole microseconds,
/// which makes the sound 0.8% sharp: a seventh of a semitone.
pub const SAMPLE_PERIOD_US: u32 = 1_000_000 / SAMPLE_RATE;

/// A synthesiser that an interrupt can read. The interrupt makes each sample itself, so there is no
/// buffer for a long frame to starve.
pub struct Speaker(Mutex<RefCell<Synth>>);

impl Speaker {
    /// Creates a silent speaker, which can be a `static`.
    pub const fn new() -> Self {
        Self(Mutex::new(RefCell::new(Synth::new())))
    }

    /// The next sample, for an 8-bit DAC or PWM. Silence is 128.
    pub fn level(&self) -> u8 {
        let sample = critical_section::with(|section| self.0.borrow_ref_mut(section).sample());
        ((sample >> 8) + 128) as u8
    }

    pub(crate) fn react(&self, event: &Event) {
        critical_section::with(|section| self.0.borrow_ref_mut(section).react(event));
    }
}

impl Default for Speaker {
    fn default() -> Self {
        Self::new()
    }
}
