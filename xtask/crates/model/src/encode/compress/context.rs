//! Encodes the context coder's streams. `docs/reference/streams.md` specifies them.

use gridsprite_runtime::context::{Header, number_at};
use gridsprite_runtime::host::LONGEST_CONTEXT_ROW;
use gridsprite_runtime::pixel_model::{Neighbors, PixelModel};

use crate::depth::Depth;
use crate::encode::distinct::distinct;
use crate::encode::range_encoder::RangeEncoder;

/// One way to take a plane's bytes as pixels.
pub(in crate::encode) struct Reading {
    pub header: Header,
    /// The pixel that each symbol stands for, in ascending order. Empty if there is no palette.
    palette: Vec<u32>,
}

impl Reading {
    /// Takes the bytes as packed symbols. `flags` are those of a [`Header`].
    pub fn symbols(depth: Depth, flags: u8) -> Self {
        Self { header: Header(depth.bits().ilog2() as u8 | flags), palette: Vec::new() }
    }

    /// Takes the bytes as pixels of full colour.
    pub fn colors(is_rgb888: bool, has_alpha: bool, is_swapped: bool) -> Self {
        let reversed = if is_swapped { Header::REVERSED } else { 0 };
        let code = Header::COLORS | u8::from(is_rgb888) | u8::from(has_alpha) << 1 | reversed;
        Self { header: Header(code), palette: Vec::new() }
    }

    /// Takes pixels of several bytes as symbols into a palette, unless there are too many.
    pub fn through_palette(bytes: &[u8], pixel_bytes: usize) -> Option<Self> {
        let palette =
            distinct(Vec::new(), bytes.chunks(pixel_bytes).map(|it| number_at(it, 0, it.len())))?;
        let depth = Depth::least_for(palette.len())?;
        let entries = (pixel_bytes as u8 - 1) << Header::PALETTE_SHIFT;
        Some(Self { palette, ..Self::symbols(depth, entries) })
    }

    /// Returns true if a decoder has room for rows of this many bytes.
    pub fn fits(&self, stride: usize) -> bool {
        self.header.row_bytes(stride) <= LONGEST_CONTEXT_ROW
    }

    /// Appends the stream of a plane to `out`. `model` starts with what it has learned before.
    pub fn encode(&self, bytes: &[u8], stride: usize, model: &mut PixelModel, out: &mut Vec<u8>) {
        let header = self.header;
        out.push(header.0);
        if let Some(size) = header.entry_bytes() {
            out.push((self.palette.len() - 1) as u8);
            out.extend(
                self.palette.iter().flat_map(|it| it.to_be_bytes().into_iter().skip(4 - size)),
            );
        }

        let is_paged = header.0 & Header::PAGES != 0;
        let (channels, bits) = (header.channels(), header.symbol_bits());
        let mut coder = RangeEncoder::new();
        let mut above: Vec<u32> = Vec::new();
        let mut row: Vec<u32> = Vec::new();
        for stored in bytes.chunks(if is_paged { 1 } else { stride }) {
            self.unpack(stored, &mut row);
            above.resize(row.len(), 0);
            for x in 0..row.len() {
                let near = neighbors(&above, &row, x);
                match channels {
                    Some(channels) => model.code_color(&mut coder, near, channels, row[x]),
                    None => model.code_symbol(&mut coder, near, bits, row[x]),
                };
            }
            std::mem::swap(&mut above, &mut row);
        }
        out.extend(coder.finish());
    }

    /// Replaces `row` with the pixels of some bytes.
    fn unpack(&self, bytes: &[u8], row: &mut Vec<u32>) {
        let header = self.header;
        let numbers = |size: usize| bytes.chunks(size).map(move |it| number_at(it, 0, size));
        row.clear();
        if let Some(channels) = header.channels() {
            row.extend(numbers(channels.bytes()).map(|pixel| header.reordered(pixel, channels)));
        } else if let Some(size) = header.entry_bytes() {
            let symbol = |pixel: u32| self.palette.partition_point(|&entry| entry < pixel) as u32;
            row.extend(numbers(size).map(symbol));
        } else {
            let bits = header.symbol_bits();
            for &byte in bytes {
                for before in (0..8).step_by(bits as usize) {
                    let shift = if header.is_reversed() { before } else { 8 - bits - before };
                    row.push(u32::from(byte) >> shift & ((1 << bits) - 1));
                }
            }
        }
    }
}

/// Returns a model that has learned nothing.
pub(in crate::encode) fn new_model() -> PixelModel {
    let mut model = PixelModel::BLANK;
    model.reset();
    model
}

/// Beyond either end of the row, a neighbour is the same as the pixel above.
fn neighbors(above: &[u32], row: &[u32], x: usize) -> Neighbors {
    Neighbors {
        left: if x > 0 { row[x - 1] } else { above[x] },
        above: above[x],
        above_left: above[x.saturating_sub(1)],
        above_right: if x + 1 < above.len() { above[x + 1] } else { above[x] },
    }
}
