//! Encodes bits for the runtime's [`gridsprite_runtime::range_coder`].

use gridsprite_runtime::range_coder::{BitCoder, CERTAIN, LEAST_RANGE};

pub(super) struct RangeEncoder {
    /// The lower end of the range, as one long big-endian number.
    low: Vec<u8>,
    range: u32,
}

impl RangeEncoder {
    pub fn new() -> Self {
        Self { low: Vec::new(), range: 1 }
    }

    /// Returns every byte that a decoder reads. As many of the last as can be are zeros, which a
    /// stream of known length can leave out.
    pub fn finish(mut self) -> Vec<u8> {
        self.round_up(|_| 1);
        self.low
    }

    /// Returns the fewest bytes that decode right whatever bytes follow them.
    pub fn finish_before_any_bytes(mut self) -> Vec<u8> {
        let spare = self.round_up(|step| step);
        self.low.truncate(self.low.len() - spare);
        self.low
    }

    /// Raises `low` to a multiple of the largest step, a power of 256, that leaves `room(step)` of
    /// the range above it. Returns how many zero bytes that step ends in.
    fn round_up(&mut self, room: impl Fn(u32) -> u32) -> usize {
        let last_bytes = &self.low[self.low.len().saturating_sub(4)..];
        let tail = last_bytes.iter().fold(0, |tail: u32, &byte| tail << 8 | u32::from(byte));
        for zeros in (1..=last_bytes.len().min(3)).rev() {
            let step = 1 << (8 * zeros);
            let rise = tail.wrapping_neg() % step;
            if rise + room(step) <= self.range {
                self.raise(rise);
                return zeros;
            }
        }
        0
    }

    fn raise(&mut self, amount: u32) {
        let mut carry = u64::from(amount);
        let mut at = self.low.len();
        while carry > 0 {
            at -= 1;
            carry += u64::from(self.low[at]);
            self.low[at] = carry as u8;
            carry >>= 8;
        }
    }
}

impl BitCoder for RangeEncoder {
    fn code(&mut self, chance: u32, bit: bool) -> bool {
        while self.range < LEAST_RANGE {
            self.range <<= 8;
            self.low.push(0);
        }
        let split = self.range / CERTAIN * chance;
        if bit {
            self.range = split;
        } else {
            self.range -= split;
            self.raise(split);
        }
        bit
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use gridsprite_runtime::range_coder::{Interval, RangeDecoder};

    use super::*;

    #[test]
    fn bits_decode_after_either_ending_and_cost_what_their_chances_say() {
        let mut rng = Rng::with_seed(1);
        for count in (0..300).chain([20_000]) {
            let chances = [1, CERTAIN - 1, rng.u32(1..CERTAIN), rng.u32(1..CERTAIN)];
            let bits: Vec<(u32, bool)> = (0..count)
                .map(|_| chances[rng.usize(..4)])
                .collect::<Vec<u32>>()
                .into_iter()
                .map(|chance| (chance, rng.u8(..) == 0 || rng.u32(..CERTAIN) < chance))
                .collect();
            let encoder = || {
                let mut encoder = RangeEncoder::new();
                bits.iter().for_each(|&(chance, bit)| _ = encoder.code(chance, bit));
                encoder
            };
            let short = encoder().finish_before_any_bytes();
            let followed = [0, 255].map(|byte| [&short[..], &[byte; 4]].concat());
            for stream in followed.into_iter().chain([encoder().finish()]) {
                let mut decoder =
                    RangeDecoder { bytes: stream.into_iter(), interval: Interval::START };
                assert!(bits.iter().all(|&(chance, bit)| decoder.code(chance, false) == bit));
            }
            let cost = |&(chance, bit): &(u32, bool)| {
                14.0 - f64::from(if bit { chance } else { CERTAIN - chance }).log2()
            };
            let ideal = bits.iter().map(cost).sum::<f64>() / 8.0;
            assert!((short.len() as f64) < 1.01 * ideal + 2.0, "{} for {ideal}", short.len());
        }
    }
}
