//! Draws with a font whose glyphs stay in a file, and are read as they are needed.

use core::cell::{Cell, RefCell};

use super::font_data::{self, FontData};
use super::font_file::{FontError, FontFile, ReadAt};
use super::font_header::FontHeader;
use super::font_style::FontStyle;
use super::glyph::Glyph;
use super::needs;

/// How many characters' glyph numbers are remembered. A search for one takes several reads, and a
/// line is often laid out more than once.
const REMEMBERED: usize = 32;

/// A font whose glyphs are in a file of their own. [`open`](Self::open) it to draw with it.
#[derive(Debug, PartialEq, Eq)]
pub struct ExternalFont {
    header: FontHeader,
    /// The length of the file's data.
    length: u32,
    /// The CRC-32 of the file's data.
    checksum: u32,
    /// A copy of the file's model, so that decoding a glyph reads nothing but that glyph. It is in
    /// an array that is empty unless the program has a modelled font.
    model: [&'static [u8]; needs::MODELLED_TEXT as usize],
}

/// An external font with its file. [`style`](Self::style) gives what embedded-graphics draws text
/// with.
///
/// Drawing can return only the display's errors. A glyph that cannot be read is left out, and
/// [`take_error`](Self::take_error) says why.
pub struct OpenFont<'a, R: ReadAt> {
    font: &'a ExternalFont,
    file: RefCell<FontFile<R>>,
    /// Recent characters and their glyph numbers. A character's low bits give its place.
    recent: [Cell<Option<(char, u16)>>; REMEMBERED],
    /// Whether a read has failed since the latest glyph was asked for.
    has_failed: Cell<bool>,
    /// The first error that the program has not yet taken.
    error: Cell<Option<FontError<R::Error>>>,
}

impl ExternalFont {
    #[doc(hidden)]
    pub const fn new(header: FontHeader, length: u32, checksum: u32) -> Self {
        Self::modelled(header, length, checksum, &[])
    }

    #[doc(hidden)]
    pub const fn modelled(
        header: FontHeader,
        length: u32,
        checksum: u32,
        model: &'static [u8],
    ) -> Self {
        Self { header, length, checksum, model: [model; needs::MODELLED_TEXT as usize] }
    }

    /// Returns the distance from one line of text to the next, in pixels.
    pub const fn line_height(&self) -> u32 {
        self.header.line_height as u32
    }

    /// Returns how many of a line's rows are above the baseline.
    pub const fn ascent(&self) -> u32 {
        self.header.ascent as u32
    }

    /// Opens the font's file. Three short reads show that it is the file that was generated with
    /// this code, and that it has its end.
    pub fn open<R: ReadAt>(&self, reader: R) -> Result<OpenFont<'_, R>, FontError<R::Error>> {
        Ok(OpenFont {
            font: self,
            file: RefCell::new(FontFile::open(reader, self.length, self.checksum)?),
            recent: [const { Cell::new(None) }; REMEMBERED],
            has_failed: Cell::new(false),
            error: Cell::new(None),
        })
    }
}

impl<R: ReadAt> OpenFont<'_, R> {
    /// Returns a style for text in this font and colour, with no background.
    pub const fn style<C>(&self, color: C) -> FontStyle<'_, C, &Self> {
        FontStyle::new(self, color)
    }

    /// Returns whether the font has a glyph for this character. It draws a box for any other.
    pub fn contains(&self, character: char) -> bool {
        self.number(character).is_some_and(|number| number != self.font.header.replacement)
    }

    /// Returns the first error that drawing or measuring has met since this was last called.
    pub fn take_error(&self) -> Result<(), FontError<R::Error>> {
        self.error.take().map_or(Ok(()), Err)
    }

    /// Reads all the file's data, and fails if any of it has changed since it was generated.
    pub fn verify(&self) -> Result<(), FontError<R::Error>> {
        let checksum = self.file.borrow_mut().checksum()?;
        if checksum == self.font.checksum { Ok(()) } else { Err(FontError::Damaged) }
    }

    /// Closes the font, and gives its reader back.
    pub fn into_reader(self) -> R {
        self.file.into_inner().reader
    }

    /// Finds the number of a character's glyph, or else of the replacement. Returns `None` if the
    /// file cannot be read.
    fn number(&self, character: char) -> Option<u16> {
        self.has_failed.set(false);
        let place = &self.recent[character as usize % REMEMBERED];
        if let Some((_, number)) = place.get().filter(|(known, _)| *known == character) {
            return Some(number);
        }
        let replacement = u32::from(self.font.header.replacement);
        let number = font_data::find(self, character).unwrap_or(replacement);
        if number > replacement {
            self.fail(FontError::Damaged);
        }
        if self.has_failed.get() {
            return None;
        }
        place.set(Some((character, number as u16)));
        Some(number as u16)
    }

    /// Reads a byte of the data. This is not inlined, since the decoders ask for it in many places.
    #[inline(never)]
    fn byte(&self, at: u32) -> Option<u8> {
        if self.has_failed.get() {
            return None;
        }
        self.file.borrow_mut().byte(at).map_err(|error| self.fail(error)).ok()
    }

    fn fail(&self, error: FontError<R::Error>) {
        self.has_failed.set(true);
        self.error.set(self.error.take().or(Some(error)));
    }
}

impl<'a, R: ReadAt> FontData for &'a OpenFont<'a, R> {
    const IS_TRUSTED: bool = false;

    type Bytes = FileBytes<'a, R>;

    fn header(&self) -> &FontHeader {
        &self.font.header
    }

    fn bytes(self, start: u32) -> Self::Bytes {
        FileBytes { font: self, next: start }
    }

    fn model(&self) -> &[u8] {
        self.font.model.first().copied().unwrap_or_default()
    }

    fn glyph(self, character: char) -> Glyph {
        let glyph = self.number(character).map(|number| font_data::record(self, number.into()));
        glyph.filter(|_| !self.has_failed.get()).unwrap_or_default()
    }

    fn has_failed(self) -> bool {
        self.has_failed.get()
    }
}

/// An iterator over the data of an open font, which ends if a read fails.
pub struct FileBytes<'a, R: ReadAt> {
    font: &'a OpenFont<'a, R>,
    next: u32,
}

impl<R: ReadAt> Iterator for FileBytes<'_, R> {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        let byte = self.font.byte(self.next)?;
        self.next += 1;
        Some(byte)
    }
}
