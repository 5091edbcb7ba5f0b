//! An image in, and the fewest calls to a `DrawTarget` that draw it out.

use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::geometry::Point;
use embedded_graphics::image::ImageDrawable;
use embedded_graphics::pixelcolor::{PixelColor, Rgb565};
use embedded_graphics::primitives::Rectangle;

use super::image::SpriteImage;
use super::layout::Bitmap;
use super::reader::Reader;
use super::view::View;
use super::{fill, needs, runs, tile};

impl<C: PixelColor + From<Rgb565>> ImageDrawable for SpriteImage<'_, C> {
    type Color = C;

    #[inline]
    fn draw<D: DrawTarget<Color = C>>(&self, target: &mut D) -> Result<(), D::Error> {
        let shown = target.bounding_box();
        match tile::draw(self, shown, target) {
            Some(result) => result,
            None => self.draw_within(target, Point::zero(), shown),
        }
    }

    #[inline]
    fn draw_sub_image<D: DrawTarget<Color = C>>(
        &self,
        target: &mut D,
        area: &Rectangle,
    ) -> Result<(), D::Error> {
        let shown = target.bounding_box().intersection(&Rectangle::new(Point::zero(), area.size));
        self.draw_within(target, -area.top_left, shown)
    }
}

impl<C: PixelColor + From<Rgb565>> SpriteImage<'_, C> {
    /// Only the part that the target shows is unpacked, so drawing into a narrow strip is cheap.
    #[inline(never)]
    fn draw_within<D: DrawTarget<Color = C>>(
        &self,
        target: &mut D,
        top_left: Point,
        shown: Rectangle,
    ) -> Result<(), D::Error> {
        let Some(view) = View::new(self, top_left, shown) else { return Ok(()) };
        Reader::with(&self.bitmap, |reader| self.draw_view(reader, &view, target))
    }

    #[inline]
    pub(super) fn draw_view<D: DrawTarget<Color = C>>(
        &self,
        reader: &mut Reader<'_>,
        view: &View,
        target: &mut D,
    ) -> Result<(), D::Error> {
        let pose = self.pose;
        let is_opaque = !self.bitmap.layout.transparent;
        let keeps_rows = pose.scale == 1 && !pose.transposed && !pose.flip_x;
        match reader {
            Reader::Plain(Bitmap { data, .. }) if is_opaque && keeps_rows => {
                let data: &[u8] = data;
                fill::draw(self, view, target, move |bytes| &data[bytes])
            }
            Reader::Streamed(bitmap, stream)
                if needs::COMPRESSION && is_opaque && keeps_rows && !pose.flip_y =>
            {
                fill::draw(self, view, target, stream.pixels(bitmap))
            }
            _ => runs::draw(self.inks, pose, reader, *view, target),
        }
    }
}
