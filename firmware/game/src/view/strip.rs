//! Composes a small piece of the screen in memory, so that the panel never shows a half-drawn
//! picture.

use core::convert::Infallible;
use core::fmt::{Arguments, Write};

use assets::{Color, Font, PixelBuffer, SpriteImage, fonts};
use embedded_graphics::image::Image;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::renderer::TextRenderer;
use embedded_graphics::text::{Alignment, Baseline};

use crate::layout::{edges, overlap};

/// A pixel buffer for part of the screen. It takes screen coordinates, and keeps only what falls
/// inside its clip.
pub(super) struct Strip<'a> {
    area: Rectangle,
    pixels: &'a mut [Color],
    /// The part of `area` that may be painted.
    clip: Rectangle,
}

impl<'a> Strip<'a> {
    pub fn new(area: Rectangle, pixels: &'a mut [Color]) -> Self {
        Self { area, pixels, clip: area }
    }

    pub fn touches(&self, area: Rectangle) -> bool {
        let (near, far) = (self.clip.top_left, self.clip.top_left + self.clip.size);
        let (start, end) = (area.top_left, area.top_left + area.size);
        start.y < far.y && end.y > near.y && start.x < far.x && end.x > near.x
    }

    /// Paints inside `area` alone, and not at all if none of it is in this strip.
    pub fn within(&mut self, area: Rectangle, paint: impl FnOnce(&mut Strip<'_>)) {
        if let Some(clip) = overlap(area, self.clip) {
            paint(&mut Strip { area: self.area, pixels: self.pixels, clip });
        }
    }

    pub fn fill(&mut self, area: Rectangle, color: Color) {
        if let Some(area) = overlap(area, self.clip) {
            self.for_each_row(area, |row| {
                // Eight at a time, since a microcontroller spends more on a loop than on a store.
                let (eights, rest) = row.as_chunks_mut::<8>();
                eights.fill([color; 8]);
                rest.fill(color);
            });
        }
    }

    pub fn outline(&mut self, area: Rectangle, width: u32, color: Color) {
        edges(area, width).into_iter().for_each(|edge| self.fill(edge, color));
    }

    /// Fills all of `area` but its corners.
    pub fn fill_rounded(&mut self, area: Rectangle, color: Color) {
        if self.touches(area) {
            for (across, down) in [(2, 0), (1, 1), (0, 2)] {
                let inset = Size::new(across, down);
                let size = area.size.saturating_sub(inset * 2);
                self.fill(Rectangle::new(area.top_left + inset, size), color);
            }
        }
    }

    /// Draws a sprite in the middle of `area`.
    pub fn center(&mut self, image: SpriteImage<'_, Color>, area: Rectangle) {
        if self.touches(area) {
            let Ok(()) = Image::new(&image, middle(area, image.size())).draw(self);
        }
    }

    /// Draws a sprite as [`Strip::center`] does, straight into the pixels. That is quicker for
    /// detailed art at its own size, and slower for enlarged art, whose runs are long.
    pub fn center_detailed(&mut self, image: SpriteImage<'_, Color>, area: Rectangle) {
        let origin = self.area.top_left;
        let mut buffer = PixelBuffer::new(self.pixels, self.area.size.width as usize);
        let mut clipped = buffer.within(self.clip.translate(-origin));
        image.draw_into(&mut clipped, middle(area, image.size()) - origin);
    }

    /// Draws a line of text, with its capitals halfway down `area`.
    pub fn label(&mut self, text: &str, area: Rectangle, alignment: Alignment, color: Color) {
        let top = area.top_left.y + (area.size.height - fonts::TEXT.ascent()) as i32 / 2;
        let size = Size::new(area.size.width, fonts::TEXT.line_height());
        let line = Rectangle::new(Point::new(area.top_left.x, top), size);
        self.within(line, |strip| {
            let indent = indent(alignment, || size.width.saturating_sub(text_width(text)));
            let corner = line.top_left + Size::new(indent, 0);
            let Ok(_) = fonts::TEXT.style(color).draw_string(text, corner, Baseline::Top, strip);
        });
    }

    /// Draws one ASCII character at the top of `area`.
    pub fn character(
        &mut self,
        character: u8,
        font: &Font<'_>,
        area: Rectangle,
        alignment: Alignment,
        color: Color,
    ) {
        if self.touches(area) {
            let bytes = [character];
            let text = str::from_utf8(&bytes).unwrap_or_default();
            let style = font.style(color);
            let indent = indent(alignment, || area.size.width.saturating_sub(style.width(text)));
            let corner = area.top_left + Size::new(indent, 0);
            let Ok(_) = style.draw_string(text, corner, Baseline::Top, self);
        }
    }

    /// Visits the pixels of each row of `area`, which must be inside the clip.
    fn for_each_row(&mut self, area: Rectangle, mut visit: impl FnMut(&mut [Color])) {
        let mut start = self.index(area.top_left);
        for _ in 0..area.size.height {
            visit(&mut self.pixels[start..][..area.size.width as usize]);
            start += self.area.size.width as usize;
        }
    }

    fn index(&self, point: Point) -> usize {
        let Point { x, y } = point - self.area.top_left;
        y as usize * self.area.size.width as usize + x as usize
    }
}

/// Returns the width of `text`, without the space after its last letter.
pub(super) fn text_width(text: &str) -> u32 {
    fonts::TEXT.style(Color::WHITE).width(text).saturating_sub(1)
}

/// Returns where text starts in its box. `room` measures the spare width, only if that is needed.
fn indent(alignment: Alignment, room: impl FnOnce() -> u32) -> u32 {
    match alignment {
        Alignment::Left => 0,
        Alignment::Center => room() / 2,
        Alignment::Right => room(),
    }
}

fn middle(area: Rectangle, size: Size) -> Point {
    area.top_left + area.size.saturating_sub(size) / 2
}

impl Dimensions for Strip<'_> {
    fn bounding_box(&self) -> Rectangle {
        self.clip
    }
}

impl DrawTarget for Strip<'_> {
    type Color = Color;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Color>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, color) in pixels {
            if self.touches(Rectangle::new(point, Size::new(1, 1))) {
                self.pixels[self.index(point)] = color;
            }
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Color) -> Result<(), Infallible> {
        self.fill(*area, color);
        Ok(())
    }

    fn fill_contiguous<I: IntoIterator<Item = Color>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), Infallible> {
        let mut colors = colors.into_iter();
        if overlap(*area, self.clip) != Some(*area) {
            return self
                .draw_iter(area.points().zip(colors).map(|(point, color)| Pixel(point, color)));
        }
        self.for_each_row(*area, |row| {
            row.iter_mut().zip(&mut colors).for_each(|(pixel, color)| *pixel = color);
        });
        Ok(())
    }
}

/// Formats a short text with no heap. The longest that is needed is the name of a time limit.
pub(super) fn format_short(arguments: Arguments<'_>) -> heapless::String<20> {
    let mut text = heapless::String::new();
    let written = text.write_fmt(arguments);
    debug_assert!(written.is_ok(), "`{arguments}` is too long");
    text
}
