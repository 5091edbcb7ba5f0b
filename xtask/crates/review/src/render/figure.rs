//! Draws one frame of a sprite, in one skin and theme.

use embedded_graphics::image::Image;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::color::Rgb;
use gridsprite_model::display::Display;
use gridsprite_model::encode::encoding::Encoding;
use gridsprite_model::encode::frame::EncodedFrame;
use gridsprite_model::encode::recipe::Recipe;
use gridsprite_model::sprite::Frame;
use gridsprite_runtime::image::SpriteImage;

use super::canvas::{Canvas, TooLarge};

/// A theme, and the display that shows it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub theme: &'a Theme,
    pub display: Display,
}

#[derive(Clone, Copy)]
pub struct FrameFigure<'a> {
    pub frame: &'a Frame,
    pub group: &'a SpriteGroup,
    pub skin: usize,
    pub view: View<'a>,
}

impl FrameFigure<'_> {
    pub(crate) fn size(&self) -> Size {
        let size = self.frame.size();
        Size::new(size.width as u32, size.height as u32)
    }

    /// Returns the largest whole scale at which the frame fits a square of this `side`, or else 1.
    pub(super) fn factor_within(&self, side: u32) -> u16 {
        (side / self.frame.size().longer_side() as u32).max(1) as u16
    }

    /// Draws the frame at its own size, on a transparent canvas.
    pub fn to_canvas(&self) -> Result<Canvas, TooLarge> {
        let mut canvas = Canvas::new(self.size())?;
        self.draw(1, Point::zero(), &mut canvas)?;
        Ok(canvas)
    }

    pub(crate) fn draw(
        &self,
        factor: u16,
        top_left: Point,
        canvas: &mut Canvas,
    ) -> Result<(), TooLarge> {
        let View { theme, display } = self.view;
        let encoding = Encoding::plain_for(self.group, self.group.depth);
        let encoded = EncodedFrame::new(&self.frame.pixels, &Recipe::new(encoding, display))
            .map_err(|_| TooLarge::for_memory(self.size()))?;
        let shown: Vec<Option<Rgb>> = theme.shown_inks(self.group, self.skin);
        let inks: Vec<Rgb888> = shown.iter().map(|ink| ink.unwrap_or_default().into()).collect();
        let bitmap = encoded.bitmap(encoding, self.group.values.transparent);
        let image = SpriteImage::new(bitmap, &inks, (0, 0)).scaled(factor);

        // Full-colour pixels are converted to the display's format only as they are drawn.
        let is_converted = self.group.depth.is_full_color() && display != Display::RGB565;
        if is_converted || bitmap.layout.is_soft() {
            let shown = Rectangle::new(-top_left, canvas.size());
            for point in image.bounding_box().intersection(&shown).points() {
                let Some((color, alpha)) = image.pixel_with_alpha(point) else { continue };
                canvas.blend(top_left + point, color.into(), alpha, &display);
            }
        } else {
            let Ok(()) = Image::new(&image, top_left).draw(canvas);
        }
        Ok(())
    }
}
