//! A small piece of the screen, composed in memory so that the panel never shows a layer alone.

use core::convert::Infallible;

use assets::{Color, SpriteImage};
use embedded_graphics::image::Image;
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, ascii};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, Text};

use super::geometry::{edges, overlap};

const FONT: &MonoFont<'_> = &ascii::FONT_8X13_BOLD;

/// Takes screen coordinates, and keeps only what falls inside its clip.
pub(super) struct Strip<'a> {
    area: Rectangle,
    pixels: &'a mut [Color],
    /// A part of `area`.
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

    /// Draws a sprite in the middle of `area`.
    pub fn center(&mut self, image: SpriteImage<'_, Color>, area: Rectangle) {
        if self.touches(area) {
            let Ok(()) = Image::new(&image, middle(area, image.size())).draw(self);
        }
    }

    /// Draws ASCII text in the middle of `area`. Letters outside the strip cost next to nothing.
    pub fn label(&mut self, text: &str, area: Rectangle, color: Color) {
        let size = FONT.character_size;
        let corner = middle(area, Size::new(size.width * text.len() as u32, size.height));
        let (mut place, style) = (Rectangle::new(corner, size), MonoTextStyle::new(FONT, color));
        for letter in text.split_inclusive(|_: char| true) {
            if self.touches(place) {
                let Ok(_) =
                    Text::with_baseline(letter, place.top_left, style, Baseline::Top).draw(self);
            }
            place.top_left += size.x_axis();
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
