//! Blends an image onto a plain background, for a panel that cannot be read back.

use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::geometry::{OriginDimensions, Point, Size};
use embedded_graphics::image::ImageDrawable;
use embedded_graphics::primitives::Rectangle;

use super::blend::{Patch, for_each_patch};
use super::image::SpriteImage;
use super::inks::{Blend, blend_colors};
use super::layout::Alpha;
use super::needs;
use super::ramp::Ramp;
use super::reader::FrameReader;
use super::soft::{BitOffsets, SoftBlock};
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
        let is_coverage = needs::SOFT && image.bitmap.layout.alpha == Alpha::Coverage;
        let has_ramp = is_coverage && image.pose.scale == 1;
        let ramp = has_ramp.then(|| Ramp::new(background, image.inks[0]));
        FrameReader::with(&image.bitmap, |reader| {
            for_each_patch(image.pose, reader, &view, |patch| match &ramp {
                Some(ramp) => draw_coverage(patch, ramp, target),
                None if patch.is_scaled() => draw_scaled(patch, image.inks, background, target),
                None => draw_colors(patch, image.inks, background, target),
            })
        })
    }
}

/// Draws a patch that is all in one ink, and not scaled, by looking up each alpha's colour.
#[inline(never)]
fn draw_coverage<D: DrawTarget<Color: Blend>>(
    patch: &Patch<'_>,
    ramp: &Ramp<D::Color>,
    target: &mut D,
) -> Result<(), D::Error> {
    let block = *patch.block;
    let background = ramp.at(0);
    let area = patch.area();
    let colors = patch.walk().unscaled(area.size).map(move |at| match block.coverage_at(at) {
        None => background,
        Some(alpha) => ramp.at(alpha),
    });
    target.fill_contiguous(&area, colors)
}

/// Draws any patch that is not scaled.
#[inline(never)]
fn draw_colors<D: DrawTarget<Color: Blend>>(
    patch: &Patch<'_>,
    inks: &[D::Color],
    background: D::Color,
    target: &mut D,
) -> Result<(), D::Error> {
    let block = *patch.block;
    let area = patch.area();
    let colors = patch.walk().unscaled(area.size);
    target.fill_contiguous(&area, colors.map(move |at| color_over(&block, at, inks, background)))
}

#[inline(never)]
fn draw_scaled<D: DrawTarget<Color: Blend>>(
    patch: &Patch<'_>,
    inks: &[D::Color],
    background: D::Color,
    target: &mut D,
) -> Result<(), D::Error> {
    // Each result serves several pixels, so a call costs little, and saves two copies of the code.
    let (area, colors) = patch.pixels(
        #[inline(never)]
        |block, at| color_over(block, at, inks, background),
    );
    target.fill_contiguous(&area, colors)
}

#[inline(always)]
fn color_over<C: Blend>(block: &SoftBlock<'_>, at: BitOffsets, inks: &[C], background: C) -> C {
    let Some(alpha) = block.alpha_at(at) else { return background };
    let color = block.color_at(at, inks);
    if alpha == u8::MAX { color } else { blend_colors(background, color, alpha) }
}
