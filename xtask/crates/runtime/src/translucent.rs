//! Defines colours with an alpha, and a view of a buffer that blends them into its pixels.

use core::convert::Infallible;

use embedded_graphics::Pixel;
use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::geometry::{Dimensions, Size};
use embedded_graphics::pixelcolor::PixelColor;
use embedded_graphics::primitives::Rectangle;

use super::buffer::PixelBuffer;
use super::inks::{Blend, blend_colors};
use super::pixel_format::PixelFormat;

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

    #[inline]
    fn fill_solid(&mut self, area: &Rectangle, paint: Self::Color) -> Result<(), Infallible> {
        let Translucent { color, alpha } = paint;
        self.0.for_each_row(self.0.clipped(area), |row| {
            for pixel in row {
                let is_opaque = alpha == u8::MAX;
                let mixed =
                    if is_opaque { color } else { blend_colors(F::color(*pixel), color, alpha) };
                *pixel = F::pixel(mixed);
            }
        });
        Ok(())
    }
}
