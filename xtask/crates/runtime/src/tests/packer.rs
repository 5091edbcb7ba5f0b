//! Packs and compresses frames for the tests, following only the formats' documentation.
//!
//! It makes no attempt at small output. The compressors pick at random among the tokens that would
//! be correct, so the decoders also meet streams that the real encoder would never choose.

use fastrand::Rng;

use crate::decoder::unit;
use crate::layout::{Bitmap, Compression, FrameLayout};
use crate::stream::{WINDOW, mask_window};

pub struct PackedFrame {
    layout: FrameLayout,
    /// The rows of pixels, before compression.
    pub pixels: Vec<u8>,
    stored: Vec<u8>,
}

impl PackedFrame {
    /// Packs a number for each pixel, and one for each pixel's mask or alpha if the layout has that.
    pub fn new(layout: FrameLayout, pixels: &[u32], alpha: &[u32], rng: &mut Rng) -> Self {
        let (bpp, mask_bpp) = (layout.bpp, layout.mask_bpp());
        let pixels = pack(pixels, layout.width, bpp);
        let mask = pack(alpha, layout.width, mask_bpp);
        let mut compress = |bytes: &[u8], unit: usize, window: usize| match layout.compression {
            Compression::None => bytes.to_vec(),
            Compression::Rle => rle(bytes, unit, rng),
            Compression::Lz => {
                lz(bytes, bytes.len() / usize::from(layout.height), unit, window, rng)
            }
            Compression::Context => unreachable!("the model's tests draw these"),
        };

        let for_mask = if mask.is_empty() { 0 } else { mask_window(bpp, mask_bpp) };
        let mut stored = compress(&pixels, unit(bpp, layout.compression), WINDOW - for_mask);
        if !mask.is_empty() {
            if layout.compression != Compression::None {
                stored.splice(..0, (stored.len() as u32).to_be_bytes());
            }
            stored.extend(compress(&mask, 1, for_mask));
        }
        Self { layout, pixels, stored }
    }

    pub fn bitmap(&self) -> Bitmap<'_> {
        Bitmap { data: &self.stored, layout: self.layout }
    }
}

/// Collects numbers of any width, high bits first.
#[derive(Default)]
struct BitWriter {
    bytes: Vec<u8>,
    bits: usize,
}

impl BitWriter {
    fn push(&mut self, number: usize, width: usize) {
        for bit in (0..width).rev() {
            self.bytes.resize(self.bits / 8 + 1, 0);
            if (number >> bit) & 1 == 1 {
                self.bytes[self.bits / 8] |= 0x80 >> (self.bits % 8);
            }
            self.bits += 1;
        }
    }
}

/// Packs numbers into rows, each padded to whole bytes.
fn pack(numbers: &[u32], width: u16, bpp: u8) -> Vec<u8> {
    let mut out = BitWriter::default();
    for row in numbers.chunks(width.into()) {
        row.iter().for_each(|&number| out.push(number as usize, bpp.into()));
        out.bits = out.bits.next_multiple_of(8);
    }
    out.bytes
}

fn rle(bytes: &[u8], unit: usize, rng: &mut Rng) -> Vec<u8> {
    let mut stream: Vec<u8> = Vec::new();
    let mut rest = bytes;
    while !rest.is_empty() {
        let first = &rest[..unit];
        let mut count = rest.chunks(unit).take(127).take_while(|&each| each == first).count();
        if count > 1 || rng.bool() {
            stream.push(count as u8);
            stream.extend(first);
        } else {
            let longest = if rng.u8(..8) == 0 { 127 } else { 6 };
            count = rng.usize(1..=longest).min(rest.len() / unit);
            stream.push(128 + count as u8);
            stream.extend(&rest[..count * unit]);
        }
        rest = &rest[count * unit..];
    }
    stream
}

fn lz(bytes: &[u8], stride: usize, unit: usize, window: usize, rng: &mut Rng) -> Vec<u8> {
    let number = |unit: &[u8]| unit.iter().fold(0, |high, &low| (high << 8) | usize::from(low));
    let units: Vec<usize> = bytes.chunks(unit).map(number).collect();
    let literal_bits = units.iter().max().unwrap().max(&1).ilog2() as usize + 1;
    let row = stride / unit;

    let mut out = BitWriter::default();
    out.push(literal_bits - 1, 4);
    let mut at = 0;
    while at < units.len() {
        let (near, far) = (rng.usize(..32), rng.usize(..1024));
        // Each kind of copy, as its code, the width of that code and its distance.
        let copies = [
            (0b01, 2, row),
            (0b100, 3, 1),
            ((0b101 << 5) | near, 8, near + 2),
            ((0b110 << 10) | far, 13, far + 1),
            (0b1110, 4, row + 1),
            (0b1111, 4, row - 1),
        ];
        let (code, code_bits, distance) = copies[rng.usize(..copies.len())];
        let earlier = |index: usize| index.checked_sub(distance).map_or(0, |from| units[from]);
        let mut length = 0;
        if (1..=window / unit).contains(&distance) {
            length = (at..units.len()).take_while(|&index| units[index] == earlier(index)).count();
        }
        if length == 0 {
            out.push(units[at], 2 + literal_bits);
            at += 1;
        } else {
            let zeros = (length + 3).ilog2() as usize - 2;
            out.push(code, code_bits);
            out.push(length + 3, 2 * zeros + 3);
            at += length;
        }
    }
    out.bytes
}
