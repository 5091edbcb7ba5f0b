//! Draws straight into a program's own frame buffer, or into a strip of the screen.

use core::convert::Infallible;

use embedded_graphics::Pixel;
use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::geometry::{Dimensions, Point, Size};
use embedded_graphics::pixelcolor::{PixelColor, Rgb565};
use embedded_graphics::primitives::{PointsIter, Rectangle};

use super::blend::for_each_patch;
use super::blit::{Blitter, BufferRows};
use super::image::SpriteImage;
use super::inks::Blend;
use super::pixel_format::{Bytes, Colors, PixelFormat, Words};
use super::reader::FrameReader;
use super::view::View;
use super::{runs, soft_blit};

/// Rows of pixels that the program owns: a whole frame buffer, or a strip of the screen.
///
/// [`SpriteImage::draw_into`] writes straight into it. It is also a `DrawTarget`, for text and
/// shapes. Each constructor takes the pixels and their width, and uses as many whole rows as fit.
pub struct PixelBuffer<'a, F: PixelFormat> {
    pub(super) pixels: &'a mut [F::Pixel],
    pub(super) width: usize,
    /// Where its first pixel is on the screen.
    origin: Point,
    /// The part of the screen that it holds and that may be drawn in.
    clip: Rectangle,
}

impl<'a, C: PixelColor + From<Rgb565>> PixelBuffer<'a, Colors<C>> {
    /// Wraps pixels of the display's colour type.
    pub fn new(pixels: &'a mut [C], width: usize) -> Self {
        Self::of(pixels, width)
    }
}

impl<'a> PixelBuffer<'a, Bytes<true>> {
    /// Wraps RGB565 pixels with the high byte first, as SPI panels take them.
    pub fn big_endian(bytes: &'a mut [u8], width: usize) -> Self {
        Self::of(bytes.as_chunks_mut().0, width)
    }
}

impl<'a> PixelBuffer<'a, Bytes<false>> {
    /// Wraps RGB565 pixels with the low byte first.
    pub fn little_endian(bytes: &'a mut [u8], width: usize) -> Self {
        Self::of(bytes.as_chunks_mut().0, width)
    }
}

impl<'a> PixelBuffer<'a, Words<false>> {
    /// Wraps RGB565 words.
    pub fn words(words: &'a mut [u16], width: usize) -> Self {
        Self::of(words, width)
    }
}

impl<'a> PixelBuffer<'a, Words<true>> {
    /// Wraps RGB565 words whose bytes are swapped, for a little-endian chip to send byte by byte.
    pub fn swapped_words(words: &'a mut [u16], width: usize) -> Self {
        Self::of(words, width)
    }
}

impl<'a, F: PixelFormat> PixelBuffer<'a, F> {
    fn of(pixels: &'a mut [F::Pixel], width: usize) -> Self {
        let height = pixels.len().checked_div(width).unwrap_or(0);
        let clip = Rectangle::new(Point::zero(), Size::new(width as u32, height as u32));
        Self { pixels, width, origin: Point::zero(), clip }
    }

    /// Places the buffer's first pixel at `top_left` on the screen. Drawing takes screen
    /// coordinates.
    #[must_use]
    pub fn at(mut self, top_left: Point) -> Self {
        self.clip.top_left += top_left - self.origin;
        self.origin = top_left;
        self
    }

    /// Borrows the buffer so that only the pixels inside `area` can be drawn on.
    pub fn within(&mut self, area: Rectangle) -> PixelBuffer<'_, F> {
        let clip = self.clip.intersection(&area);
        PixelBuffer { pixels: self.pixels, width: self.width, origin: self.origin, clip }
    }

    /// Returns the index in `pixels` of a point, which must be inside the clip.
    #[inline]
    pub(super) fn index(&self, point: Point) -> usize {
        (point.y - self.origin.y) as usize * self.width + (point.x - self.origin.x) as usize
    }

    /// Returns whether an area is wholly inside the clip.
    #[inline(always)]
    pub(super) fn holds(&self, area: &Rectangle) -> bool {
        let inset = |start: i32, least: i32| start.wrapping_sub(least) as u32;
        let fits = |inset: u32, length: u32, room: u32| inset <= room && length <= room - inset;
        let Rectangle { top_left, size } = self.clip;
        fits(inset(area.top_left.x, top_left.x), area.size.width, size.width)
            && fits(inset(area.top_left.y, top_left.y), area.size.height, size.height)
    }

    /// Returns the part of an area that is inside the clip.
    ///
    /// An area that is wholly inside is spotted first. Text fills many small ones, and
    /// `Rectangle::intersection` costs several times as much as filling them.
    #[inline(always)]
    pub(super) fn clipped(&self, area: &Rectangle) -> Rectangle {
        if self.holds(area) { *area } else { self.clip.intersection(area) }
    }

    /// Fills an area inside the clip.
    #[inline]
    pub(super) fn fill(&mut self, area: Rectangle, color: F::Color) {
        self.for_each_row(area, |row| row.fill(F::pixel(color)));
    }

    /// Visits each row of an area inside the clip.
    #[inline]
    pub(super) fn for_each_row(&mut self, area: Rectangle, mut visit: impl FnMut(&mut [F::Pixel])) {
        if area.is_zero_sized() {
            return;
        }
        let mut start = self.index(area.top_left);
        for _ in 0..area.size.height {
            visit(&mut self.pixels[start..][..area.size.width as usize]);
            start += self.width;
        }
    }
}

impl<C: Blend> SpriteImage<'_, C> {
    /// Draws the image straight into a buffer, clipped. This is the quickest way to draw, and soft
    /// pixels are blended with what the buffer holds.
    #[inline]
    pub fn draw_into<F: PixelFormat<Color = C>>(
        &self,
        buffer: &mut PixelBuffer<'_, F>,
        top_left: Point,
    ) {
        self.draw_into_area(buffer, top_left, buffer.clip);
    }

    /// Draws only within `shown`, which must be inside the buffer's clip.
    #[inline(always)]
    pub(super) fn draw_into_area<F: PixelFormat<Color = C>>(
        &self,
        buffer: &mut PixelBuffer<'_, F>,
        top_left: Point,
        shown: Rectangle,
    ) {
        if let Some(view) = View::new(self, top_left, shown) {
            FrameReader::with(&self.bitmap, |reader| self.draw_view_into(reader, &view, buffer));
        }
    }

    #[inline(always)]
    pub(super) fn draw_view_into<F: PixelFormat<Color = C>>(
        &self,
        reader: &mut FrameReader<'_>,
        view: &View,
        buffer: &mut PixelBuffer<'_, F>,
    ) {
        if self.bitmap.layout.uses_soft_blocks() {
            return self.blend_view(reader, view, buffer);
        }
        if self.pose.scale > 1 || self.pose.transposed {
            let Ok(()) = runs::draw(self.inks, self.pose, reader, *view, buffer);
            return;
        }
        let View { x, y } = view;
        let top = buffer.index(view.on_target().top_left);
        let to = BufferRows::new(top, buffer.width, y.count() as usize, x.flip, y.flip);
        let (columns, rows) = (x.unscaled_source(), y.unscaled_source());
        if self.bitmap.layout.transparent {
            Blitter::<F, true>::new(self.inks).blit(reader, columns, rows, buffer.pixels, to);
        } else {
            Blitter::<F, false>::new(self.inks).blit(reader, columns, rows, buffer.pixels, to);
        }
    }

    #[inline(never)]
    fn blend_view<F: PixelFormat<Color = C>>(
        &self,
        reader: &mut FrameReader<'_>,
        view: &View,
        buffer: &mut PixelBuffer<'_, F>,
    ) {
        let Ok(()) = for_each_patch::<Infallible>(self.pose, reader, view, |patch| {
            let Rectangle { top_left, size } = patch.area();
            let (top, pitch) = (buffer.index(top_left), buffer.width);
            let rows = soft_blit::Rows { pixels: &mut buffer.pixels[top..], pitch, size };
            soft_blit::draw::<F>(patch, self.inks, rows);
            Ok(())
        });
    }
}

impl<F: PixelFormat> Dimensions for PixelBuffer<'_, F> {
    fn bounding_box(&self) -> Rectangle {
        self.clip
    }
}

impl<F: PixelFormat<Color: PixelColor>> DrawTarget for PixelBuffer<'_, F> {
    type Color = F::Color;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<F::Color>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, color) in pixels {
            if self.clip.contains(point) {
                self.pixels[self.index(point)] = F::pixel(color);
            }
        }
        Ok(())
    }

    fn fill_contiguous<I: IntoIterator<Item = F::Color>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), Infallible> {
        if self.clip.intersection(area) != *area {
            return self
                .draw_iter(area.points().zip(colors).map(|(point, color)| Pixel(point, color)));
        }
        let mut colors = colors.into_iter();
        self.for_each_row(*area, |row| {
            for (pixel, color) in row.iter_mut().zip(&mut colors) {
                *pixel = F::pixel(color);
            }
        });
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: F::Color) -> Result<(), Infallible> {
        self.fill(self.clipped(area), color);
        Ok(())
    }
}
