//! Reads the streams of bits that fonts are packed in.

/// The most bits that one number may have.
pub(super) const MAX_BITS: u8 = 25;

/// Reads numbers of any width from a stream of bits, low bits first.
pub(super) struct BitReader<I> {
    bytes: I,
    /// The bits that have been fetched and not yet taken.
    buffer: u32,
    /// How many bits `buffer` holds.
    count: u32,
}

impl<I: Iterator<Item = u8>> BitReader<I> {
    #[inline(always)]
    pub(super) fn new(bytes: I) -> Self {
        Self { bytes, buffer: 0, count: 0 }
    }

    #[inline(always)]
    pub(super) fn take(&mut self, bits: u8) -> u32 {
        while self.count < bits.into() {
            self.fetch();
        }
        self.take_fetched(bits.into())
    }

    /// Does what [`Self::take`] does, more quickly, for a number of up to 8 bits.
    #[inline(always)]
    pub(super) fn take_short(&mut self, bits: u8) -> u32 {
        if self.count < bits.into() {
            self.fetch();
        }
        self.take_fetched(bits.into())
    }

    #[inline(always)]
    fn fetch(&mut self) {
        self.buffer |= u32::from(self.bytes.next().unwrap_or(0)) << self.count;
        self.count += 8;
    }

    #[inline(always)]
    fn take_fetched(&mut self, bits: u32) -> u32 {
        let number = self.buffer & !(u32::MAX << bits);
        self.buffer >>= bits;
        self.count -= bits;
        number
    }
}
