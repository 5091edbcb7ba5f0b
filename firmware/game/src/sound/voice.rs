//! Plays a run of notes on one oscillator, with an envelope.
//!
//! Floating point appears only in `const fn`s that the cue tables evaluate at compile time.

/// Samples a second.
pub const SAMPLE_RATE: u32 = 22_050;

/// Full scale, for waves and envelopes.
const FULL: i32 = 1 << 15;
/// A note fades in over this many samples, so that it does not click.
const ATTACK: i32 = 32;
/// A [`Note::glide`] that leaves the pitch as it is.
const STEADY: u32 = 1 << 31;

#[derive(Clone, Copy)]
pub(super) enum Wave {
    Triangle,
    Square,
    /// High for a quarter of each cycle.
    QuarterPulse,
    /// A new random level each cycle.
    Noise,
}

pub(super) struct Note {
    /// Phase per sample, where a cycle is 2^32.
    step: u32,
    /// Each sample multiplies `step` by `glide / STEADY`.
    glide: u32,
    samples: i32,
}

impl Note {
    pub const fn steady(hertz: f64, ms: u32) -> Self {
        let step = (hertz / SAMPLE_RATE as f64 * (1_u64 << 32) as f64) as u32;
        Self { step, glide: STEADY, samples: (ms * SAMPLE_RATE / 1000) as i32 }
    }

    /// Makes a note whose pitch falls exponentially, which the ear hears as an even slide.
    pub const fn falling(from_hertz: f64, to_hertz: f64, ms: u32) -> Self {
        let note = Self::steady(from_hertz, ms);
        // `ln` and `exp` are not const. The logarithm comes from its series in (a - b) / (a + b),
        // and the share of it that one sample takes is so small that exp(x) is 1 + x.
        let z = (to_hertz - from_hertz) / (to_hertz + from_hertz);
        let (mut log, mut power, mut odd) = (0.0, z, 1.0);
        while odd < 40.0 {
            log += 2.0 * power / odd;
            power *= z * z;
            odd += 2.0;
        }
        Self { glide: ((1.0 + log / note.samples as f64) * STEADY as f64) as u32, ..note }
    }
}

/// One voice's share of a cue.
pub(super) struct Part {
    pub voice: usize,
    pub wave: Wave,
    /// The peak sample.
    pub volume: i32,
    pub notes: &'static [Note],
}

pub(super) struct Voice {
    wave: Wave,
    volume: i32,
    /// The notes that are left. The first is the one sounding.
    notes: &'static [Note],
    elapsed: i32,
    phase: u32,
    step: u32,
    noise: u32,
}

impl Voice {
    pub const SILENT: Self = Self {
        wave: Wave::Triangle,
        volume: 0,
        notes: &[],
        elapsed: 0,
        phase: 0,
        step: 0,
        noise: 1,
    };

    pub fn playing(part: &Part) -> Self {
        Self { wave: part.wave, volume: part.volume, notes: part.notes, ..Self::SILENT }
    }

    pub fn is_silent(&self) -> bool {
        self.notes.is_empty()
    }

    pub fn sample(&mut self) -> i32 {
        let [note, rest @ ..] = self.notes else { return 0 };
        self.step = match self.elapsed {
            0 => note.step,
            _ => (u64::from(self.step) * u64::from(note.glide) / u64::from(STEADY)) as u32,
        };
        self.elapsed += 1;
        // It holds for the first half of the note and fades through the second.
        let release = 2 * FULL * (note.samples - self.elapsed) / note.samples;
        let envelope = (FULL / ATTACK * self.elapsed).min(FULL).min(release);
        if self.elapsed == note.samples {
            (self.notes, self.elapsed) = (rest, 0);
        }
        self.oscillate() * envelope / FULL * self.volume / FULL
    }

    fn oscillate(&mut self) -> i32 {
        let wrapped;
        (self.phase, wrapped) = self.phase.overflowing_add(self.step);
        // Where it is in its cycle, from 0 to `4 * FULL`.
        let at = (self.phase >> 15) as i32;
        match self.wave {
            Wave::Triangle => FULL - (at - 2 * FULL).abs(),
            Wave::Square if at < 2 * FULL => FULL,
            Wave::Square => -FULL,
            Wave::QuarterPulse if at < FULL => FULL,
            // The low part is three times as long and a third as deep, so the wave averages zero.
            Wave::QuarterPulse => -FULL / 3,
            Wave::Noise => {
                if wrapped {
                    self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                }
                self.noise as i32 >> 16
            }
        }
    }
}
