//! Part of one tile in, and its colours in a buffer out.
//!
//! A screen has a thousand tiles or more, and clipping each as a sprite would take as long as its
//! pixels do. Here the pass has clipped it, and the inks are looked up once for all.

use core::ops::Range;

use super::block::{rgb565, unrolled, value};
use super::needs;
use super::paint::group;
use super::pass::{Slice, Tile};
use super::pixel_format::PixelFormat;

/// Pixels are painted this many at a time.
const GROUP: usize = 8;

pub(super) struct Stamper<'a, F: PixelFormat> {
    inks: &'a [F::Color],
    /// The first inks, in the buffer's format. Values of up to 4 bits index it with no check.
    pixels: [F::Pixel; 16],
}

/// Some columns or rows of a frame, and how far apart they go in the buffer.
struct Run {
    source: Range<usize>,
    step: isize,
}

/// Whether a tile's bytes are values alone, as nearly every tile's are.
#[inline(always)]
pub(super) fn takes(tile: &Tile) -> bool {
    !tile.layout.is_soft() && !tile.layout.is_compressed() && !tile.layout.is_direct()
}

impl<'a, F: PixelFormat> Stamper<'a, F> {
    #[inline(always)]
    pub fn new(inks: &'a [F::Color]) -> Self {
        let pixel =
            |value: usize| F::pixel(inks.get(value).copied().unwrap_or(rgb565([0, 0]).into()));
        Self { inks, pixels: core::array::from_fn(pixel) }
    }

    /// The part's top left pixel goes to `out[at]`, and its rows lie `pitch` apart.
    #[inline(always)]
    pub fn stamp(
        &self,
        tile: &Tile,
        [x, y]: [Slice; 2],
        out: &mut [F::Pixel],
        mut at: usize,
        pitch: usize,
    ) {
        let flips = tile.cell.flips();
        // A tile is transposed only if it is square.
        let mut run = |slice: Slice, length: u16, is_flipped: bool, step: usize| {
            if !is_flipped {
                return Run { source: slice.inset..slice.inset + slice.count, step: step as isize };
            }
            at += (slice.count - 1) * step;
            let end = usize::from(length) - slice.inset;
            Run { source: end - slice.count..end, step: -(step as isize) }
        };
        let across = run(x, tile.layout.width, flips.x, 1);
        let down = run(y, tile.layout.height, flips.y, pitch);
        let (columns, rows) = if flips.transposed { (down, across) } else { (across, down) };

        let few = |value: usize| self.pixels[value];
        match tile.layout.bpp {
            1 if needs::depth(1) => paint::<_, 1>(tile, columns, rows, out, at, few),
            2 if needs::depth(2) => paint::<_, 2>(tile, columns, rows, out, at, few),
            4 if needs::depth(4) => paint::<_, 4>(tile, columns, rows, out, at, few),
            8 if needs::depth(8) => {
                paint::<_, 8>(tile, columns, rows, out, at, |value| F::pixel(self.inks[value]))
            }
            _ => {}
        }
    }
}

/// Goes through the columns, a group at a time where it can. The first pixel goes to `out[at]`.
#[inline(always)]
fn paint<P, const BPP: usize>(
    tile: &Tile,
    columns: Run,
    rows: Run,
    out: &mut [P],
    mut at: usize,
    pixel: impl Fn(usize) -> P,
) {
    let stride = (usize::from(tile.layout.width) * BPP).div_ceil(8);
    let bytes = &tile.bytes[rows.source.start * stride..rows.source.end * stride];
    let mut x = columns.source.start;
    while x < columns.source.end {
        let mut band = Band { bytes: &bytes[x * BPP / 8..], stride, out, at, step: rows.step };
        let is_group = x.is_multiple_of(GROUP) && x + GROUP <= columns.source.end;
        let width = match (is_group, columns.step, tile.layout.transparent) {
            (true, 1, false) => band.groups::<BPP, false, false>(&pixel),
            (true, 1, true) => band.groups::<BPP, true, false>(&pixel),
            (true, -1, false) => band.groups::<BPP, false, true>(&pixel),
            (true, -1, true) => band.groups::<BPP, true, true>(&pixel),
            (true, apart, skips) => band.spread::<BPP>(apart, skips, &pixel),
            (false, _, skips) => band.column::<BPP>(x % (8 / BPP), skips, &pixel),
        };
        x += width;
        at = at.wrapping_add_signed(columns.step * width as isize);
    }
}

/// A frame's rows from some column on, and where they go. Each method says how wide it has painted.
struct Band<'a, P> {
    bytes: &'a [u8],
    stride: usize,
    out: &'a mut [P],
    at: usize,
    step: isize,
}

impl<P> Band<'_, P> {
    #[inline(always)]
    fn groups<const BPP: usize, const SKIPS: bool, const MIRRORED: bool>(
        &mut self,
        pixel: &impl Fn(usize) -> P,
    ) -> usize {
        let mut at = if MIRRORED { self.at - (GROUP - 1) } else { self.at };
        // With the last place known, one comparison a row shows the compiler that a group fits.
        let last = self.out.len().checked_sub(GROUP);
        let (Some(last_from), Some(last_at)) = (self.bytes.len().checked_sub(BPP), last) else {
            return GROUP;
        };
        let mut from = 0;
        while from <= last_from && at <= last_at {
            if let (Some(packed), Some(out)) =
                (self.bytes[from..].first_chunk(), self.out[at..].first_chunk_mut())
            {
                group::<P, BPP, GROUP, SKIPS, MIRRORED>(packed, out, pixel);
            }
            from += self.stride;
            at = at.wrapping_add_signed(self.step);
        }
        GROUP
    }

    /// For a transposed tile, whose pixels go `apart` from each other.
    #[inline(always)]
    fn spread<const BPP: usize>(
        &mut self,
        apart: isize,
        skips: bool,
        pixel: &impl Fn(usize) -> P,
    ) -> usize {
        let mut start = self.at;
        for row in self.bytes.chunks(self.stride) {
            let Some(packed) = row.first_chunk::<BPP>() else { break };
            unrolled!(for x in 0..GROUP {
                let value = value(packed, x, BPP);
                if value >= usize::from(skips) {
                    self.out[start.wrapping_add_signed(apart * x as isize)] = pixel(value);
                }
            });
            start = start.wrapping_add_signed(self.step);
        }
        GROUP
    }

    /// `within` says which pixel of its byte each is.
    #[inline(always)]
    fn column<const BPP: usize>(
        &mut self,
        within: usize,
        skips: bool,
        pixel: &impl Fn(usize) -> P,
    ) -> usize {
        let mut at = self.at;
        let mut from = 0;
        while let Some(&byte) = self.bytes.get(from) {
            let value = value(&[byte], within, BPP);
            if value >= usize::from(skips) {
                self.out[at] = pixel(value);
            }
            from += self.stride;
            at = at.wrapping_add_signed(self.step);
        }
        1
    }
}
