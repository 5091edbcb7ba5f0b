//! Numbers of any few bits in, and bytes out.

use crate::encode::encoding::BitOrder;

pub(super) struct BitWriter {
    /// Which end of a number, and of a byte, comes first.
    order: BitOrder,
    bytes: Vec<u8>,
    /// The bits of the last byte that are not yet written.
    spare: u8,
}

impl BitWriter {
    pub fn new(order: BitOrder) -> Self {
        Self { order, bytes: Vec::new(), spare: 0 }
    }

    pub fn put(&mut self, number: u32, bits: u8) {
        for index in 0..bits {
            let place = match self.order {
                BitOrder::Lsb => index,
                BitOrder::Msb => bits - 1 - index,
            };
            self.flag(number >> place & 1 == 1);
        }
    }

    pub fn flag(&mut self, is_set: bool) {
        if self.spare == 0 {
            self.bytes.push(0);
            self.spare = 8;
        }
        self.spare -= 1;
        let place = match self.order {
            BitOrder::Lsb => 7 - self.spare,
            BitOrder::Msb => self.spare,
        };
        let last = self.bytes.len() - 1;
        self.bytes[last] |= u8::from(is_set) << place;
    }

    /// The last byte is padded with zeros.
    pub fn finish(self) -> Vec<u8> {
        self.bytes
    }
}

/// Levels one after another, with no padding between rows.
pub(super) fn pack(levels: &[u8], bpp: u8, order: BitOrder) -> Vec<u8> {
    let mut bits = BitWriter::new(order);
    levels.iter().for_each(|&level| bits.put(level.into(), bpp));
    bits.finish()
}

/// The least that hold every number up to this one.
pub(super) fn bits_for(highest: u32) -> u8 {
    (u32::BITS - highest.leading_zeros()) as u8
}
