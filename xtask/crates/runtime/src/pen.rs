//! Lays out a line of text, by applying each glyph's kerning and advance.

use core::str::Chars;

use embedded_graphics::geometry::{Point, Size};
use embedded_graphics::primitives::Rectangle;

use super::bit_reader::BitReader;
use super::font_data::{self, FontData};
use super::glyph::{Glyph, Paint, Run};
use super::glyph_pixels::GlyphPixels;
use super::{glyph_runs, needs};

/// An iterator over the glyphs of a line, which gives each its place on the target.
#[derive(Clone)]
pub(super) struct Pen<'a, F> {
    pub(super) font: F,
    text: Chars<'a>,
    scale: i32,
    /// The pen's position, in the first row below the baseline. It never moves to the left.
    pub(super) at: Point,
    /// The previous glyph's row of the kerning table.
    row: u32,
}

pub(super) struct PlacedGlyph {
    glyph: Glyph,
    pub(super) area: Rectangle,
}

impl<'a, F: FontData> Pen<'a, F> {
    #[inline]
    pub(super) fn new(font: F, text: &'a str, top_left: Point, scale: u8) -> Self {
        let scale = i32::from(scale);
        let at = top_left + Point::new(0, i32::from(font.header().ascent) * scale);
        Self { font, text: text.chars(), scale, at, row: 0 }
    }

    /// Returns a column that no later glyph reaches to the left of.
    pub(super) fn leftmost(&self) -> i32 {
        let header = self.font.header();
        self.at.x + (i32::from(header.left.least) + i32::from(header.amount.least)) * self.scale
    }

    /// Returns how far the pen is to the right of a column that it started in.
    #[inline(always)]
    pub(super) fn distance_from(&self, start: i32) -> u32 {
        let distance = self.at.x - start;
        // The kerning in a damaged file can move the pen backwards.
        (if F::IS_TRUSTED { distance } else { distance.max(0) }) as u32
    }

    /// Visits each rectangle that a glyph draws, with its paint. Any that are below `shown`, or to
    /// its right, may be left out.
    #[inline(always)]
    pub(super) fn for_each_run<E>(
        &self,
        placed: &PlacedGlyph,
        shown: Rectangle,
        mut visit: impl FnMut(Rectangle, Paint) -> Result<(), E>,
    ) -> Result<(), E> {
        let scale = self.scale as u32;
        let (start, end) = (placed.area.top_left, end_of(shown));
        let reach = |start: i32, end: i32| end.abs_diff(start).div_ceil(scale.max(1));
        let wanted = Size::new(reach(start.x, end.x), reach(start.y, end.y));
        glyph_runs::for_each_run(&placed.glyph, self.font, wanted, |run: Run| {
            if self.font.has_failed() {
                return Ok(());
            }
            let corner = placed.area.top_left + Point::new(run.x as i32, run.y as i32) * self.scale;
            visit(Rectangle::new(corner, Size::new(run.width, run.height) * scale), run.paint)
        })
    }

    /// Returns whether the glyphs can be drawn with [`Self::for_each_pixel`]. They must be smooth,
    /// unscaled, all in the text's colour, and not modelled.
    #[inline(always)]
    pub(super) fn draws_by_pixel(&self) -> bool {
        let header = self.font.header();
        let has_colors = needs::COLOR_TEXT && header.has_colors;
        let is_modelled = needs::MODELLED_TEXT && header.is_modelled;
        needs::SMOOTH_TEXT && header.bpp > 1 && !has_colors && !is_modelled && self.scale == 1
    }

    /// Visits each stored pixel that a glyph draws, with its alpha. It is a rectangle one pixel
    /// wide, since equal rows are stored once.
    ///
    /// Most of a smooth glyph's runs are a single pixel, so this is quicker than visiting those.
    #[inline(always)]
    pub(super) fn for_each_pixel<E>(
        &self,
        placed: &PlacedGlyph,
        mut visit: impl FnMut(Rectangle, u8) -> Result<(), E>,
    ) -> Result<(), E> {
        let PlacedGlyph { glyph, area } = placed;
        let header = self.font.header();
        let bits = BitReader::new(self.font.bytes(header.pixels + glyph.offset));
        let mut pixels = GlyphPixels::<F>::new(glyph, header, bits);
        let Point { x: left, y: top } = area.top_left;
        let right = left + glyph.width as i32;
        while let Some(band) = pixels.next_band() {
            let (y, size) = (top + band.y as i32, Size::new(1, band.height));
            for x in left..right {
                let alpha = pixels.next_alpha();
                if alpha != 0 && !self.font.has_failed() {
                    visit(Rectangle::new(Point::new(x, y), size), alpha as u8)?;
                }
            }
        }
        Ok(())
    }

    /// Visits each rectangle that the rest of the text draws, skipping glyphs that are wholly
    /// outside `shown`.
    #[inline(always)]
    pub(super) fn write<E>(
        &mut self,
        shown: Rectangle,
        mut visit: impl FnMut(Rectangle, Paint) -> Result<(), E>,
    ) -> Result<(), E> {
        while let Some(placed) = self.next() {
            if placed.touches(shown) {
                self.for_each_run(&placed, shown, &mut visit)?;
            }
        }
        Ok(())
    }
}

impl<F: FontData> Iterator for Pen<'_, F> {
    type Item = PlacedGlyph;

    #[inline]
    fn next(&mut self) -> Option<PlacedGlyph> {
        let glyph = self.font.glyph(self.text.next()?);
        self.at.x += font_data::kerning(self.font, self.row, glyph.column) * self.scale;
        let corner = self.at + Point::new(glyph.left, -glyph.top) * self.scale;
        let size = Size::new(glyph.width, glyph.height) * self.scale as u32;
        self.at.x += glyph.advance * self.scale;
        self.row = glyph.row;
        Some(PlacedGlyph { glyph, area: Rectangle::new(corner, size) })
    }
}

impl PlacedGlyph {
    #[inline(always)]
    pub(super) fn touches(&self, other: Rectangle) -> bool {
        let (start, other_start) = (self.area.top_left, other.top_left);
        let (end, other_end) = (end_of(self.area), end_of(other));
        start.x < other_end.x
            && start.y < other_end.y
            && other_start.x < end.x
            && other_start.y < end.y
    }
}

/// Returns the point just past an area's bottom right pixel.
#[inline(always)]
pub(super) fn end_of(area: Rectangle) -> Point {
    let add = |start: i32, length: u32| start.saturating_add_unsigned(length);
    Point::new(add(area.top_left.x, area.size.width), add(area.top_left.y, area.size.height))
}
