//! Reads any part of a compressed frame, through a ring buffer that holds the bytes decoded last.

use core::cell::Cell;
use core::ops::Range;

use super::block::Block;
use super::context::ContextDecoder;
use super::decoder::{CompressedPlane, Decoder, cells, unit};
use super::layout::{Bitmap, FrameLayout};
use super::soft::PackedRows;
use super::{decoders, needs};

/// The size of the ring buffer, and so the furthest back that a stream may copy from.
///
/// It reaches the row above on a screen 800 pixels wide. Together with the calls around it, it
/// still fits in 1.25 KiB of stack.
pub const WINDOW: usize = 816;

/// Returns how many bytes of the window a frame's mask or alpha plane gets. The rest, which is for
/// its colours, holds a whole number of pixels.
#[inline(always)]
pub const fn mask_window(bpp: u8, mask_bpp: u8) -> usize {
    if bpp == 16 && mask_bpp == 1 {
        return 64;
    }
    (WINDOW * mask_bpp as usize / (bpp + mask_bpp) as usize).next_multiple_of(6)
}

/// Decodes one frame. Reading on is quick; reading back past the window starts the frame again.
pub(super) struct Stream {
    window: [u8; if needs::COMPRESSION { WINDOW } else { 0 }],
    pixels: PlaneCursor<{ needs::CONTEXT as usize }>,
    mask: PlaneCursor<{ needs::CONTEXT_MASKS as usize }>,
}

/// How far one plane of a frame has been decoded. `CONTEXTS` is 1 if the plane may be
/// context-coded, and otherwise 0.
struct PlaneCursor<const CONTEXTS: usize> {
    decoder: Decoder,
    context: [ContextDecoder; CONTEXTS],
    /// How many bytes have been decoded.
    decoded: usize,
}

impl Stream {
    pub const START: Self =
        Self { window: [0; _], pixels: PlaneCursor::START, mask: PlaneCursor::START };

    /// Returns whether the whole of a frame with this layout fits in the window.
    #[inline]
    pub fn holds_all(layout: FrameLayout) -> bool {
        layout.pixel_bytes() <= WINDOW && layout.mask_stride() == 0
    }

    /// Decodes and returns the whole of a frame for which [`Self::holds_all`] is true.
    #[inline]
    pub fn all(&mut self, bitmap: &Bitmap<'_>) -> &[u8] {
        let bytes = self.pixels(bitmap)(0..bitmap.layout.pixel_bytes()).len();
        &self.window[..bytes]
    }

    /// Returns a function that reads a frame with no mask. Given a range of bytes, that returns as
    /// many from its start as are consecutive in the window.
    #[inline(always)]
    pub fn pixels<'a>(
        &'a mut self,
        bitmap: &'a Bitmap<'_>,
    ) -> impl FnMut(Range<usize>) -> &'a [Cell<u8>] + 'a {
        let window = cells(&mut self.window);
        let cursor = &mut self.pixels;
        let bitmap: &'a Bitmap<'a> = bitmap;
        #[inline(always)]
        move |wanted| &window[cursor.find(pixel_plane(bitmap.data, bitmap.layout), window, wanted)]
    }

    /// Returns a block of these columns of row `y`, cut short where the window wraps around.
    #[inline(never)]
    pub fn row(&mut self, bitmap: &Bitmap<'_>, columns: Range<usize>, y: usize) -> Block<'_> {
        let layout = bitmap.layout;
        let (pixels, mask, width) = self.planes(bitmap, columns, y);
        let (values, colors) =
            if layout.is_direct() { (mask, pixels.bytes) } else { (pixels, &[][..]) };
        Block { values: values.bytes, first: values.first, colors, width, height: 1, layout }
    }

    /// Returns the pixels and the mask of these columns of row `y`, and how many columns they hold
    /// before the window wraps around.
    #[inline(always)]
    pub fn planes(
        &mut self,
        bitmap: &Bitmap<'_>,
        columns: Range<usize>,
        y: usize,
    ) -> (PackedRows<'_>, PackedRows<'_>, usize) {
        let layout = bitmap.layout;
        let mut width = columns.len();
        let mut window = &mut self.window[..];
        let mut stream = bitmap.data;
        let mut mask = PackedRows::NONE;

        if layout.mask_stride() > 0 {
            // The length of the pixels' stream comes first, and the mask's stream last.
            let length = u32::from_be_bytes([stream[0], stream[1], stream[2], stream[3]]);
            stream = &stream[4..];
            let plane = CompressedPlane {
                stride: layout.mask_stride(),
                unit: 1,
                ..pixel_plane(&stream[length as usize..], layout)
            };
            let (bpp, mask_bpp) =
                if needs::SOFT { (layout.bpp, layout.mask_bpp()) } else { (16, 1) };
            let for_mask: &mut [u8];
            (for_mask, window) = window.split_at_mut(mask_window(bpp, mask_bpp));
            mask = self.mask.row(plane, for_mask, mask_bpp.into(), &columns, y);
            width = width.min(mask.width());
        }
        let pixels =
            self.pixels.row(pixel_plane(stream, layout), window, layout.bpp.into(), &columns, y);
        (pixels, mask, width.min(pixels.width()))
    }
}

#[inline(always)]
fn pixel_plane(stream: &[u8], layout: FrameLayout) -> CompressedPlane<'_> {
    let unit = if layout.uses_soft_blocks() {
        unit(layout.bpp, layout.compression)
    } else {
        // Only a 16-bit pixel is a unit of two bytes.
        1 + usize::from(layout.is_direct())
    };
    CompressedPlane { stream, compression: layout.compression, stride: layout.stride(), unit }
}

impl<const CONTEXTS: usize> PlaneCursor<CONTEXTS> {
    const START: Self =
        Self { decoder: Decoder::START, context: [ContextDecoder::BLANK; CONTEXTS], decoded: 0 };

    /// Returns these columns of one of a plane's rows, cut short where the window wraps around.
    #[inline(always)]
    fn row<'a>(
        &mut self,
        plane: CompressedPlane<'_>,
        window: &'a mut [u8],
        bpp: usize,
        columns: &Range<usize>,
        y: usize,
    ) -> PackedRows<'a> {
        let start = y * plane.stride;
        let wanted = start + columns.start * bpp / 8..start + (columns.end * bpp).div_ceil(8);
        let found = self.find(plane, cells(window), wanted);
        PackedRows { bytes: &window[found], first: columns.start * bpp % 8 / bpp, stride: 0, bpp }
    }

    /// Decodes until the wanted bytes are in the window, and returns where they are in it. The
    /// range is cut short where the window wraps around.
    #[inline(always)]
    fn find(
        &mut self,
        plane: CompressedPlane<'_>,
        window: &[Cell<u8>],
        wanted: Range<usize>,
    ) -> Range<usize> {
        if wanted.start + window.len() < self.decoded {
            (self.decoder, self.decoded) = (Decoder::START, 0);
            window.iter().for_each(|byte| byte.set(0));
        }
        let start = wanted.start % window.len();
        let length = (wanted.end - wanted.start).min(window.len() - start);
        while self.decoded < wanted.start + length {
            let at = self.decoded % window.len();
            let count = (wanted.start + length - self.decoded).min(window.len() - at);
            self.decoded += count;
            decoders::decode(&mut self.decoder, &mut self.context, plane, window, at..at + count);
        }
        start..start + length
    }
}
