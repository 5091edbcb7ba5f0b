//! Unpacks the visible part of a map's tile straight into a buffer.
//!
//! A screen has a thousand tiles or more, and clipping each as a sprite would take as long as
//! drawing its pixels. Here the tile comes already clipped, and the inks are converted once for all
//! tiles.

use core::ops::Range;

use super::blit::group;
use super::block::{rgb565, unrolled, value};
use super::needs;
use super::pixel_format::PixelFormat;
use super::stack::{CellSpan, TileFrame};
use super::table::ink_offset;

/// How many pixels are unpacked at a time.
const GROUP_PIXELS: usize = 8;
/// How many inks a value of up to 4 bits can index.
const SMALL_INKS: usize = 16;

pub(super) struct TileBlitter<'a, F: PixelFormat> {
    inks: &'a [F::Color],
    /// The first inks, in the buffer's format. There are 16 from the start of every sub-palette, so
    /// a value of up to 4 bits needs no bounds check.
    pixels: [F::Pixel; needs::MAX_FIRST_INK + SMALL_INKS],
}

/// A range of a frame's columns or rows, and the distance between them in the buffer.
struct SourceRange {
    source: Range<usize>,
    step: isize,
}

/// Returns whether a tile is uncompressed values with no soft alpha, as nearly every tile is.
#[inline(always)]
pub(super) fn can_blit(tile: &TileFrame) -> bool {
    !tile.layout.uses_soft_blocks() && !tile.layout.is_compressed() && !tile.layout.is_direct()
}

impl<'a, F: PixelFormat> TileBlitter<'a, F> {
    #[inline(always)]
    pub fn new(inks: &'a [F::Color]) -> Self {
        let black: F::Color = rgb565([0, 0]).into();
        if needs::SUBPALETTES == 0 {
            let pixel = |value: usize| F::pixel(inks.get(value).copied().unwrap_or(black));
            return Self { inks, pixels: core::array::from_fn(pixel) };
        }
        // `from_fn` takes less flash, but would put a long table on the stack twice.
        let mut blitter = Self { inks, pixels: [F::pixel(black); _] };
        for (pixel, &ink) in blitter.pixels.iter_mut().zip(inks) {
            *pixel = F::pixel(ink);
        }
        blitter
    }

    /// Draws part of a tile. Its top left pixel goes to `out[at]`, and the buffer's rows lie
    /// `pitch` apart.
    #[inline(always)]
    pub fn blit(
        &self,
        tile: &TileFrame,
        [x, y]: [CellSpan; 2],
        out: &mut [F::Pixel],
        mut at: usize,
        pitch: usize,
    ) {
        let flips = tile.cell.flips();
        // A tile is transposed only if it is square.
        let mut range = |span: CellSpan, length: u16, is_flipped: bool, step: usize| {
            if !is_flipped {
                return SourceRange {
                    source: span.inset..span.inset + span.count,
                    step: step as isize,
                };
            }
            at += (span.count - 1) * step;
            let end = usize::from(length) - span.inset;
            SourceRange { source: end - span.count..end, step: -(step as isize) }
        };
        let across = range(x, tile.layout.width, flips.x, 1);
        let down = range(y, tile.layout.height, flips.y, pitch);
        let (columns, rows) = if flips.transposed { (down, across) } else { (across, down) };

        let pixels = &self.pixels[ink_offset(tile.first_ink)..][..SMALL_INKS];
        let cached = |value: usize| pixels[value];
        match tile.layout.bpp {
            1 if needs::depth(1) => blit_columns::<_, 1>(tile, columns, rows, out, at, cached),
            2 if needs::depth(2) => blit_columns::<_, 2>(tile, columns, rows, out, at, cached),
            4 if needs::depth(4) => blit_columns::<_, 4>(tile, columns, rows, out, at, cached),
            // A group of 8 bits has at most one sub-palette.
            8 if needs::depth(8) => blit_columns::<_, 8>(tile, columns, rows, out, at, |value| {
                F::pixel(self.inks[value])
            }),
            _ => {}
        }
    }
}

/// Draws the columns in order, a group at a time where it can. The first pixel goes to `out[at]`.
#[inline(always)]
fn blit_columns<P, const BPP: usize>(
    tile: &TileFrame,
    columns: SourceRange,
    rows: SourceRange,
    out: &mut [P],
    mut at: usize,
    pixel: impl Fn(usize) -> P,
) {
    let stride = (usize::from(tile.layout.width) * BPP).div_ceil(8);
    let bytes = &tile.bytes[rows.source.start * stride..rows.source.end * stride];
    let transparent = tile.layout.transparent;
    let mut x = columns.source.start;
    while x < columns.source.end {
        let mut rest = Columns { bytes: &bytes[x * BPP / 8..], stride, out, at, step: rows.step };
        let is_group = x.is_multiple_of(GROUP_PIXELS) && x + GROUP_PIXELS <= columns.source.end;
        let width = match (is_group, columns.step, transparent) {
            (true, 1, false) => rest.groups::<BPP, false, false>(&pixel),
            (true, 1, true) => rest.groups::<BPP, true, false>(&pixel),
            (true, -1, false) => rest.groups::<BPP, false, true>(&pixel),
            (true, -1, true) => rest.groups::<BPP, true, true>(&pixel),
            (true, column_step, _) => {
                // Only this copy need be in memory for the call. `rest` can stay in registers.
                let Columns { bytes, stride, out, at, step } = rest;
                let mut copy = Columns { bytes, stride, out, at, step };
                copy.transposed_group::<BPP>(column_step, transparent, &pixel)
            }
            (false, _, false) => rest.column::<BPP, false>(x % (8 / BPP), &pixel),
            (false, _, true) => rest.column::<BPP, true>(x % (8 / BPP), &pixel),
        };
        x += width;
        at = at.wrapping_add_signed(columns.step * width as isize);
    }
}

/// The columns of a frame that are still to be drawn. Each method draws the first few, from top to
/// bottom, and returns how many.
struct Columns<'a, P> {
    bytes: &'a [u8],
    stride: usize,
    out: &'a mut [P],
    at: usize,
    step: isize,
}

impl<P> Columns<'_, P> {
    /// Draws one group of columns whose pixels are adjacent in the buffer.
    #[inline(always)]
    fn groups<const BPP: usize, const TRANSPARENT: bool, const MIRRORED: bool>(
        &mut self,
        pixel: &impl Fn(usize) -> P,
    ) -> usize {
        let mut at = if MIRRORED { self.at - (GROUP_PIXELS - 1) } else { self.at };
        // Knowing the last valid index lets the compiler check bounds with one comparison a row.
        let last = self.out.len().checked_sub(GROUP_PIXELS);
        let (Some(last_from), Some(last_at)) = (self.bytes.len().checked_sub(BPP), last) else {
            return GROUP_PIXELS;
        };
        let mut from = 0;
        while from <= last_from && at <= last_at {
            if let (Some(packed), Some(out)) =
                (self.bytes[from..].first_chunk(), self.out[at..].first_chunk_mut())
            {
                group::<P, BPP, GROUP_PIXELS, TRANSPARENT, MIRRORED>(packed, out, pixel);
            }
            from += self.stride;
            at = at.wrapping_add_signed(self.step);
        }
        GROUP_PIXELS
    }

    /// Draws one group of columns of a transposed tile, whose pixels go `column_step` apart.
    #[inline(never)]
    fn transposed_group<const BPP: usize>(
        &mut self,
        column_step: isize,
        transparent: bool,
        pixel: &impl Fn(usize) -> P,
    ) -> usize {
        let mut start = self.at;
        for row in self.bytes.chunks(self.stride) {
            let Some(packed) = row.first_chunk::<BPP>() else { break };
            unrolled!(for x in 0..GROUP_PIXELS {
                let value = value(packed, x, BPP);
                // One comparison skips value 0 in a transparent tile, and nothing in any other.
                if value >= usize::from(transparent) {
                    self.out[start.wrapping_add_signed(column_step * x as isize)] = pixel(value);
                }
            });
            start = start.wrapping_add_signed(self.step);
        }
        GROUP_PIXELS
    }

    /// Draws one column. `within` is the position of its pixels within their bytes.
    #[inline(always)]
    fn column<const BPP: usize, const TRANSPARENT: bool>(
        &mut self,
        within: usize,
        pixel: &impl Fn(usize) -> P,
    ) -> usize {
        let mut at = self.at;
        let mut from = 0;
        while let Some(&byte) = self.bytes.get(from) {
            let value = value(&[byte], within, BPP);
            if !TRANSPARENT || value != 0 {
                self.out[at] = pixel(value);
            }
            from += self.stride;
            at = at.wrapping_add_signed(self.step);
        }
        1
    }
}
