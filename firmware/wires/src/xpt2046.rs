//! Models an XPT2046 under a resistive film, with the faults of a real one.

use fastrand::Rng;

use crate::bus::Chip;

const START: u8 = 0x80;
const Y: u8 = 1;
const Z1: u8 = 3;
const Z2: u8 = 4;
const X: u8 = 5;

/// What spoils readings. Chances are in thousandths, for each conversion.
#[derive(Clone, Copy, Debug, Default)]
pub struct Noise {
    /// Every sample is off by up to this much.
    pub jitter: i32,
    /// The chance of a position that could be anything.
    pub spikes: u32,
    /// The chance that contact is lost for a few conversions.
    pub dropouts: u32,
}

/// Answers control bytes with conversions.
pub struct Xpt2046 {
    /// What X and Y would read with no noise, while the film is pressed.
    pub finger: Option<[i32; 2]>,
    /// The faults that are added to readings.
    pub noise: Noise,
    /// The film has no contact for this many more conversions.
    pub open_for: u32,
    /// Whether the last command left the converter powered.
    pub is_powered: bool,
    rng: Rng,
    channel: u8,
    output: u16,
}

impl Xpt2046 {
    /// Creates a controller whose film is not being touched.
    pub fn new(noise: Noise, seed: u64) -> Self {
        Self {
            finger: None,
            noise,
            open_for: 0,
            is_powered: false,
            rng: Rng::with_seed(seed),
            channel: 0,
            output: 0,
        }
    }

    fn convert(&mut self, channel: u8) -> i32 {
        let Noise { jitter, spikes, dropouts } = self.noise;
        if self.open_for == 0 && self.rng.u32(..1000) < dropouts {
            self.open_for = self.rng.u32(1..=6);
        }
        let contact = self.finger.filter(|_| self.open_for == 0);
        self.open_for = self.open_for.saturating_sub(1);
        // The first conversion after a change of channel catches the film still charging.
        let unsettled = if self.channel == channel { 0 } else { 300 };
        self.channel = channel;
        let ideal = match (channel, contact) {
            (Z1, Some(_)) => 600,
            (Z2, Some(_)) => 3000,
            (X | Y, Some(_)) if self.rng.u32(..1000) < spikes => self.rng.i32(0..4096),
            (X, Some([x, _])) => x - unsettled,
            (Y, Some([_, y])) => y - unsettled,
            (Z1 | X, None) => 0,
            (Z2 | Y, None) => 4095,
            _ => panic!("the model has only the touch channels"),
        };
        (ideal + self.rng.i32(-jitter..=jitter)).clamp(0, 4095)
    }
}

impl Chip for Xpt2046 {
    fn exchange(&mut self, byte: u8) -> u8 {
        let [reply, rest] = self.output.to_be_bytes();
        self.output = u16::from(rest) << 8;
        if byte & START != 0 {
            assert!(byte & 0x0C == 0, "the model has only 12-bit differential conversions");
            self.is_powered = byte & 0x03 != 0;
            // The reply is one busy clock, twelve bits, and then zeros.
            self.output = (self.convert(byte >> 4 & 0x07) as u16) << 3;
        }
        reply
    }

    fn deselect(&mut self) {
        self.output = 0;
    }
}
