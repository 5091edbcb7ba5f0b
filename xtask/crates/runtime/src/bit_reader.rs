//! Numbers of any few bits, one after another. Each starts with its lowest bit, as each byte does.

/// The most bits that one number may have.
pub const WIDEST: u8 = 25;

pub(super) struct BitReader<'a> {
    bytes: core::slice::Iter<'a, u8>,
    /// The bits that have been fetched and not yet taken, and how many they are.
    buffer: u32,
    count: u32,
}

impl<'a> BitReader<'a> {
    /// From so many bits after a byte.
    #[inline(always)]
    pub(super) fn new(data: &'a [u8], byte: u32, bits: u32) -> Self {
        let bytes = data.get((byte + bits / 8) as usize..).unwrap_or_default().iter();
        let mut reader = Self { bytes, buffer: 0, count: 0 };
        reader.take((bits % 8) as u8);
        reader
    }

    #[inline(always)]
    pub(super) fn take(&mut self, bits: u8) -> u32 {
        let bits = u32::from(bits);
        while self.count < bits {
            self.buffer |= u32::from(self.bytes.next().copied().unwrap_or(0)) << self.count;
            self.count += 8;
        }
        let number = self.buffer & !(u32::MAX << bits);
        self.buffer >>= bits;
        self.count -= bits;
        number
    }
}
