//! Synthesises the game's sounds with integer arithmetic, and picks the cue for each event.

mod cues;
mod voice;

use chess::Outcome;

pub use self::voice::SAMPLE_RATE;
use self::voice::{Part, Voice};
use crate::event::Event;

/// The number of voices. It is 0 without the feature, which leaves the synthesiser empty and
/// silent.
const VOICES: usize = if cfg!(feature = "sound") { 4 } else { 0 };

/// Produces mono sound, a sample at a time. It is separate from the rest of the game so that a
/// timer or an audio thread can own it.
pub struct Synth {
    voices: [Voice; VOICES],
}

impl Synth {
    /// Creates a silent synthesiser.
    pub const fn new() -> Self {
        Self { voices: [Voice::SILENT; VOICES] }
    }

    /// Starts the cue for an event, if it has one.
    pub fn react(&mut self, event: &Event) {
        match event {
            Event::Moved { outcome: Some(Outcome::Checkmate { .. }), .. } => {
                self.interrupt_with(cues::CHECKMATE);
            }
            Event::Moved { played, .. } => {
                self.start(if played.victim.is_some() { cues::CAPTURE } else { cues::MOVE });
                if played.check {
                    self.start(cues::CHECK);
                }
            }
            Event::LowTime => self.start(cues::LOW_TIME),
            Event::TimedOut => self.interrupt_with(cues::FLAG_FELL),
            Event::Resigned => self.interrupt_with(cues::RESIGNATION),
            Event::Lifted | Event::Ended | Event::TookBack(_) | Event::NewGame | Event::Changed => {
            }
        }
    }

    /// Whether every cue has finished.
    pub fn is_silent(&self) -> bool {
        self.voices.iter().all(Voice::is_silent)
    }

    /// The next sample.
    pub fn sample(&mut self) -> i16 {
        let sum: i32 = self.voices.iter_mut().map(Voice::sample).sum();
        sum.clamp(i16::MIN.into(), i16::MAX.into()) as i16
    }

    /// Silences every voice, and plays a cue that ends the game.
    fn interrupt_with(&mut self, cue: &[Part]) {
        *self = Self::new();
        self.start(cue);
    }

    fn start(&mut self, cue: &[Part]) {
        for part in cue {
            if let Some(voice) = self.voices.get_mut(part.voice) {
                *voice = Voice::playing(part);
            }
        }
    }
}

impl Default for Synth {
    fn default() -> Self {
        Self::new()
    }
}
