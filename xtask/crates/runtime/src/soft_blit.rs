//! Blends a frame with soft alpha, or with 24-bit pixels, straight into a buffer.

use embedded_graphics::geometry::Size;

use super::blend::Patch;
use super::inks::{Blend, blend_inline};
use super::pixel_format::PixelFormat;
use super::soft::BitOffsets;
use super::transform::{Offset, Walk};

/// The rows of a buffer, which lie `pitch` apart. `pixels` starts at the top left of a patch.
pub(super) struct Rows<'a, P> {
    pub pixels: &'a mut [P],
    pub pitch: usize,
    /// The size of the patch on the target.
    pub size: Size,
}

impl<P> Rows<'_, P> {
    #[inline(always)]
    fn for_each(self, mut visit: impl FnMut(&mut [P])) {
        for y in 0..self.size.height as usize {
            visit(&mut self.pixels[y * self.pitch..][..self.size.width as usize]);
        }
    }

    /// Visits each pixel that an unscaled patch covers, with where the patch's own is stored.
    #[inline(always)]
    fn for_each_pixel(self, patch: &Patch<'_>, visit: impl Fn(&mut P, BitOffsets)) {
        let Walk { mut first, right, below } = patch.walk();
        self.for_each(|row| {
            let mut at = first;
            for pixel in row {
                visit(pixel, at);
                at = at.plus(right);
            }
            first = first.plus(below);
        });
    }
}

/// Blends a patch into the rows that it covers. Each case has a function of its own, so that its
/// loop has all the registers.
#[inline(always)]
pub(super) fn draw<F: PixelFormat<Color: Blend>>(
    patch: &Patch<'_>,
    inks: &[F::Color],
    rows: Rows<'_, F::Pixel>,
) {
    if patch.is_scaled() {
        draw_scaled::<F>(patch, inks, rows);
    } else if patch.block.is_coverage() {
        draw_coverage::<F>(patch, inks[0], rows);
    } else {
        draw_colors::<F>(patch, inks, rows);
    }
}

#[inline(never)]
fn draw_coverage<F: PixelFormat<Color: Blend>>(
    patch: &Patch<'_>,
    ink: F::Color,
    rows: Rows<'_, F::Pixel>,
) {
    let block = *patch.block;
    rows.for_each_pixel(patch, |pixel, at| {
        if let Some(alpha) = block.coverage_at(at) {
            blend_pixel::<F>(pixel, ink, alpha);
        }
    });
}

#[inline(never)]
fn draw_colors<F: PixelFormat<Color: Blend>>(
    patch: &Patch<'_>,
    inks: &[F::Color],
    rows: Rows<'_, F::Pixel>,
) {
    let block = *patch.block;
    rows.for_each_pixel(patch, |pixel, at| {
        if let Some(alpha) = block.alpha_at(at) {
            blend_pixel::<F>(pixel, block.color_at(at, inks), alpha);
        }
    });
}

#[inline(never)]
fn draw_scaled<F: PixelFormat<Color: Blend>>(
    patch: &Patch<'_>,
    inks: &[F::Color],
    rows: Rows<'_, F::Pixel>,
) {
    let (_, mut paints) = patch.pixels(|block, at| {
        let alpha = block.alpha_at(at)?;
        Some((block.color_at(at, inks), alpha))
    });
    rows.for_each(|row| {
        for (pixel, paint) in row.iter_mut().zip(&mut paints) {
            if let Some((color, alpha)) = paint {
                blend_pixel::<F>(pixel, color, alpha);
            }
        }
    });
}

/// Draws a colour on top of one pixel of a buffer.
#[inline(always)]
pub(super) fn blend_pixel<F: PixelFormat<Color: Blend>>(
    pixel: &mut F::Pixel,
    color: F::Color,
    alpha: u8,
) {
    let is_opaque = alpha == u8::MAX;
    *pixel = F::pixel(if is_opaque { color } else { blend_inline(F::color(*pixel), color, alpha) });
}
