//! Draws one compressed image across several strips, decoding each row only once.

use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::geometry::{Dimensions, Point};

use super::buffer::PixelBuffer;
use super::image::SpriteImage;
use super::inks::Blend;
use super::pixel_format::PixelFormat;
use super::reader::FrameReader;
use super::stream::Stream;
use super::view::View;

/// An image that remembers how far it has been decompressed.
///
/// Keep one while strips are drawn from the top down, and each row is decoded once. Any other
/// order gives the right picture too, but going back up decodes from the start again.
pub struct RowCursor<'a, C> {
    image: SpriteImage<'a, C>,
    stream: Stream,
}

impl<'a, C> SpriteImage<'a, C> {
    /// Returns a cursor at the image's first row. It holds a decoder, whose size `gridsprite sizes`
    /// shows.
    #[inline(always)]
    pub const fn rows(self) -> RowCursor<'a, C> {
        RowCursor { image: self, stream: Stream::START }
    }
}

impl<C: Blend> RowCursor<'_, C> {
    /// Draws the part of the image that the target shows.
    ///
    /// # Errors
    ///
    /// Returns any error that the target gives.
    pub fn draw<D: DrawTarget<Color = C>>(
        &mut self,
        target: &mut D,
        top_left: Point,
    ) -> Result<(), D::Error> {
        let shown = target.bounding_box();
        self.image.draw_with(&mut self.stream, target, top_left, &shown)
    }

    /// Draws the part of the image that the buffer holds, as [`SpriteImage::draw_into`] does.
    pub fn draw_into<F: PixelFormat<Color = C>>(
        &mut self,
        buffer: &mut PixelBuffer<'_, F>,
        top_left: Point,
    ) {
        if let Some(view) = View::new(&self.image, top_left, buffer.bounding_box()) {
            self.image.draw_view_into(
                &mut FrameReader::new(&self.image.bitmap, &mut self.stream),
                &view,
                buffer,
            );
        }
    }

    /// Copies one row of the frame's packed pixels into `out`, and returns the copy. Returns `None`
    /// past the last row, or if `out` is shorter than the layout's stride.
    pub fn read_row<'b>(&mut self, y: u32, out: &'b mut [u8]) -> Option<&'b [u8]> {
        let layout = self.image.bitmap.layout;
        let out = out.get_mut(..layout.stride()).filter(|_| y < u32::from(layout.height))?;
        let mut reader = FrameReader::new(&self.image.bitmap, &mut self.stream);
        let bpp = usize::from(layout.bpp);
        let mut x = 0;
        while x < usize::from(layout.width) {
            let (bytes, width) = reader.bytes(x, y as usize);
            let part = &mut out[x * bpp / 8..((x + width) * bpp).div_ceil(8)];
            part.copy_from_slice(&bytes[..part.len()]);
            x += width;
        }
        Some(out)
    }
}
