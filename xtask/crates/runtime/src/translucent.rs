//! Defines colours with an alpha, and a view of a buffer that blends them into its pixels.

use core::convert::Infallible;

use embedded_graphics::Pixel;
use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::geometry::{Dimensions, Size};
use embedded_graphics::pixelcolor::PixelColor;
use embedded_graphics::primitives::Rectangle;

use super::buffer::PixelBuffer;
use super::inks::Blend;
use super::pixel_format::PixelFormat;
use super::soft_blit::blend_pixel;

/// A colour with an alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Translucent<C> {
    /// The colour at full opacity.
    pub color: C,
    /// The opacity, from 0, which draws nothing, to 255.
    pub alpha: u8,
}

impl<C: PixelColor> PixelColor for Translucent<C> {
    type Raw = ();
}

impl<C> From<C> for Translucent<C> {
    fn from(color: C) -> Self {
        Self { color, alpha: u8::MAX }
    }
}

/// A buffer as a `DrawTarget` for [`Translucent`] colours, which it blends with what it holds.
pub struct Blending<'a, 'b, F: PixelFormat>(&'b mut PixelBuffer<'a, F>);

impl<'a, F: PixelFormat> PixelBuffer<'a, F> {
    /// Borrows the buffer as a target for blended text.
    pub fn blending(&mut self) -> Blending<'a, '_, F> {
        Blending(self)
    }
}

impl<F: PixelFormat> Dimensions for Blending<'_, '_, F> {
    fn bounding_box(&self) -> Rectangle {
        self.0.bounding_box()
    }
}

impl<F: PixelFormat<Color: Blend>> DrawTarget for Blending<'_, '_, F> {
    type Color = Translucent<F::Color>;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Self::Color>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, color) in pixels {
            self.fill_solid(&Rectangle::new(point, Size::new(1, 1)), color)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn fill_solid(&mut self, area: &Rectangle, paint: Self::Color) -> Result<(), Infallible> {
        // Smooth text is nearly all columns of one pixel, which need no clipping.
        if area.size.width != 1 || !self.0.holds(area) {
            self.fill_clipped(*area, paint);
            return Ok(());
        }
        let mut at = self.0.index(area.top_left);
        for _ in 0..area.size.height {
            blend_pixel::<F>(&mut self.0.pixels[at], paint.color, paint.alpha);
            at += self.0.width;
        }
        Ok(())
    }
}

impl<F: PixelFormat<Color: Blend>> Blending<'_, '_, F> {
    #[inline(never)]
    fn fill_clipped(&mut self, area: Rectangle, paint: Translucent<F::Color>) {
        self.0.for_each_row(self.0.clipped(&area), |row| {
            for pixel in row {
                blend_pixel::<F>(pixel, paint.color, paint.alpha);
            }
        });
    }
}
