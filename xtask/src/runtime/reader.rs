//! A frame in, compressed or not, and blocks of its packed pixels out.

use core::ops::Range;

use super::block::Block;
use super::layout::Bitmap;
use super::needs;
use super::stream::Stream;

pub(super) enum Reader<'a> {
    Plain(Bitmap<'a>),
    Streamed(&'a Bitmap<'a>, &'a mut Stream),
}

impl<'a> Reader<'a> {
    /// `stream` must be at its start, or have read only this frame.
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

    /// Does some work with a reader, which has a stream on the stack only if it needs one.
    #[inline(always)]
    pub fn with<T>(bitmap: &Bitmap<'_>, work: impl FnOnce(&mut Reader<'_>) -> T) -> T {
        #[inline(never)]
        fn streamed<T>(bitmap: &Bitmap<'_>, work: impl FnOnce(&mut Reader<'_>) -> T) -> T {
            let mut stream = Stream::START;
            work(&mut Reader::new(bitmap, &mut stream))
        }
        if bitmap.layout.is_compressed() {
            return streamed(bitmap, work);
        }
        work(&mut Reader::Plain(*bitmap))
    }

    /// These columns of these rows. From a stream it is only their start: at least one pixel, and
    /// at most one row.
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

    #[inline]
    pub fn is_drawn(&mut self, x: usize, y: usize) -> bool {
        self.row(x..x + 1, y).is_drawn(0)
    }
}
