//! Parses a character grid: a text file in which each character is a pixel and a blank line
//! separates two frames.
//!
//! The parser carries on after an error, so that one run reports a file's ragged rows, unknown
//! characters and frames of the wrong size together.

pub mod rows;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, Level, count};
use gridsprite_model::legend::{Legend, Symbol, SymbolFrames};
use gridsprite_model::limits::{self, ArtTotals};
use gridsprite_model::pixmap::{Pixmap, Size};
use gridsprite_model::source::{Source, Spanned};
use gridsprite_model::text;

use self::rows::GridRow;

/// The most problems of one kind that are reported for a file.
const MAX_REPORTED: usize = 8;

#[derive(Clone, Copy)]
pub struct GridOptions<'a> {
    pub legend: Legend<'a>,
    /// The size that each frame must have.
    pub size: Option<&'a Spanned<Size>>,
    pub subject: GridSubject,
}

/// What a grid depicts. This decides which frame sizes are allowed, and the words in messages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GridSubject {
    Sprite,
    Map,
    Font,
}

impl GridSubject {
    /// Returns the word for one character of the grid.
    fn unit(self) -> &'static str {
        match self {
            Self::Sprite | Self::Font => "pixel",
            Self::Map => "cell",
        }
    }

    /// Returns the word for a block of rows between blank lines.
    pub fn part(self) -> &'static str {
        match self {
            Self::Sprite => "frame",
            Self::Map => "layer",
            Self::Font => "glyph",
        }
    }
}

/// Parses a grid, and adds its problems to `diagnostics`. Returns `None` if any is an error.
pub fn parse(
    source: &Arc<Source>,
    options: GridOptions<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<SymbolFrames> {
    let mut parser = GridParser {
        source,
        options,
        drawing: SymbolFrames { symbols: Vec::new(), frames: Vec::new() },
        frames_seen: 0,
        first_size: None,
        ascii_cache: [None; 128],
        unknown_characters: Vec::new(),
        row_problems: Vec::new(),
        size_problems: Vec::new(),
    };
    diagnostics.ok(parser.read_lines())?;
    parser.finish(diagnostics)
}

/// A character that the legend lacks.
struct UnknownCharacter {
    first: Spanned<char>,
    times: usize,
}

struct GridParser<'a> {
    source: &'a Arc<Source>,
    options: GridOptions<'a>,
    /// The result so far. Frames with ragged rows are left out of it.
    drawing: SymbolFrames,
    frames_seen: usize,
    first_size: Option<Size>,
    /// Caches the pixel value of each ASCII character seen so far, since nearly all are ASCII.
    ascii_cache: [Option<u8>; 128],
    unknown_characters: Vec<UnknownCharacter>,
    row_problems: Vec<Diagnostic>,
    /// Problems with frame sizes. They are capped separately, so that warnings never crowd out an
    /// error about a row.
    size_problems: Vec<Diagnostic>,
}

impl GridParser<'_> {
    /// Returns the words that messages use for a character and for a frame.
    fn words(&self) -> (&'static str, &'static str) {
        (self.options.subject.unit(), self.options.subject.part())
    }

    /// Splits the text into frames and reads each. Fails only if the file passes a limit.
    fn read_lines(&mut self) -> Result<(), Diagnostic> {
        let source = self.source;
        let (unit, part) = self.words();
        let start_of = |row: &GridRow<'_>| source.span_of(&row.pixels[..0]);
        let mut frame: Vec<GridRow<'_>> = Vec::new();
        let mut rows = rows::all(&source.text).peekable();
        while let Some(placed) = rows.next() {
            let row = placed.row;
            if row.width > limits::SIDE || frame.len() == limits::SIDE {
                let message = format!("a {part} is at most {0} x {0} {unit}s", limits::SIDE);
                return Err(Diagnostic::error(Code::Limit, &start_of(&row), message));
            }
            frame.push(row);
            if rows.peek().is_none_or(|next| next.frame != placed.frame) {
                let extent =
                    ArtTotals { frames: self.frames_seen as u64 + 1, ..ArtTotals::default() };
                if extent.frames > limits::FRAMES {
                    extent.check("the file", &start_of(&frame[0]))?;
                }
                self.read_frame(&frame);
                frame.clear();
            }
        }
        Ok(())
    }

    fn read_frame(&mut self, rows: &[GridRow<'_>]) {
        let width = match self.options.size {
            Some(size) if rows.iter().any(|row| row.width == size.width) => size.width,
            _ => most_frequent(rows.iter().map(|row| row.width)),
        };
        let indent = most_frequent(rows.iter().map(|row| row.indent));
        let mut pixels = Vec::with_capacity(rows.iter().map(|row| row.width).sum());
        for row in rows {
            self.check_row(row, width, indent);
            for (at, character) in row.pixels.char_indices() {
                pixels.push(match self.ascii_cache.get(character as usize) {
                    Some(&Some(pixel)) => pixel,
                    _ => self.pixel(character, &row.pixels[at..at + character.len_utf8()]),
                });
            }
        }
        let size = Size { width, height: rows.len() };
        self.check_size(size, &rows[0]);
        self.frames_seen += 1;
        if pixels.len() == size.area() {
            self.drawing.frames.push(Pixmap::new(size, pixels));
        }
    }

    /// Returns the index of a character's symbol in the drawing, and adds the symbol if it is new.
    /// `text` is the character's slice of the source.
    fn pixel(&mut self, character: char, text: &str) -> u8 {
        let Some(symbol) = self.options.legend.symbol(character) else {
            self.note_unknown(character, text);
            return 0;
        };
        let symbols: &mut Vec<Spanned<Symbol>> = &mut self.drawing.symbols;
        let position = match symbols.iter().position(|known| known.value == symbol) {
            Some(position) => position,
            None => {
                symbols.push(self.source.span_of(text).with(symbol));
                symbols.len() - 1
            }
        };
        // A legend has at most 256 characters.
        let pixel = position as u8;
        if let Some(entry) = self.ascii_cache.get_mut(character as usize) {
            *entry = Some(pixel);
        }
        pixel
    }

    fn note_unknown(&mut self, character: char, text: &str) {
        let unknown = &mut self.unknown_characters;
        if let Some(seen) = unknown.iter_mut().find(|seen| seen.first.value == character) {
            seen.times += 1;
        } else if unknown.len() < MAX_REPORTED {
            let first = self.source.span_of(text).with(character);
            unknown.push(UnknownCharacter { first, times: 1 });
        }
    }

    fn check_row(&mut self, row: &GridRow<'_>, width: usize, indent: &str) {
        if self.row_problems.len() >= MAX_REPORTED {
            return;
        }
        let (unit, part) = self.words();
        let error = |message: &str| {
            Diagnostic::error(Code::Grid, &self.source.span_of(row.pixels), message)
        };
        if row.width != width {
            let found = count(row.width, unit);
            self.row_problems.push(
                error(&format!("ragged row: it has {found}, and its {part} is {width} wide")).help(
                    format!("make the rows equally long, or start a new {part} with a blank line"),
                ),
            );
        } else if row.indent != indent {
            self.row_problems.push(
                error(&format!("this row is indented differently from the rest of its {part}"))
                    .help(format!("white space is never a {unit}; indent the rows alike")),
            );
        }
    }

    fn check_size(&mut self, size: Size, top: &GridRow<'_>) {
        let first = *self.first_size.get_or_insert(size);
        let mut wanted = self.options.size.map_or(first, |size| size.value);
        if self.options.subject == GridSubject::Font {
            // Glyphs may differ in width.
            wanted.width = size.width;
        }
        if size == wanted || self.size_problems.len() >= MAX_REPORTED {
            return;
        }
        let (_, part) = self.words();
        let found = format!("{part} {} is {size}", self.frames_seen);
        let span = self.source.span_of(top.pixels);
        let diagnostic = match self.options.size {
            Some(size) => Diagnostic::error(Code::Grid, &span, format!("{found}, not {wanted}"))
                .also(&size.span, "the group's size"),
            None if self.options.subject == GridSubject::Map => {
                Diagnostic::error(Code::Grid, &span, format!("{found}, but layer 0 is {wanted}"))
            }
            None if self.options.subject == GridSubject::Font => {
                let message = format!("{found}, but glyph 0 has {}", count(wanted.height, "row"));
                Diagnostic::warning(Code::FrameSize, &span, message)
                    .help("glyphs line up at the top, so draw the empty rows of each too")
            }
            None => {
                let message = format!("{found}, but frame 0 is {wanted}");
                Diagnostic::error(Code::FrameSize, &span, message).at_level(Level::Warning)
            }
        };
        self.size_problems.push(diagnostic.help(format!("a blank line starts a new {part}")));
    }

    fn finish(self, diagnostics: &mut Diagnostics) -> Option<SymbolFrames> {
        let legend = self.options.legend;
        let (unit, _) = self.words();
        let mut problems: Vec<Diagnostic> =
            self.unknown_characters.iter().map(|unknown| unknown.error(legend)).collect();
        problems.extend(self.row_problems);
        problems.extend(self.size_problems);
        if self.frames_seen == 0 {
            let message = format!("the file is empty: it has no rows of {unit}s");
            problems.push(
                Diagnostic::error(Code::Grid, &self.source.span(0..0), message)
                    .help(format!("draw at least one row, with one character for each {unit}")),
            );
        }
        let is_valid = problems.iter().all(|problem| problem.level() != Level::Error);
        diagnostics.extend(problems);
        is_valid.then_some(self.drawing)
    }
}

impl UnknownCharacter {
    fn error(&self, legend: Legend<'_>) -> Diagnostic {
        if self.first.value == char::REPLACEMENT_CHARACTER {
            return text::not_valid(&self.first.span, encoding_rs::UTF_8);
        }
        let shown = match self.first.value {
            plain if plain.is_ascii_graphic() => format!("`{plain}`"),
            other => format!("{other:?} (U+{:04X})", u32::from(other)),
        };
        let help = match legend {
            Legend::Hex => {
                "without a legend, `.` is transparent and hex digits are slots".to_owned()
            }
            Legend::Custom(known) => {
                let known = String::from_iter(known);
                format!("the group's legend is `{known}`, and it is case-sensitive")
            }
        };
        let error =
            Diagnostic::error(Code::Grid, &self.first.span, format!("unknown character {shown}"));
        match self.times - 1 {
            0 => error.help(help),
            more => error.label(format!("and {more} more in this file")).help(help),
        }
    }
}

/// Returns the most frequent value, so that the odd row out is the one blamed. The earliest value
/// wins a tie.
fn most_frequent<T: Ord + Default>(values: impl Iterator<Item = T>) -> T {
    let mut tally: BTreeMap<T, (usize, Reverse<usize>)> = BTreeMap::new();
    for (at, value) in values.enumerate() {
        tally.entry(value).or_insert((0, Reverse(at))).0 += 1;
    }
    tally.into_iter().max_by_key(|(_, rank)| *rank).map(|(value, _)| value).unwrap_or_default()
}
