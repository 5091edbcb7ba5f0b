//! An encoded frame in, and its rows out. It shares no arithmetic with the packer, so that each
//! can catch the other's faults.

use super::encoding::{AlphaFormat, BitOrder, ByteOrder, Encoding, Scan};
use super::frame::{EncodedFrame, PALETTE_ENTRY_BYTES};
use crate::model::color::Rgb;
use crate::model::depth::Depth;

pub(crate) struct Decoder<'a> {
    frame: &'a EncodedFrame,
    encoding: Encoding,
    /// The row that was last unpacked, with room for the padding of its last byte.
    row: Vec<u8>,
    colors: Vec<Option<u16>>,
}

impl<'a> Decoder<'a> {
    pub fn new(frame: &'a EncodedFrame, encoding: Encoding) -> Self {
        let row = vec![0; frame.size.width.next_multiple_of(8)];
        Self { frame, encoding, row, colors: Vec::new() }
    }

    /// The colour of each value that is drawn, if the frame has a palette.
    pub fn palette(&self) -> impl Iterator<Item = Option<Rgb>> + use<'a> {
        let (entries, _) = self.frame.palette().as_chunks::<PALETTE_ENTRY_BYTES>();
        entries.iter().map(|&[blue, green, red, alpha]| Rgb::if_drawn([red, green, blue, alpha]))
    }

    /// The values in a row of indices.
    pub fn indices(&mut self, y: usize, depth: Depth) -> &[u8] {
        self.unpack(self.frame.pixels(), y, depth);
        &self.row[..self.frame.size.width]
    }

    /// The display's code for each pixel in a row of colours that is drawn.
    pub fn colors(&mut self, y: usize) -> &[Option<u16>] {
        let width = self.frame.size.width;
        self.colors.clear();
        if let Some(depth) = self.encoding.depth() {
            self.unpack(self.frame.pixels(), y, depth);
            self.colors.extend(self.row[..width].iter().map(|&level| Some(u16::from(level))));
        } else {
            let (words, _) = self.frame.pixels().as_chunks::<2>();
            let read = |&word: &[u8; 2]| match self.encoding.byte_order {
                ByteOrder::Big => Some(u16::from_be_bytes(word)),
                ByteOrder::Little => Some(u16::from_le_bytes(word)),
            };
            self.colors.extend(words[y * width..][..width].iter().map(read));
        }

        if !self.frame.alpha().is_empty() {
            let depth = match self.encoding.alpha {
                AlphaFormat::Mask => Depth::One,
                AlphaFormat::Bytes => Depth::Eight,
            };
            self.unpack(self.frame.alpha(), y, depth);
            for (color, &alpha) in self.colors.iter_mut().zip(&self.row) {
                color.take_if(|_| alpha == 0);
            }
        }
        &self.colors
    }

    fn unpack(&mut self, plane: &[u8], y: usize, depth: Depth) {
        let width = self.frame.size.width;
        let stride = self.encoding.scan.stride(width, depth.bits());
        let line = |index: usize| &plane[index * stride..][..stride];
        match self.encoding.scan {
            Scan::Rows(order) => match depth {
                Depth::One => spread::<8>(line(y), order, &mut self.row),
                Depth::Two => spread::<4>(line(y), order, &mut self.row),
                Depth::Four => spread::<2>(line(y), order, &mut self.row),
                Depth::Eight => self.row[..width].copy_from_slice(line(y)),
            },
            Scan::Pages => {
                for (value, byte) in self.row.iter_mut().zip(line(y / 8)) {
                    *value = byte >> (y % 8) & 1;
                }
            }
            Scan::Words => {
                let word = u16::from_be_bytes([line(y)[0], line(y)[1]]);
                for (bit, value) in self.row[..width].iter_mut().rev().enumerate() {
                    *value = (word >> bit & 1) as u8;
                }
            }
        }
    }
}

/// Takes `N` values from each byte.
fn spread<const N: usize>(bytes: &[u8], order: BitOrder, values: &mut [u8]) {
    let bits = 8 / N;
    let field = |byte: u8, from_low_end: usize| byte >> (bits * from_low_end) & ((1 << bits) - 1);
    let (groups, _) = values.as_chunks_mut::<N>();
    let pairs = groups.iter_mut().zip(bytes);
    // A loop for each order lets the compiler use vector instructions.
    match order {
        BitOrder::Msb => {
            pairs.for_each(|(group, &byte)| {
                *group = std::array::from_fn(|x| field(byte, N - 1 - x))
            });
        }
        BitOrder::Lsb => {
            pairs.for_each(|(group, &byte)| *group = std::array::from_fn(|x| field(byte, x)));
        }
    }
}
