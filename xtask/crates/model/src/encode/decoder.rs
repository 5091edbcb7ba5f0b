//! Unpacks an encoded frame, a row at a time. It shares no arithmetic with the packer, so that each
//! can catch the other's faults.

use super::encoding::{BitOrder, ByteOrder, Encoding, PixelFormat, Scan};
use super::frame::{EncodedFrame, PALETTE_ENTRY_BYTES};
use crate::color::Rgb;
use crate::depth::Depth;

pub struct FrameDecoder<'a> {
    frame: &'a EncodedFrame,
    encoding: Encoding,
    /// The row that was last unpacked, with room for the padding of its last byte.
    row: Vec<u8>,
    codes: Vec<u32>,
}

impl<'a> FrameDecoder<'a> {
    pub fn new(frame: &'a EncodedFrame, encoding: Encoding) -> Self {
        let row = vec![0; frame.size.width.next_multiple_of(8)];
        Self { frame, encoding, row, codes: Vec::new() }
    }

    /// Lists the colours of the frame's palette, if it has one. A transparent entry is `None`.
    pub fn palette(&self) -> impl Iterator<Item = Option<Rgb>> + use<'a> {
        let (entries, _) = self.frame.palette().as_chunks::<PALETTE_ENTRY_BYTES>();
        entries.iter().map(|&[blue, green, red, alpha]| Rgb::if_drawn([red, green, blue, alpha]))
    }

    /// Returns the values in a row of an indexed frame.
    pub fn indices(&mut self, y: usize, depth: Depth) -> &[u8] {
        self.unpack(self.frame.pixels(), y, depth);
        &self.row[..self.frame.size.width]
    }

    /// Returns the display's code for each pixel in a row of a frame that holds colours.
    pub fn codes(&mut self, y: usize) -> &[u32] {
        let width = self.frame.size.width;
        self.codes.clear();
        if let Some(depth) = self.encoding.depth() {
            let pixels = self.frame.pixels();
            self.codes.resize(width, 0);
            for plane in pixels.chunks(pixels.len() / usize::from(self.encoding.planes())) {
                self.unpack(plane, y, depth);
                for (code, &part) in self.codes.iter_mut().zip(&self.row) {
                    *code = *code << 1 | u32::from(part);
                }
            }
            return &self.codes;
        }
        let size = usize::from(self.encoding.bits() / 8);
        let row = self.frame.pixels()[y * width * size..][..width * size].chunks_exact(size);
        let color_bytes = size - usize::from(self.encoding.ends_in_alpha());
        let colors = row.map(|pixel| pixel[..color_bytes].iter());
        let append = |code: u32, byte: &u8| code << 8 | u32::from(*byte);
        match self.encoding.byte_order {
            ByteOrder::Big => self.codes.extend(colors.map(|bytes| bytes.fold(0, append))),
            ByteOrder::Little => self.codes.extend(colors.map(|bytes| bytes.rfold(0, append))),
        }
        &self.codes
    }

    /// Returns the alpha of each pixel in a row, from 0 to 255. A frame without alpha is opaque.
    pub fn alpha(&mut self, y: usize) -> &[u8] {
        let width = self.frame.size.width;
        let (plane, depth) = match self.encoding.pixel {
            PixelFormat::Coverage(depth) => (self.frame.pixels(), depth),
            _ => (self.frame.alpha(), self.encoding.alpha),
        };
        if self.encoding.ends_in_alpha() {
            let size = usize::from(self.encoding.bits() / 8);
            let pixels = self.frame.pixels()[y * width * size..].chunks_exact(size);
            for (alpha, pixel) in self.row.iter_mut().zip(pixels) {
                *alpha = pixel[size - 1];
            }
        } else if plane.is_empty() {
            self.row.fill(u8::MAX);
        } else {
            self.unpack(plane, y, depth);
            let highest = depth.values() - 1;
            for level in &mut self.row {
                *level = (usize::from(*level) * 255 / highest) as u8;
            }
        }
        &self.row[..width]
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

/// Unpacks `N` values from each byte.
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
