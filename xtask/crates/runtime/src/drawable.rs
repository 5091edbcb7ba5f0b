//! Draws an image on any `DrawTarget`, by choosing the path that takes the fewest calls.

use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::geometry::Point;
use embedded_graphics::image::ImageDrawable;
use embedded_graphics::pixelcolor::{PixelColor, Rgb565};
use embedded_graphics::primitives::Rectangle;

use super::image::{Pose, SpriteImage};
use super::layout::Bitmap;
use super::needs::FullColor;
use super::reader::FrameReader;
use super::stream::Stream;
use super::view::View;
use super::{blend, fill, runs, whole_frame};

impl<C: PixelColor + From<Rgb565> + From<FullColor>> ImageDrawable for SpriteImage<'_, C> {
    type Color = C;

    #[inline]
    fn draw<D: DrawTarget<Color = C>>(&self, target: &mut D) -> Result<(), D::Error> {
        let shown = target.bounding_box();
        match whole_frame::draw(self, shown, target) {
            Some(result) => result,
            None => self.draw_within(target, Point::zero(), &shown),
        }
    }

    #[inline]
    fn draw_sub_image<D: DrawTarget<Color = C>>(
        &self,
        target: &mut D,
        area: &Rectangle,
    ) -> Result<(), D::Error> {
        let shown = target.bounding_box().intersection(&Rectangle::new(Point::zero(), area.size));
        self.draw_within(target, -area.top_left, &shown)
    }
}

impl<C: PixelColor + From<Rgb565> + From<FullColor>> SpriteImage<'_, C> {
    /// Draws the part of the image that is inside `shown`. No other part is unpacked, so drawing
    /// into a narrow strip is cheap.
    #[inline(always)]
    pub(super) fn draw_within<D: DrawTarget<Color = C>>(
        &self,
        target: &mut D,
        top_left: Point,
        shown: &Rectangle,
    ) -> Result<(), D::Error> {
        if self.bitmap.layout.is_compressed() {
            return self.draw_compressed(target, top_left, shown);
        }
        self.draw_read(&mut FrameReader::Plain(self.bitmap), target, top_left, shown)
    }

    /// Draws through a new stream. This is not inlined, so that only compressed frames put a
    /// decoder's window on the stack.
    #[inline(never)]
    fn draw_compressed<D: DrawTarget<Color = C>>(
        &self,
        target: &mut D,
        top_left: Point,
        shown: &Rectangle,
    ) -> Result<(), D::Error> {
        let mut stream = Stream::START;
        self.draw_with(&mut stream, target, top_left, shown)
    }

    /// Draws through the given stream. A full-screen picture takes this path, which is inlined into
    /// one function to keep the stack shallow.
    #[inline(always)]
    pub(super) fn draw_with<D: DrawTarget<Color = C>>(
        &self,
        stream: &mut Stream,
        target: &mut D,
        top_left: Point,
        shown: &Rectangle,
    ) -> Result<(), D::Error> {
        let Some(view) = View::new(self, top_left, *shown) else { return Ok(()) };
        let layout = self.bitmap.layout;
        let is_opaque = !layout.transparent && !layout.uses_soft_blocks();
        if layout.is_compressed() && is_opaque && self.pose == Pose::UPRIGHT {
            return fill::draw(self, &view, target, stream.pixels(&self.bitmap));
        }
        self.draw_read(&mut FrameReader::new(&self.bitmap, stream), target, top_left, shown)
    }

    #[inline(never)]
    fn draw_read<D: DrawTarget<Color = C>>(
        &self,
        reader: &mut FrameReader<'_>,
        target: &mut D,
        top_left: Point,
        shown: &Rectangle,
    ) -> Result<(), D::Error> {
        let Some(view) = View::new(self, top_left, *shown) else { return Ok(()) };
        let pose = self.pose;
        if self.bitmap.layout.uses_soft_blocks() {
            return blend::draw_cut(self.inks, pose, reader, &view, target);
        }
        match *reader {
            FrameReader::Plain(Bitmap { data, layout })
                if pose.keeps_rows() && !layout.transparent =>
            {
                fill::draw(self, &view, target, move |bytes| &data[bytes])
            }
            _ => runs::draw(self.inks, pose, reader, view, target),
        }
    }
}
