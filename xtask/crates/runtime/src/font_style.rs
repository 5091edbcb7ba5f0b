//! Joins a font with its colours, as a style that embedded-graphics can draw and measure text with.

use core::marker::PhantomData;
use core::ops::Range;

use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::geometry::{Point, Size};
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::renderer::{CharacterStyle, TextMetrics, TextRenderer};
use embedded_graphics::text::{Baseline, DecorationColor};

use super::font::Font;
use super::font_data::FontData;
use super::inks::Blend;
use super::pen::{Pen, end_of};
use super::text_over::{self, TextColors};

/// A character style, for embedded-graphics' `Text` and embedded-text's `TextBox`.
///
/// A target cannot be read, so smooth glyphs are cut to crisp ones unless it is drawn
/// [`over`](Self::over) a colour, or [`blended`](Self::blended) into a buffer.
///
/// `F` is where the glyphs come from. It need be named only for an external font.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FontStyle<'a, C, F = &'a Font<'a>> {
    font: F,
    pub(super) text: Option<C>,
    pub(super) background: Option<C>,
    underline: DecorationColor<C>,
    strikethrough: DecorationColor<C>,
    scale: u8,
    lifetime: PhantomData<&'a ()>,
}

/// Where a line of text is.
struct LineBoxes {
    line: Rectangle,
    /// A box that also holds any glyphs that stick out of the line.
    all: Rectangle,
    /// Rows that hold every glyph.
    inked_rows: Range<i32>,
}

impl<'a> Font<'a> {
    /// Returns a style for text in this font and colour, with no background.
    pub const fn style<C>(&'a self, color: C) -> FontStyle<'a, C> {
        FontStyle::new(self, color)
    }
}

impl<C, F> FontStyle<'_, C, F> {
    pub(super) const fn new(font: F, color: C) -> Self {
        Self {
            font,
            text: Some(color),
            background: None,
            underline: DecorationColor::None,
            strikethrough: DecorationColor::None,
            scale: 1,
            lifetime: PhantomData,
        }
    }
}

impl<C: Blend, F: FontData> FontStyle<'_, C, F> {
    /// Fills the line with a background colour, and blends smooth glyphs with it.
    #[must_use]
    pub const fn over(self, background: C) -> Self {
        Self { background: Some(background), ..self }
    }

    /// Enlarges the text `factor` times. 0 counts as 1.
    #[must_use]
    pub const fn scaled(self, factor: u8) -> Self {
        Self { scale: if factor == 0 { 1 } else { factor }, ..self }
    }

    /// Underlines the text.
    #[must_use]
    pub const fn underlined(self) -> Self {
        Self { underline: DecorationColor::TextColor, ..self }
    }

    /// Strikes the text through.
    #[must_use]
    pub const fn struck_through(self) -> Self {
        Self { strikethrough: DecorationColor::TextColor, ..self }
    }

    /// Returns how far one line of text moves the pen.
    pub fn width(&self, text: &str) -> u32 {
        let mut pen = self.pen(text, Point::zero());
        pen.by_ref().for_each(drop);
        pen.distance_from(0)
    }

    pub(super) fn pen<'t>(&self, text: &'t str, top_left: Point) -> Pen<'t, F> {
        Pen::new(self.font, text, top_left, self.scale)
    }

    /// Returns the box of a line of this width. As in embedded-graphics' own fonts, `position` is
    /// in a row of the text, and not between two rows.
    pub(super) fn line(&self, width: u32, position: Point, baseline: Baseline) -> Rectangle {
        let height = self.line_height();
        let above = match baseline {
            Baseline::Top => 0,
            Baseline::Middle => (height as i32 - 1) / 2,
            Baseline::Alphabetic => {
                i32::from(self.font.header().ascent) * i32::from(self.scale) - 1
            }
            Baseline::Bottom => height as i32 - 1,
        };
        Rectangle::new(position - Point::new(0, above), Size::new(width, height))
    }

    /// Yields the underline and the strikethrough of a line, if the style has them.
    pub(super) fn decorations(&self, line: Rectangle) -> impl Iterator<Item = (Rectangle, C)> {
        let ascent = u32::from(self.font.header().ascent);
        let thickness = 1 + ascent / 24;
        let lowest = u32::from(self.font.header().line_height).saturating_sub(thickness);
        let scale = u32::from(self.scale);
        let bar = |decoration: DecorationColor<C>, row: u32| {
            let color = match decoration {
                DecorationColor::None => None,
                DecorationColor::TextColor => self.text,
                DecorationColor::Custom(color) => Some(color),
            };
            let corner = line.top_left + Size::new(0, row * scale);
            Some((Rectangle::new(corner, Size::new(line.size.width, thickness * scale)), color?))
        };
        let under = bar(self.underline, (ascent + thickness).min(lowest));
        under.into_iter().chain(bar(self.strikethrough, ascent * 2 / 3))
    }

    /// Measures a line of text.
    fn boxes(&self, text: &str, position: Point, baseline: Baseline) -> LineBoxes {
        let mut line = self.line(0, position, baseline);
        if self.font.header().is_monospaced {
            let cell = self.font.header().advance.least as u32 * u32::from(self.scale);
            line.size.width = cell * text.chars().count() as u32;
            return LineBoxes { line, all: line, inked_rows: line.rows() };
        }
        let mut pen = self.pen(text, line.top_left);
        let mut start = Point::new_equal(i32::MAX);
        let mut end = Point::new_equal(i32::MIN);
        for placed in pen.by_ref().filter(|placed| !placed.area.is_zero_sized()) {
            start = start.component_min(placed.area.top_left);
            end = end.component_max(end_of(placed.area));
        }
        line.size.width = pen.distance_from(position.x);
        let corner = start.component_min(line.top_left);
        let extent = end.component_max(end_of(line)) - corner;
        let all = Rectangle::new(corner, Size::new(extent.x as u32, extent.y as u32));
        LineBoxes { line, all, inked_rows: start.y..end.y }
    }

    /// Draws text with no background, and returns the box of its line.
    fn draw_alone<D: DrawTarget<Color = C>>(
        &self,
        text: &str,
        mut line: Rectangle,
        color: C,
        target: &mut D,
    ) -> Result<Rectangle, D::Error> {
        let mut pen = self.pen(text, line.top_left);
        pen.write(target.bounding_box(), |run, paint| {
            let is_drawn = paint.alpha > u8::MAX / 2;
            if is_drawn { target.fill_solid(&run, paint.color_or(color)) } else { Ok(()) }
        })?;
        line.size.width = pen.distance_from(line.top_left.x);
        Ok(line)
    }

    /// Draws text on its background, and returns the box of its line. This is not inlined, so that
    /// its patch is on the stack only while it is needed.
    #[inline(never)]
    fn draw_over<D: DrawTarget<Color = C>>(
        &self,
        text: &str,
        top_left: Point,
        colors: TextColors<C>,
        target: &mut D,
    ) -> Result<Rectangle, D::Error> {
        let LineBoxes { line, all, inked_rows } = self.boxes(text, top_left, Baseline::Top);
        let pen = self.pen(text, top_left);
        text_over::draw(&pen, line, inked_rows, colors, target)?;
        if all != line {
            text_over::draw_overhang(pen, line, colors, target)?;
        }
        Ok(line)
    }

    /// Draws a line's underline and strikethrough, and returns the position after it.
    fn finish<D: DrawTarget<Color = C>>(
        &self,
        line: Rectangle,
        position: Point,
        target: &mut D,
    ) -> Result<Point, D::Error> {
        for (bar, color) in self.decorations(line) {
            target.fill_solid(&bar, color)?;
        }
        Ok(position + line.size.x_axis())
    }
}

impl<C: Blend, F: FontData> TextRenderer for FontStyle<'_, C, F> {
    type Color = C;

    #[inline]
    fn draw_string<D: DrawTarget<Color = C>>(
        &self,
        text: &str,
        position: Point,
        baseline: Baseline,
        target: &mut D,
    ) -> Result<Point, D::Error> {
        let empty = self.line(0, position, baseline);
        let line = match (self.text, self.background) {
            (Some(color), None) => self.draw_alone(text, empty, color, target)?,
            (Some(color), Some(background)) => self.draw_over(
                text,
                empty.top_left,
                TextColors { background, text: color },
                target,
            )?,
            (None, _) => return self.draw_whitespace(self.width(text), position, baseline, target),
        };
        self.finish(line, position, target)
    }

    fn draw_whitespace<D: DrawTarget<Color = C>>(
        &self,
        width: u32,
        position: Point,
        baseline: Baseline,
        target: &mut D,
    ) -> Result<Point, D::Error> {
        let line = self.line(width, position, baseline);
        if let Some(background) = self.background {
            target.fill_solid(&line, background)?;
        }
        self.finish(line, position, target)
    }

    fn measure_string(&self, text: &str, position: Point, baseline: Baseline) -> TextMetrics {
        let LineBoxes { line, all, .. } = self.boxes(text, position, baseline);
        TextMetrics { bounding_box: all, next_position: position + line.size.x_axis() }
    }

    fn line_height(&self) -> u32 {
        u32::from(self.font.header().line_height) * u32::from(self.scale)
    }
}

impl<C: Blend, F: FontData> CharacterStyle for FontStyle<'_, C, F> {
    type Color = C;

    fn set_text_color(&mut self, color: Option<C>) {
        self.text = color;
    }

    fn set_background_color(&mut self, color: Option<C>) {
        self.background = color;
    }

    fn set_underline_color(&mut self, color: DecorationColor<C>) {
        self.underline = color;
    }

    fn set_strikethrough_color(&mut self, color: DecorationColor<C>) {
        self.strikethrough = color;
    }
}
