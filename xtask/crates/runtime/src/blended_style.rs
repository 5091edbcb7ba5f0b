//! Draws smooth text into a buffer, blending each glyph's edges with the pixels below.

use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::geometry::Point;
use embedded_graphics::text::renderer::{CharacterStyle, TextMetrics, TextRenderer};
use embedded_graphics::text::{Baseline, DecorationColor};

use super::font::Font;
use super::font_data::FontData;
use super::font_style::FontStyle;
use super::inks::Blend;
use super::pen::Pen;
use super::translucent::Translucent;

/// A character style that draws in [`Translucent`] colours, on a buffer's `blending()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlendedStyle<'a, C, F = &'a Font<'a>>(FontStyle<'a, C, F>);

impl<'a, C: Blend, F: FontData> FontStyle<'a, C, F> {
    /// Returns a style that blends the glyphs' smooth edges into whatever a buffer holds.
    pub const fn blended(self) -> BlendedStyle<'a, C, F> {
        BlendedStyle(self)
    }
}

impl<C: Blend, F: FontData> TextRenderer for BlendedStyle<'_, C, F> {
    type Color = Translucent<C>;

    fn draw_string<D: DrawTarget<Color = Self::Color>>(
        &self,
        text: &str,
        position: Point,
        baseline: Baseline,
        target: &mut D,
    ) -> Result<Point, D::Error> {
        let style = &self.0;
        let Some(color) = style.text else {
            return self.draw_whitespace(style.width(text), position, baseline, target);
        };
        if let Some(background) = style.background {
            target.fill_solid(
                &style.line(style.width(text), position, baseline),
                Translucent::from(background),
            )?;
        }
        let mut pen = style.pen(text, style.line(0, position, baseline).top_left);
        if pen.draws_by_pixel() {
            write_pixels(&mut pen, color, target)?;
        } else {
            pen.write(target.bounding_box(), |run, paint| {
                let paint = Translucent { color: paint.color_or(color), alpha: paint.alpha };
                target.fill_solid(&run, paint)
            })?;
        }
        let mut decorations = *self;
        decorations.0.background = None;
        decorations.draw_whitespace(pen.distance_from(position.x), position, baseline, target)
    }

    fn draw_whitespace<D: DrawTarget<Color = Self::Color>>(
        &self,
        width: u32,
        position: Point,
        baseline: Baseline,
        target: &mut D,
    ) -> Result<Point, D::Error> {
        let line = self.0.line(width, position, baseline);
        let background = self.0.background.map(|color| (line, color));
        for (area, color) in background.into_iter().chain(self.0.decorations(line)) {
            target.fill_solid(&area, Translucent::from(color))?;
        }
        Ok(position + line.size.x_axis())
    }

    fn measure_string(&self, text: &str, position: Point, baseline: Baseline) -> TextMetrics {
        self.0.measure_string(text, position, baseline)
    }

    fn line_height(&self) -> u32 {
        self.0.line_height()
    }
}

/// Draws the rest of a smooth text, a pixel at a time.
#[inline]
fn write_pixels<C: Blend, D: DrawTarget<Color = Translucent<C>>>(
    pen: &mut Pen<'_, impl FontData>,
    color: C,
    target: &mut D,
) -> Result<(), D::Error> {
    let shown = target.bounding_box();
    while let Some(placed) = pen.next() {
        if placed.touches(shown) {
            pen.for_each_pixel(&placed, |area, alpha| {
                target.fill_solid(&area, Translucent { color, alpha })
            })?;
        }
    }
    Ok(())
}

/// The alpha of these colours is ignored, since only the glyphs have one.
impl<C: Blend, F: FontData> CharacterStyle for BlendedStyle<'_, C, F> {
    type Color = Translucent<C>;

    fn set_text_color(&mut self, paint: Option<Self::Color>) {
        self.0.set_text_color(paint.map(|paint| paint.color));
    }

    fn set_background_color(&mut self, paint: Option<Self::Color>) {
        self.0.set_background_color(paint.map(|paint| paint.color));
    }

    fn set_underline_color(&mut self, paint: DecorationColor<Self::Color>) {
        self.0.set_underline_color(opaque(paint));
    }

    fn set_strikethrough_color(&mut self, paint: DecorationColor<Self::Color>) {
        self.0.set_strikethrough_color(opaque(paint));
    }
}

fn opaque<C: Blend>(decoration: DecorationColor<Translucent<C>>) -> DecorationColor<C> {
    match decoration {
        DecorationColor::None => DecorationColor::None,
        DecorationColor::TextColor => DecorationColor::TextColor,
        DecorationColor::Custom(paint) => DecorationColor::Custom(paint.color),
    }
}
