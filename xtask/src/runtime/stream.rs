//! A compressed frame in, and any of its bytes out, through a window on the latest ones.

use core::cell::Cell;
use core::ops::Range;

use super::block::Block;
use super::decoder::{Decoder, Plane, cells};
use super::layout::{Bitmap, FrameLayout};
use super::{decoders, needs};

/// How many bytes back a stream may copy from. It reaches the row above on a screen 800 pixels wide,
/// and with the calls around it, still fits in 1.25 KiB of stack.
pub(crate) const WINDOW: usize = 816;
/// The part of the window that a 16-bit frame gives to its mask, if it has one.
pub(crate) const MASK_WINDOW: usize = 64;

/// Decodes one frame. Reading on is quick; reading back past the window starts the frame again.
pub(super) struct Stream {
    window: [u8; if needs::COMPRESSION { WINDOW } else { 0 }],
    pixels: Progress,
    mask: Progress,
}

#[derive(Clone, Copy)]
struct Progress {
    decoder: Decoder,
    /// How many bytes have been decoded.
    decoded: usize,
}

impl Stream {
    pub const START: Self = Self { window: [0; _], pixels: Progress::START, mask: Progress::START };

    /// Whether the whole of such a frame fits in the window.
    #[inline]
    pub fn holds_all(layout: FrameLayout) -> bool {
        layout.pixel_bytes() <= WINDOW && layout.mask_stride() == 0
    }

    /// A frame that it holds all of.
    #[inline]
    pub fn all(&mut self, bitmap: &Bitmap<'_>) -> &[u8] {
        let bytes = self.pixels(bitmap)(0..bitmap.layout.pixel_bytes()).len();
        &self.window[..bytes]
    }

    /// For a frame with no mask: a way to get the first of some bytes, and as many more as lie
    /// together in the window.
    #[inline(always)]
    pub fn pixels<'a>(
        &'a mut self,
        bitmap: &'a Bitmap<'_>,
    ) -> impl FnMut(Range<usize>) -> &'a [Cell<u8>] + 'a {
        let window = cells(&mut self.window);
        let progress = &mut self.pixels;
        let bitmap: &'a Bitmap<'a> = bitmap;
        #[inline(always)]
        move |wanted| {
            &window[progress.find(pixel_plane(bitmap.data, bitmap.layout), window, wanted)]
        }
    }

    /// The first of these pixels of a row, and as many more as lie together in the window.
    #[inline(never)]
    pub fn row(&mut self, bitmap: &Bitmap<'_>, columns: Range<usize>, y: usize) -> Block<'_> {
        let layout = bitmap.layout;
        let mut block =
            Block { values: &[], first: 0, colors: &[], width: columns.len(), height: 1, layout };
        let mut window = &mut self.window[..];
        let mut stream = bitmap.data;

        if layout.mask_stride() > 0 {
            // The length of the pixels' stream comes first, and the mask's stream last.
            let length = u32::from_be_bytes([stream[0], stream[1], stream[2], stream[3]]);
            stream = &stream[4..];
            let plane = Plane {
                stride: layout.mask_stride(),
                unit: 1,
                ..pixel_plane(&stream[length as usize..], layout)
            };
            let mask_window: &mut [u8];
            (mask_window, window) = window.split_at_mut(MASK_WINDOW);
            let start = y * plane.stride;
            let wanted = start + columns.start / 8..start + columns.end.div_ceil(8);
            let found = self.mask.find(plane, cells(mask_window), wanted);
            block.values = &mask_window[found];
            block.first = columns.start % 8;
            block.width = block.width.min(8 * block.values.len() - block.first);
        }

        let bpp = usize::from(layout.bpp);
        let start = y * layout.stride();
        let wanted = start + columns.start * bpp / 8..start + (columns.end * bpp).div_ceil(8);
        let found = self.pixels.find(pixel_plane(stream, layout), cells(window), wanted);
        let bytes = &window[found];
        let skipped = columns.start * bpp % 8 / bpp;
        block.width = block.width.min(8 * bytes.len() / bpp - skipped);
        if layout.is_direct() {
            block.colors = bytes;
        } else {
            block.values = bytes;
            block.first = skipped;
        }
        block
    }
}

#[inline(always)]
fn pixel_plane(stream: &[u8], layout: FrameLayout) -> Plane<'_> {
    let unit = if layout.is_direct() { 2 } else { 1 };
    Plane { stream, compression: layout.compression, stride: layout.stride(), unit }
}

impl Progress {
    const START: Self = Self { decoder: Decoder::START, decoded: 0 };

    /// Brings the wanted bytes of a plane into the window, up to where it wraps around, and says
    /// where they are.
    #[inline(always)]
    fn find(
        &mut self,
        plane: Plane<'_>,
        window: &[Cell<u8>],
        wanted: Range<usize>,
    ) -> Range<usize> {
        if wanted.start + window.len() < self.decoded {
            *self = Self::START;
            window.iter().for_each(|byte| byte.set(0));
        }
        let start = wanted.start % window.len();
        let length = (wanted.end - wanted.start).min(window.len() - start);
        while self.decoded < wanted.start + length {
            let at = self.decoded % window.len();
            let count = (wanted.start + length - self.decoded).min(window.len() - at);
            self.decoded += count;
            decoders::decode(&mut self.decoder, plane, window, at..at + count);
        }
        start..start + length
    }
}
