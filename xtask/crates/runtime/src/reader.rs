//! Hands out blocks of a frame's packed pixels, whether or not the frame is compressed.

use core::ops::Range;

use super::block::Block;
use super::layout::{Bitmap, FrameLayout};
use super::needs;
use super::soft::{ALPHA_THRESHOLD, SoftBlock};
use super::stream::Stream;

pub(super) enum FrameReader<'a> {
    /// The whole frame is at hand, in flash or already decoded into a window.
    Plain(Bitmap<'a>),
    /// The frame is decoded as it is read.
    Streamed(&'a Bitmap<'a>, &'a mut Stream),
}

impl<'a> FrameReader<'a> {
    /// Starts reading a frame. `stream` must be new, or have read only this frame.
    #[inline(always)]
    pub fn new(bitmap: &'a Bitmap<'a>, stream: &'a mut Stream) -> Self {
        let layout = bitmap.layout;
        if !layout.is_compressed() {
            Self::Plain(*bitmap)
        } else if Stream::holds_all(layout) {
            Self::Plain(Bitmap { data: stream.all(bitmap), layout })
        } else {
            Self::Streamed(bitmap, stream)
        }
    }

    /// Calls `work` with a reader. A stream is put on the stack only if the frame is compressed.
    #[inline(always)]
    pub fn with<T>(bitmap: &Bitmap<'_>, work: impl FnOnce(&mut FrameReader<'_>) -> T) -> T {
        #[inline(never)]
        fn streamed<T>(bitmap: &Bitmap<'_>, work: impl FnOnce(&mut FrameReader<'_>) -> T) -> T {
            let mut stream = Stream::START;
            work(&mut FrameReader::new(bitmap, &mut stream))
        }
        if bitmap.layout.is_compressed() {
            return streamed(bitmap, work);
        }
        work(&mut FrameReader::Plain(*bitmap))
    }

    /// Returns a block with these columns and rows. A stream returns only the start of them: at
    /// least one pixel, and at most one row.
    #[inline(always)]
    pub fn block(&mut self, columns: Range<usize>, rows: Range<usize>) -> Block<'_> {
        let Bitmap { data, layout } = match self {
            Self::Streamed(bitmap, stream) if needs::COMPRESSION => {
                return stream.row(bitmap, columns, rows.start);
            }
            // This never happens. It lets the compiler drop streams from assets that have none.
            Self::Streamed(bitmap, _) => **bitmap,
            Self::Plain(bitmap) => *bitmap,
        };
        let pixels = &data[rows.start * layout.stride()..];
        let (values, colors) = if layout.is_direct() {
            let mask = &data[layout.pixel_bytes() + rows.start * layout.mask_stride()..];
            (mask, &pixels[2 * columns.start..])
        } else {
            (pixels, &[][..])
        };
        let width = columns.end - columns.start;
        let height = rows.end - rows.start;
        Block { values, first: columns.start, colors, width, height, layout }
    }

    #[inline(always)]
    pub fn row(&mut self, columns: Range<usize>, y: usize) -> Block<'_> {
        self.block(columns, y..y + 1)
    }

    /// Does what [`Self::block`] does, but also for soft alpha and 24-bit pixels.
    #[inline]
    pub fn soft_block(&mut self, columns: Range<usize>, rows: Range<usize>) -> SoftBlock<'_> {
        match self {
            Self::Streamed(bitmap, stream) if needs::COMPRESSION => {
                let (pixels, mask, width) = stream.planes(bitmap, columns, rows.start);
                SoftBlock::new(bitmap.layout, pixels, mask, [width, 1])
            }
            Self::Streamed(bitmap, _) => SoftBlock::of_plain(**bitmap, columns, rows),
            Self::Plain(bitmap) => SoftBlock::of_plain(*bitmap, columns, rows),
        }
    }

    /// Returns some of a row's bytes, starting at pixel `x`, and how many pixels they hold.
    pub fn bytes(&mut self, x: usize, y: usize) -> (&[u8], usize) {
        let layout = self.layout();
        let columns = x..usize::from(layout.width);
        let start = x * usize::from(layout.bpp) / 8;
        match self {
            Self::Streamed(bitmap, stream) => {
                let (pixels, _, width) = stream.planes(bitmap, columns, y);
                (pixels.bytes, width)
            }
            Self::Plain(bitmap) => (&bitmap.data[y * layout.stride() + start..], columns.len()),
        }
    }

    #[inline(always)]
    fn layout(&self) -> FrameLayout {
        match self {
            Self::Plain(bitmap) => bitmap.layout,
            Self::Streamed(bitmap, _) => bitmap.layout,
        }
    }

    #[inline]
    pub fn is_drawn(&mut self, x: usize, y: usize) -> bool {
        if self.layout().uses_soft_blocks() {
            return self.soft_block(x..x + 1, y..y + 1).alpha(0, 0) >= ALPHA_THRESHOLD;
        }
        self.row(x..x + 1, y).is_drawn(0)
    }
}
