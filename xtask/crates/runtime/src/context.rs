//! Decodes the context coder's streams, which `compress = "smallest"` can choose.
//!
//! A stream is a [`Header`], an optional palette, and then range-coded pixels. This module keeps
//! the row above, from which the [`PixelModel`] predicts them, and packs them into bytes again.

use core::cell::Cell;

use super::decoder::{CompressedPlane, Decoder};
use super::needs;
use super::pixel_model::{Channels, Neighbors, PixelModel};
use super::range_coder::{BitCoder, Interval, RangeDecoder};

/// A stream's first byte, which says what its pixels are and how they lie in the decoded bytes.
#[derive(Clone, Copy)]
pub struct Header(pub u8);

impl Header {
    /// Pixels are of full colour. Bit 0 is then set for RGB888, and bit 1 for alpha. Otherwise they
    /// are symbols, and those two bits are the logarithm of their depth.
    pub const COLORS: u8 = 1 << 2;
    /// The first symbol of a byte is in its low bits, or RGB565 has its low byte first.
    pub const REVERSED: u8 = 1 << 3;
    /// Each byte is a column of 8 pixels.
    pub const PAGES: u8 = 1 << 4;
    /// The two bits from here are 0 if there is no palette, or the bytes in its entries less 1.
    pub const PALETTE_SHIFT: u8 = 5;

    /// Returns the bits in a symbol.
    pub const fn symbol_bits(self) -> u32 {
        1 << (self.0 & 3)
    }

    /// Returns the channels of a pixel, or `None` if the pixels are symbols.
    pub const fn channels(self) -> Option<Channels> {
        if !needs::CONTEXT_COLORS || self.0 & Self::COLORS == 0 {
            return None;
        }
        Some(Channels { is_rgb888: self.0 & 1 != 0, has_alpha: self.0 & 2 != 0 })
    }

    /// Returns the bytes in an entry of the palette, or `None` if there is no palette.
    pub const fn entry_bytes(self) -> Option<usize> {
        let code = (self.0 >> Self::PALETTE_SHIFT) as usize & 3;
        if needs::CONTEXT_COLORS && code > 0 { Some(code + 1) } else { None }
    }

    /// Returns whether [`Self::REVERSED`] is set.
    pub const fn is_reversed(self) -> bool {
        self.0 & Self::REVERSED != 0
    }

    /// Returns the bytes in which a decoder keeps a row, given the `stride` of the decoded data.
    /// A symbol takes a byte there.
    pub const fn row_bytes(self, stride: usize) -> usize {
        match (self.channels(), self.entry_bytes()) {
            (Some(_), _) => stride,
            (None, Some(entry_bytes)) => stride / entry_bytes,
            (None, None) if self.0 & Self::PAGES != 0 => 8,
            (None, None) => (8 * stride) >> (self.0 & 3),
        }
    }

    /// Swaps the bytes of an RGB565 colour if they are stored reversed, which also puts them back.
    pub const fn reordered(self, pixel: u32, channels: Channels) -> u32 {
        if !self.is_reversed() || channels.is_rgb888 {
            return pixel;
        }
        let low = if channels.has_alpha { 8 } else { 0 };
        let color = ((pixel >> low) as u16).swap_bytes() as u32;
        (color << low) | (pixel & ((1 << low) - 1))
    }
}

/// What the context coder keeps between calls, besides its [`Decoder`].
pub struct ContextDecoder {
    /// What has been learned. A stream starts by resetting it, unless `keeps_model` is set.
    pub model: PixelModel,
    /// Whether each stream goes on from what the last one learned, as those of a movie do.
    pub keeps_model: bool,
    interval: Interval,
    row: Row,
    /// The bytes that were decoded last. The lowest `Decoder::left` of them are still to be given.
    unit: u32,
}

/// The current row up to the next pixel, and from there on the row above.
struct Row {
    bytes: [u8; needs::CONTEXT_ROW],
    length: usize,
    /// Where the next pixel goes.
    at: usize,
    left: u32,
    above_left: u32,
}

impl ContextDecoder {
    /// The state before any stream.
    pub const BLANK: Self = Self {
        model: PixelModel::BLANK,
        keeps_model: false,
        interval: Interval::START,
        row: Row { bytes: [0; _], length: 0, at: 0, left: 0, above_left: 0 },
        unit: 0,
    };

    /// Fills `out` with the next bytes of a plane. It starts the plane if `state` has read nothing.
    pub fn decode(&mut self, state: &mut Decoder, plane: CompressedPlane<'_>, out: &[Cell<u8>]) {
        let Some((&first, after_header)) = plane.stream.split_first() else { return };
        let header = Header(first);
        let (palette, coded) = split_palette(header, after_header);
        if state.read == 0 {
            self.start(header.row_bytes(plane.stride));
            state.read = plane.stream.len() - coded.len();
        }
        let bytes = plane.stream[state.read..].iter().copied();
        let mut coder = RangeDecoder { bytes, interval: self.interval };
        let (mut unit, mut left) = (self.unit, state.left);
        for cell in out {
            if left == 0 {
                (unit, left) = self.next_unit(&mut coder, header, palette);
            }
            left -= 1;
            cell.set((unit >> (8 * left)) as u8);
        }
        (self.unit, self.interval) = (unit, coder.interval);
        (state.read, state.left) = (plane.stream.len() - coder.bytes.len(), left);
    }

    fn start(&mut self, row_bytes: usize) {
        if !self.keeps_model {
            self.model.reset();
        }
        self.interval = Interval::START;
        self.row.length = row_bytes.min(self.row.bytes.len());
        self.row.bytes[..self.row.length].fill(0);
        self.row.at = 0;
    }

    /// Decodes a pixel of several bytes, or else a byte of pixels. Returns those bytes as a
    /// big-endian number, and their count.
    #[inline(always)]
    fn next_unit(
        &mut self,
        coder: &mut impl BitCoder,
        header: Header,
        palette: &[u8],
    ) -> (u32, usize) {
        if let Some(channels) = header.channels() {
            let near = self.row.neighbors(channels.bytes());
            let color = self.model.code_color(coder, near, channels, 0);
            self.row.push(color, near, channels.bytes());
            return (header.reordered(color, channels), channels.bytes());
        }
        let bits = header.symbol_bits();
        let mut byte = 0;
        let mut filled = 0;
        while filled < 8 {
            let near = self.row.neighbors(1);
            // Only a damaged stream has a symbol that is too large.
            let symbol = self.model.code_symbol(coder, near, bits, 0) & ((1 << bits) - 1);
            self.row.push(symbol, near, 1);
            if let Some(size) = header.entry_bytes() {
                return (number_at(palette, symbol as usize * size, size), size);
            }
            byte |= symbol << if header.is_reversed() { filled } else { 8 - bits - filled };
            filled += bits;
        }
        (byte, 1)
    }
}

/// Splits what follows a stream's header into its palette, which may be empty, and the rest.
fn split_palette(header: Header, bytes: &[u8]) -> (&[u8], &[u8]) {
    match (header.entry_bytes(), bytes) {
        (Some(size), [last, rest @ ..]) => {
            rest.split_at(((usize::from(*last) + 1) * size).min(rest.len()))
        }
        _ => (&[], bytes),
    }
}

/// Reads a big-endian number of `size` bytes, or returns 0 if they are not all there.
#[inline(always)]
pub fn number_at(bytes: &[u8], at: usize, size: usize) -> u32 {
    let field = bytes.get(at..at + size).unwrap_or_default();
    field.iter().fold(0, |number, &byte| (number << 8) | u32::from(byte))
}

impl Row {
    /// Returns the neighbours of the next pixel, which has `size` bytes. Beyond either end of the
    /// row, a neighbour is the same as the pixel above.
    #[inline(always)]
    fn neighbors(&self, size: usize) -> Neighbors {
        let above = number_at(&self.bytes, self.at, size);
        let next = self.at + size;
        let above_right =
            if next < self.length { number_at(&self.bytes, next, size) } else { above };
        let (left, above_left) =
            if self.at == 0 { (above, above) } else { (self.left, self.above_left) };
        Neighbors { left, above, above_left, above_right }
    }

    #[inline(always)]
    fn push(&mut self, pixel: u32, near: Neighbors, size: usize) {
        if let Some(field) = self.bytes.get_mut(self.at..self.at + size) {
            for (index, byte) in field.iter_mut().rev().enumerate() {
                *byte = (pixel >> (8 * index)) as u8;
            }
        }
        (self.left, self.above_left) = (pixel, near.above);
        self.at += size;
        if self.at >= self.length {
            self.at = 0;
        }
    }
}
