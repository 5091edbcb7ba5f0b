//! Holds a packed font that is part of the program.

use core::iter::Copied;
use core::slice::Iter;

use super::font_data::{self, FontData};
use super::font_header::FontHeader;
use super::glyph::Glyph;

/// Glyphs and their kerning. [`Font::style`] gives what embedded-graphics draws text with.
#[derive(Debug, PartialEq, Eq)]
pub struct Font<'a> {
    header: FontHeader,
    data: &'a [u8],
}

impl<'a> Font<'a> {
    #[doc(hidden)]
    pub const fn new(header: FontHeader, data: &'a [u8]) -> Self {
        Self { header, data }
    }

    /// Returns the distance from one line of text to the next, in pixels.
    pub const fn line_height(&self) -> u32 {
        self.header.line_height as u32
    }

    /// Returns how many of a line's rows are above the baseline.
    pub const fn ascent(&self) -> u32 {
        self.header.ascent as u32
    }

    /// Returns whether the font has a glyph for this character. It draws a box for any other.
    pub fn contains(&self, character: char) -> bool {
        font_data::find(self, character).is_some()
    }
}

impl<'a> FontData for &'a Font<'a> {
    const IS_TRUSTED: bool = true;

    type Bytes = Copied<Iter<'a, u8>>;

    #[inline(always)]
    fn header(&self) -> &FontHeader {
        &self.header
    }

    #[inline(always)]
    fn bytes(self, start: u32) -> Self::Bytes {
        self.data.get(start as usize..).unwrap_or_default().iter().copied()
    }

    #[inline(always)]
    fn model(&self) -> &[u8] {
        self.data.get(self.header.pixels as usize..).unwrap_or_default()
    }

    fn glyph(self, character: char) -> Glyph {
        let number = font_data::find(self, character).unwrap_or(self.header.replacement.into());
        font_data::record(self, number)
    }

    #[inline(always)]
    fn has_failed(self) -> bool {
        false
    }
}
