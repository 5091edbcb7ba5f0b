//! Decodes bits with a binary range coder, which is a form of arithmetic coding.
//!
//! A stream is one long number. Each bit narrows the range that the number can be in, by the chance
//! that a model gave that bit. So a likely bit costs a small fraction of a bit to store.

/// A chance is a number from 1 to `CERTAIN - 1`, which counts parts of this.
pub const CERTAIN: u32 = 1 << 14;

/// The range takes in another byte whenever it is smaller than this.
pub const LEAST_RANGE: u32 = 1 << 24;

/// Writes or reads bits. A model is written once against this trait, and so its encoder and its
/// decoder cannot disagree.
pub trait BitCoder {
    /// Codes one bit, which is set with this chance. An encoder writes `bit` and returns it. A
    /// decoder ignores `bit`, and returns the one that it reads.
    fn code(&mut self, chance: u32, bit: bool) -> bool;
}

/// How far a decoder has narrowed its range.
#[derive(Clone, Copy)]
pub struct Interval {
    /// The size of the range, less 1. That makes the first state all zeros, which takes no flash.
    last: u32,
    /// Where the stream's number is within the range.
    offset: u32,
}

impl Interval {
    /// The state before any byte has been read.
    pub const START: Self = Self { last: 0, offset: 0 };
}

/// Reads bits from a stream's bytes. Any bytes are a valid stream, and zeros follow the last.
pub struct RangeDecoder<I> {
    /// The bytes that have not been read yet.
    pub bytes: I,
    /// What must be kept, with the place of those bytes, to go on later.
    pub interval: Interval,
}

impl<I: Iterator<Item = u8>> BitCoder for RangeDecoder<I> {
    #[inline(always)]
    fn code(&mut self, chance: u32, _: bool) -> bool {
        let mut range = self.interval.last + 1;
        let mut offset = self.interval.offset;
        while range < LEAST_RANGE {
            range <<= 8;
            offset = (offset << 8) | u32::from(self.bytes.next().unwrap_or(0));
        }
        // A set bit has the lower part of the range.
        let split = range / CERTAIN * chance;
        let is_set = offset < split;
        self.interval = if is_set {
            Interval { last: split - 1, offset }
        } else {
            Interval { last: range - split - 1, offset: offset - split }
        };
        is_set
    }
}
