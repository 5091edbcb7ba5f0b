//! Defines the notes of the sounds. Parts that can sound together use different voices.

use super::voice::{Note, Part, Wave};

const C3: f64 = 130.81;
const A3: f64 = 220.0;
const C4: f64 = 261.63;
const D4: f64 = 293.66;
const E4: f64 = 329.63;
const F4: f64 = 349.23;
const G4: f64 = 392.0;
const G_SHARP4: f64 = 415.30;
const C5: f64 = 523.25;
const D5: f64 = 587.33;
const A5: f64 = 880.0;
const E6: f64 = 1318.51;

pub(super) const MOVE: &[Part] =
    &[Part { voice: 0, wave: Wave::Triangle, volume: 6000, notes: &[Note::falling(G4, D4, 55)] }];

pub(super) const CAPTURE: &[Part] = &[
    Part { voice: 0, wave: Wave::Square, volume: 9000, notes: &[Note::falling(260.0, 90.0, 200)] },
    Part { voice: 1, wave: Wave::Noise, volume: 8000, notes: &[Note::steady(6000.0, 60)] },
];

pub(super) const CHECK: &[Part] = &[Part {
    voice: 2,
    wave: Wave::QuarterPulse,
    volume: 10_000,
    notes: &[Note::steady(D5, 110), Note::steady(A5, 170)],
}];

pub(super) const CHECKMATE: &[Part] = &[
    Part {
        voice: 2,
        wave: Wave::Square,
        volume: 8000,
        notes: &[
            Note::steady(C5, 160),
            Note::steady(G_SHARP4, 160),
            Note::steady(F4, 160),
            Note::steady(C4, 420),
        ],
    },
    Part { voice: 3, wave: Wave::Triangle, volume: 7000, notes: &[Note::steady(C3, 900)] },
];

/// Three short, high pips. Each note fades, which parts it from the next.
pub(super) const LOW_TIME: &[Part] = &[Part {
    voice: 3,
    wave: Wave::Triangle,
    volume: 5000,
    notes: &[const { Note::steady(E6, 110) }; 3],
}];

/// A buzzer: two low tones that beat against each other.
pub(super) const FLAG_FELL: &[Part] = &[
    Part { voice: 2, wave: Wave::Square, volume: 7000, notes: &[Note::steady(A3, 650)] },
    Part { voice: 3, wave: Wave::QuarterPulse, volume: 6000, notes: &[Note::steady(233.08, 650)] },
];

/// A soft sigh, down a minor chord.
pub(super) const RESIGNATION: &[Part] = &[Part {
    voice: 2,
    wave: Wave::Triangle,
    volume: 10_000,
    notes: &[Note::steady(E4, 180), Note::steady(C4, 180), Note::steady(A3, 400)],
}];
