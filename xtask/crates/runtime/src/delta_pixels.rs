//! Decodes the pixels of a movie's deltas, one at a time.

use super::context::{ContextDecoder, Header, number_at};
use super::decoder::{CompressedPlane, Decoder, cells, unit};
use super::layout::Compression;
use super::movie_format::{Delta, ValueFormat};
use super::stream::WINDOW;
use super::{decoders, needs};

/// What a movie's deltas are decoded with. It lasts from each to the next.
pub struct DeltaDecoder<'a> {
    window: [u8; WINDOW],
    context: [ContextDecoder; needs::CONTEXT as usize],
    palette: &'a [u8],
}

/// Yields a delta's values row by row, with `None` for each pixel that is unchanged.
pub struct DeltaPixels<'d, 'a> {
    decoder: &'d mut DeltaDecoder<'a>,
    delta: Delta<'a>,
    value_bytes: usize,
    state: Decoder,
    /// How many of the delta's bytes have not been decoded yet.
    undecoded: usize,
    /// Where the next byte is in the window.
    at: usize,
    /// The symbols that are left of the current byte, in the high bits, and how many bits they have.
    symbols: u8,
    symbol_bits: u8,
}

impl<'a> DeltaDecoder<'a> {
    /// A decoder that must be [`reset`](Self::reset) before the first frame.
    pub const BLANK: Self =
        Self { window: [0; _], context: [ContextDecoder::BLANK; _], palette: &[] };

    /// Returns whether the program has the code and the memory to decode a delta.
    pub fn can_decode(delta: &Delta<'_>) -> bool {
        match (delta.compression, delta.stream) {
            (Compression::Rle, _) => needs::RLE && (needs::WIDE_RUNS || delta.bits <= 16),
            (Compression::Lz, _) => needs::LZ,
            (Compression::Context, &[first, ..]) => {
                (needs::CONTEXT_COLORS || delta.bits <= 8)
                    && Header(first).row_bytes(delta.stride()) <= needs::CONTEXT_ROW
            }
            _ => true,
        }
    }

    /// Forgets the palette and all that has been learned.
    pub fn reset(&mut self) {
        self.palette = &[];
        for context in &mut self.context {
            context.model.reset();
            context.keeps_model = true;
        }
    }

    /// Starts on a delta. All its pixels must be read, since the next goes on from what it teaches.
    pub fn pixels(&mut self, delta: Delta<'a>, format: ValueFormat) -> DeltaPixels<'_, 'a> {
        if !delta.palette.is_empty() {
            self.palette = delta.palette;
        }
        if delta.compression == Compression::Lz {
            self.window.fill(0);
        }
        DeltaPixels {
            decoder: self,
            delta,
            value_bytes: format.bytes(),
            state: Decoder::START,
            undecoded: delta.stride().saturating_mul(usize::from(delta.size[1])),
            at: WINDOW,
            symbols: 0,
            symbol_bits: 0,
        }
    }
}

impl DeltaPixels<'_, '_> {
    /// Skips the bits that pad a row to a whole byte.
    pub fn end_row(&mut self) {
        self.symbol_bits = 0;
    }

    /// Returns the next pixel's value, or `None` if the pixel is unchanged.
    #[inline]
    pub fn next_value(&mut self) -> Option<u32> {
        let bits = self.delta.bits;
        let mut stored = 0;
        if bits >= 8 {
            for _ in 0..bits / 8 {
                stored = (stored << 8) | u32::from(self.next_byte());
            }
        } else {
            if self.symbol_bits == 0 {
                (self.symbols, self.symbol_bits) = (self.next_byte(), 8);
            }
            stored = u32::from(self.symbols >> (8 - bits));
            self.symbols <<= bits;
            self.symbol_bits -= bits;
        }

        let palette = self.decoder.palette;
        if self.delta.key == Some(stored) {
            None
        } else if bits > 8 || palette.is_empty() {
            Some(stored)
        } else {
            Some(number_at(palette, stored as usize * self.value_bytes, self.value_bytes))
        }
    }

    #[inline(always)]
    fn next_byte(&mut self) -> u8 {
        if self.at >= WINDOW {
            self.fill_window();
        }
        self.at += 1;
        self.decoder.window[self.at - 1]
    }

    #[inline(never)]
    fn fill_window(&mut self) {
        let Delta { stream, compression, bits, .. } = self.delta;
        let count = self.undecoded.min(WINDOW);
        let DeltaDecoder { window, context, .. } = self.decoder;
        if compression == Compression::None {
            let rest = stream.get(self.state.read..).unwrap_or_default();
            window.iter_mut().zip(rest).for_each(|(to, from)| *to = *from);
            self.state.read += count;
        } else {
            let (stride, unit) = (self.delta.stride(), unit(bits, compression));
            let plane = CompressedPlane { stream, compression, stride, unit };
            decoders::decode(&mut self.state, context, plane, cells(window), 0..count);
        }
        self.undecoded -= count;
        self.at = 0;
    }
}
