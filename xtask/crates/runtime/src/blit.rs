//! Unpacks a frame's pixels straight into a buffer. Drawing spends most of its time in these loops.
//!
//! Pixels are unpacked in groups that start on a byte boundary, with a loop for each depth, so
//! every shift is a constant. The few columns left over on each side are done one by one.

use core::ops::Range;

use super::block::{Block, rgb565, unrolled, value};
use super::needs;
use super::pixel_format::PixelFormat;
use super::reader::FrameReader;

/// Where in a buffer the rows of a frame go.
#[derive(Clone, Copy)]
pub(super) struct BufferRows {
    /// The index of the leftmost pixel of the row that the frame's first row goes to.
    pub start: usize,
    /// The distance from one row to the next, which is negative if the frame is upside down.
    pub pitch: isize,
    /// Whether each row is written from the right.
    pub mirrored: bool,
}

impl BufferRows {
    /// Describes `height` rows that lie `pitch` apart, of which the top one starts at index `top`.
    #[inline]
    pub fn new(top: usize, pitch: usize, height: usize, mirrored: bool, upside_down: bool) -> Self {
        if upside_down {
            return Self { start: top + (height - 1) * pitch, pitch: -(pitch as isize), mirrored };
        }
        Self { start: top, pitch: pitch as isize, mirrored }
    }

    /// Narrows the rows, which are `width` wide, to some of the frame's columns.
    #[inline(always)]
    fn narrowed(self, columns: Range<usize>, width: usize) -> Self {
        let skipped = if self.mirrored { width - columns.end } else { columns.start };
        Self { start: self.start + skipped, ..self }
    }

    #[inline(always)]
    fn skip(&mut self, rows: usize) {
        self.start = self.start.wrapping_add_signed(self.pitch * rows as isize);
    }
}

/// Draws frames in one set of inks. If `TRANSPARENT` is false, they must have no transparent pixel.
pub(super) struct Blitter<'a, F: PixelFormat, const TRANSPARENT: bool> {
    inks: &'a [F::Color],
    /// The first 16 inks, in the buffer's format. A value of up to 4 bits needs no bounds check.
    pixels: [F::Pixel; 16],
}

impl<'a, F: PixelFormat, const TRANSPARENT: bool> Blitter<'a, F, TRANSPARENT> {
    #[inline(always)]
    pub fn new(inks: &'a [F::Color]) -> Self {
        let pixel =
            |value: usize| F::pixel(inks.get(value).copied().unwrap_or(rgb565([0, 0]).into()));
        Self { inks, pixels: core::array::from_fn(pixel) }
    }

    /// Draws these columns and rows of a frame.
    #[inline(always)]
    pub fn blit(
        &self,
        reader: &mut FrameReader<'_>,
        columns: Range<usize>,
        mut rows: Range<usize>,
        out: &mut [F::Pixel],
        mut to: BufferRows,
    ) {
        let width = columns.end - columns.start;
        let mut x = 0;
        while rows.start < rows.end {
            let block = reader.block(columns.start + x..columns.end, rows.clone());
            let part = to.narrowed(x..x + block.width, width);
            if to.mirrored {
                self.block::<true>(&block, out, part);
            } else {
                self.block::<false>(&block, out, part);
            }
            x += block.width;
            if x == width {
                x = 0;
                rows.start += block.height;
                to.skip(block.height);
            }
        }
    }

    #[inline(always)]
    fn block<const MIRRORED: bool>(&self, block: &Block<'_>, out: &mut [F::Pixel], to: BufferRows) {
        let pixel = |value: usize| self.pixels[value];
        let painted = match block.layout.bpp {
            1 if needs::depth(1) => groups::<_, 1, 8, TRANSPARENT, MIRRORED>(block, out, to, pixel),
            2 if needs::depth(2) => groups::<_, 1, 4, TRANSPARENT, MIRRORED>(block, out, to, pixel),
            4 if needs::depth(4) => groups::<_, 2, 4, TRANSPARENT, MIRRORED>(block, out, to, pixel),
            8 if needs::depth(8) => {
                groups::<_, 4, 4, TRANSPARENT, MIRRORED>(block, out, to, |value| {
                    F::pixel(self.inks[value])
                })
            }
            16 if needs::depth(16) => return colors::<F, TRANSPARENT, MIRRORED>(block, out, to),
            _ => return,
        };
        if painted.end - painted.start < block.width {
            edges::<F>(*block, painted, self.inks, out, to);
        }
    }
}

/// Draws the columns that make whole groups, and returns their range. A group has `PIXELS` pixels
/// in `BYTES` bytes.
#[inline(always)]
fn groups<
    P,
    const BYTES: usize,
    const PIXELS: usize,
    const TRANSPARENT: bool,
    const MIRRORED: bool,
>(
    block: &Block<'_>,
    out: &mut [P],
    to: BufferRows,
    pixel: impl Fn(usize) -> P,
) -> Range<usize> {
    let bpp = 8 * BYTES / PIXELS;
    let before = (block.first.wrapping_neg() % (8 / bpp)).min(block.width);
    let count = (block.width - before) / PIXELS;
    let columns = before..before + count * PIXELS;
    if count == 0 {
        return columns;
    }

    let mut to = to.narrowed(columns.clone(), block.width);
    let mut from = (block.first + before) * bpp / 8;
    for _ in 0..block.height {
        let packed = block.values[from..from + count * BYTES].as_chunks::<BYTES>().0.iter();
        let row = out[to.start..to.start + count * PIXELS].as_chunks_mut::<PIXELS>().0.iter_mut();
        if MIRRORED {
            for (packed, out) in packed.zip(row.rev()) {
                group::<P, BYTES, PIXELS, TRANSPARENT, MIRRORED>(packed, out, &pixel);
            }
        } else {
            for (packed, out) in packed.zip(row) {
                group::<P, BYTES, PIXELS, TRANSPARENT, MIRRORED>(packed, out, &pixel);
            }
        }
        from += block.layout.stride();
        to.skip(1);
    }
    columns
}

/// Unpacks one group of pixels. `pixel` looks up a value's ink.
#[inline(always)]
pub(super) fn group<
    P,
    const BYTES: usize,
    const PIXELS: usize,
    const TRANSPARENT: bool,
    const MIRRORED: bool,
>(
    packed: &[u8; BYTES],
    out: &mut [P; PIXELS],
    pixel: &impl Fn(usize) -> P,
) {
    unrolled!(for x in 0..PIXELS {
        let value = value(packed, x, 8 * BYTES / PIXELS);
        if !TRANSPARENT || value != 0 {
            out[mirror::<MIRRORED>(x, PIXELS)] = pixel(value);
        }
    });
}

/// Draws the few columns on either side of the `painted` ones, a pixel at a time.
#[inline(never)]
fn edges<F: PixelFormat>(
    block: Block<'_>,
    painted: Range<usize>,
    inks: &[F::Color],
    out: &mut [F::Pixel],
    to: BufferRows,
) {
    let bpp = usize::from(block.layout.bpp);
    for x in (0..painted.start).chain(painted.end..block.width) {
        let mut to = to.narrowed(x..x + 1, block.width);
        let bit = (block.first + x) * bpp;
        let shift = 8 - bpp - bit % 8;
        for &byte in
            block.values[bit / 8..].iter().step_by(block.layout.stride()).take(block.height)
        {
            let value = usize::from(byte >> shift) % (1 << bpp);
            if value != 0 || !block.layout.transparent {
                out[to.start] = F::pixel(inks[value]);
            }
            to.skip(1);
        }
    }
}

/// Draws a block of 16-bit pixels.
#[inline(always)]
fn colors<F: PixelFormat, const TRANSPARENT: bool, const MIRRORED: bool>(
    block: &Block<'_>,
    out: &mut [F::Pixel],
    mut to: BufferRows,
) {
    let layout = block.layout;
    for y in 0..block.height {
        let (colors, _) = block.colors[y * layout.stride()..][..2 * block.width].as_chunks::<2>();
        let mask = &block.values[y * layout.mask_stride()..];
        let row = &mut out[to.start..][..block.width];
        for (x, &color) in colors.iter().enumerate() {
            if !TRANSPARENT || value(mask, block.first + x, 1) != 0 {
                row[mirror::<MIRRORED>(x, block.width)] = F::pixel(rgb565(color).into());
            }
        }
        to.skip(1);
    }
}

#[inline(always)]
fn mirror<const MIRRORED: bool>(index: usize, length: usize) -> usize {
    if MIRRORED { length - 1 - index } else { index }
}
