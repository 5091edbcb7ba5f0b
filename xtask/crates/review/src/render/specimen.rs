//! Draws a font specimen: sample sentences, and a table of glyphs.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use gridsprite_model::diagnostic::count;
use gridsprite_model::font::{Font, Glyph};

use super::canvas::{Canvas, TooLarge};
use super::font::Typeface;

/// A specimen starts with each of these that the font can write. They show kerning and digits.
const SENTENCES: [&str; 3] = [
    "Waltz, bad nymph, for quick jigs vex.",
    "AVATAR Today: 10:45, 21.7 V (98%)",
    "Съешь же ещё этих мягких булок.",
];
/// A specimen's glyphs are in rows of about this many pixels, or of [`LEAST_COLUMNS`].
const SPECIMEN_WIDTH: u32 = 512;
const LEAST_COLUMNS: u32 = 8;
const MARGIN: u32 = 4;
/// The most glyphs that are drawn where a font is one of many pictures.
pub(crate) const EXCERPT: usize = 1024;

/// Lists the sample sentences that a font has all the glyphs for.
pub fn sentences(font: &Font) -> impl Iterator<Item = &'static str> {
    let can_write = |sentence: &&str| sentence.chars().all(|it| font.face.glyphs.contains_key(&it));
    SENTENCES.into_iter().filter(can_write)
}

/// Some sentences, and then some of a font's glyphs in equal cells.
pub struct Specimen {
    typeface: Typeface,
    sentences: Vec<&'static str>,
    characters: Vec<char>,
    cell: Size,
    /// The offset from a cell's corner to the top left of its glyph's line.
    inset: Point,
    pub caption: String,
}

impl Specimen {
    /// Makes a specimen of the font's first `most` glyphs.
    pub fn new(font: &Font, most: usize) -> Self {
        Self::of(font, font.face.glyphs.keys().copied().take(most).collect())
    }

    /// Makes a specimen of these characters. One that the font lacks leaves its cell empty.
    pub fn of(font: &Font, characters: Vec<char>) -> Self {
        let face = &font.face;
        let glyphs = || characters.iter().filter_map(|character| face.glyphs.get(character));
        let left = glyphs().map(|glyph| glyph.left).fold(0, i32::min);
        let right =
            glyphs().map(|glyph| glyph.advance.max(glyph.left + glyph.width())).fold(0, i32::max);
        let top = glyphs().map(|glyph| glyph.top).fold(face.ascent, i32::max);
        let bottom = glyphs().map(Glyph::bottom).fold(face.ascent - face.line_height, i32::min);
        let part = if glyphs().count() < face.glyphs.len() { ", in part" } else { "" };
        let amount = count(face.glyphs.len(), "glyph");
        Self {
            typeface: Typeface::new(font),
            sentences: sentences(font).collect(),
            cell: Size::new((right - left) as u32 + 2, (top - bottom) as u32 + 2),
            inset: Point::new(1 - left, 1 + top - face.ascent),
            caption: format!(
                "{amount} at {} bpp, in lines of {}{part}",
                font.depth.bits(),
                face.line_height
            ),
            characters,
        }
    }

    /// Makes the cells of two specimens equal, so that their glyphs line up.
    pub fn align(&mut self, other: &mut Self) {
        let inset = self.inset.component_max(other.inset);
        let needed = |it: &Self| {
            it.cell + Size::new((inset - it.inset).x as u32, (inset - it.inset).y as u32)
        };
        let cell = needed(self).component_max(needed(other));
        for each in [self, other] {
            each.inset = inset;
            each.cell = cell;
        }
    }

    fn columns(&self) -> u32 {
        let count = self.characters.len() as u32;
        (SPECIMEN_WIDTH / self.cell.width).max(LEAST_COLUMNS).max(count.isqrt()).min(count).max(1)
    }

    pub(super) fn size(&self) -> Size {
        let rows =
            self.sentences.len() as u32 + (self.characters.len() as u32).div_ceil(self.columns());
        let sentences =
            self.sentences.iter().map(|text| self.typeface.width(text) + self.inset.x as u32);
        let width = sentences.fold(self.columns() * self.cell.width, u32::max);
        Size::new(width, rows * self.cell.height) + Size::new_equal(2 * MARGIN)
    }

    /// Draws the specimen in white on black.
    pub fn to_canvas(&self) -> Result<Canvas, TooLarge> {
        let mut canvas = Canvas::new(self.size())?;
        self.draw(Point::zero(), &mut canvas);
        Ok(canvas)
    }

    pub(super) fn draw(&self, top_left: Point, canvas: &mut Canvas) {
        let Ok(()) = canvas.fill_solid(&Rectangle::new(top_left, self.size()), Rgb888::BLACK);
        let mut write = |text: &str, column: u32, row: u32| {
            let corner = top_left
                + Size::new_equal(MARGIN)
                + self.cell.component_mul(Size::new(column, row));
            self.typeface.draw(text, Rgb888::WHITE, corner + self.inset, canvas);
        };
        for (row, sentence) in (0..).zip(&self.sentences) {
            write(sentence, 0, row);
        }
        let columns = self.columns();
        for (index, &character) in (0..).zip(&self.characters) {
            if self.typeface.font().contains(character) {
                write(
                    &character.to_string(),
                    index % columns,
                    self.sentences.len() as u32 + index / columns,
                );
            }
        }
    }
}
