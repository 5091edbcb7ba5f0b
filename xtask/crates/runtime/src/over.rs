//! Blends an image onto a plain background, for a panel that cannot be read back.

use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::geometry::{OriginDimensions, Point, Size};
use embedded_graphics::image::ImageDrawable;
use embedded_graphics::primitives::Rectangle;

use super::blend::for_each_patch;
use super::image::SpriteImage;
use super::inks::{Blend, blend_colors};
use super::reader::FrameReader;
use super::view::View;

/// An image blended onto one colour: an `ImageDrawable` that fills its whole rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Over<'a, C> {
    image: SpriteImage<'a, C>,
    background: C,
}

impl<'a, C: Blend> SpriteImage<'a, C> {
    /// Puts the image on a background colour, so that its soft edges stay soft on any target.
    pub const fn over(self, background: C) -> Over<'a, C> {
        Over { image: self, background }
    }
}

impl<C> OriginDimensions for Over<'_, C> {
    fn size(&self) -> Size {
        self.image.size()
    }
}

impl<C: Blend> ImageDrawable for Over<'_, C> {
    type Color = C;

    fn draw<D: DrawTarget<Color = C>>(&self, target: &mut D) -> Result<(), D::Error> {
        self.draw_sub_image(target, &Rectangle::new(Point::zero(), self.size()))
    }

    fn draw_sub_image<D: DrawTarget<Color = C>>(
        &self,
        target: &mut D,
        area: &Rectangle,
    ) -> Result<(), D::Error> {
        let Self { image, background } = *self;
        let shown = target.bounding_box().intersection(&Rectangle::new(Point::zero(), area.size));
        let Some(view) = View::new(&image, -area.top_left, shown) else { return Ok(()) };
        FrameReader::with(&image.bitmap, |reader| {
            for_each_patch(image.pose, reader, &view, |patch| {
                let (area, colors) = patch.pixels(|block, x, y| match block.alpha(x, y) {
                    0 => background,
                    u8::MAX => block.color(x, y, image.inks),
                    alpha => blend_colors(background, block.color(x, y, image.inks), alpha),
                });
                target.fill_contiguous(&area, colors)
            })
        })
    }
}
