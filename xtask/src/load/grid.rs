//! Character grids: one character a pixel, and a blank line between frames.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::art::Frame;
use super::manifest::{GroupSpec, Legend};
use super::text::RESAVE;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Level, count};
use crate::limits::{self, Extent};
use crate::source::{Source, Span, Spanned};

/// Faults of one kind past this many in a file add nothing that the first ones did not say.
const MOST_REPORTED: usize = 8;

/// Reads a grid's frames, and the symbols that they use.
pub(super) fn parse(
    source: &Arc<Source>,
    group: &GroupSpec,
    diagnostics: &mut Diagnostics,
) -> Option<(Vec<Frame>, Vec<Spanned<u8>>)> {
    let mut parser = Parser {
        source,
        group,
        frames: Vec::new(),
        seen: [false; 256],
        ascii: [None; 128],
        symbols: Vec::new(),
        strangers: Vec::new(),
        misshapen: Vec::new(),
    };
    let mut rows: Vec<Row<'_>> = Vec::new();
    for line in source.text.lines().chain([""]) {
        let (content, comment) = line.split_once("//").map_or((line, false), |cut| (cut.0, true));
        let pixels = content.trim();
        if !pixels.is_empty() {
            let indent = &content[..content.len() - content.trim_start().len()];
            let row = Row { indent, pixels, width: pixels.chars().count() };
            if row.width > limits::SIDE || rows.len() == limits::SIDE {
                let message = format!("a frame is at most {0} x {0} pixels", limits::SIDE);
                diagnostics.push(Diagnostic::error(Code::Limit, &row.start(source), message));
                return None;
            }
            rows.push(row);
        } else if !comment && !rows.is_empty() {
            let extent = Extent { frames: parser.frames.len() as u64 + 1, ..Extent::default() };
            if extent.frames > limits::FRAMES {
                diagnostics.ok(extent.check("the file", &rows[0].start(source)))?;
            }
            parser.frame(&rows);
            rows.clear();
        }
    }
    parser.finish(diagnostics)
}

struct Row<'a> {
    indent: &'a str,
    pixels: &'a str,
    width: usize,
}

impl Row<'_> {
    fn start(&self, source: &Arc<Source>) -> Span {
        source.span_of(&self.pixels[..0])
    }
}

struct Parser<'a> {
    source: &'a Arc<Source>,
    group: &'a GroupSpec,
    frames: Vec<Frame>,
    seen: [bool; 256],
    /// The symbol of each ASCII character met so far, which is nearly every pixel.
    ascii: [Option<u8>; 128],
    symbols: Vec<Spanned<u8>>,
    /// Characters that the legend lacks, each with its first place and how often it occurs.
    strangers: Vec<(Spanned<char>, usize)>,
    misshapen: Vec<Diagnostic>,
}

impl<'a> Parser<'a> {
    /// The size that each frame must have, unless it is a sheet that is yet to be cut.
    fn size(&self) -> Option<&'a Spanned<[usize; 2]>> {
        self.group.size.as_ref().filter(|_| self.group.cell.is_none())
    }

    fn frame(&mut self, rows: &[Row<'_>]) {
        let size = self.size();
        let fits = |width: &usize| rows.iter().any(|row| row.width == *width);
        let width = (size.map(|size| size[0]).filter(fits))
            .unwrap_or_else(|| commonest(rows.iter().map(|row| row.width)));
        let indent = commonest(rows.iter().map(|row| row.indent));
        let mut pixels = Vec::with_capacity(rows.iter().map(|row| row.width).sum());
        for row in rows {
            self.check_row(row, width, indent);
            for (at, character) in row.pixels.char_indices() {
                let known = self.ascii.get(character as usize).copied().flatten();
                pixels.push(known.unwrap_or_else(|| {
                    self.symbol(character, &row.pixels[at..at + character.len_utf8()])
                }));
            }
        }
        let frame = Frame { width, height: rows.len(), pixels, colors: Vec::new() };
        self.check_size(&frame, &rows[0]);
        self.frames.push(frame);
    }

    fn symbol(&mut self, character: char, text: &str) -> u8 {
        let Some(symbol) = self.group.legend.symbol(character) else {
            let known = self.strangers.iter().position(|(first, _)| first.value == character);
            match known {
                Some(at) => self.strangers[at].1 += 1,
                None if self.strangers.len() < MOST_REPORTED => {
                    self.strangers.push((self.source.span_of(text).holding(character), 1));
                }
                None => {}
            }
            return 0;
        };
        if !std::mem::replace(&mut self.seen[usize::from(symbol)], true) {
            self.symbols.push(self.source.span_of(text).holding(symbol));
        }
        if character.is_ascii() {
            self.ascii[character as usize] = Some(symbol);
        }
        symbol
    }

    fn check_row(&mut self, row: &Row<'_>, width: usize, indent: &str) {
        let (message, help) = if self.misshapen.len() >= MOST_REPORTED {
            return;
        } else if row.width != width {
            let found = count(row.width, "pixel");
            (
                format!("ragged row: it has {found}, and its frame is {width} wide"),
                "make the rows equally long, or start a new frame with a blank line",
            )
        } else if row.indent != indent {
            (
                "this row is indented differently from the rest of its frame".to_owned(),
                "white space is never a pixel; indent the rows alike",
            )
        } else {
            return;
        };
        let span = self.source.span_of(row.pixels);
        self.misshapen.push(Diagnostic::error(Code::Grid, &span, message).help(help));
    }

    fn check_size(&mut self, frame: &Frame, top: &Row<'_>) {
        let first = self.frames.first().map(|first| [first.width, first.height]);
        let Some([width, height]) = self.size().map(|size| size.value).or(first) else { return };
        if [frame.width, frame.height] == [width, height] || self.misshapen.len() >= MOST_REPORTED {
            return;
        }
        let found = format!("frame {} is {} x {}", self.frames.len(), frame.width, frame.height);
        let span = self.source.span_of(top.pixels);
        let diagnostic = match self.size() {
            Some(size) => {
                Diagnostic::error(Code::Grid, &span, format!("{found}, not {width} x {height}"))
                    .also(&size.span, "the group's size")
            }
            None => {
                let message = format!("{found}, but frame 0 is {width} x {height}");
                Diagnostic::error(Code::FrameSize, &span, message).at_level(Level::Warning)
            }
        };
        self.misshapen.push(diagnostic.help("a blank line starts a new frame"));
    }

    fn finish(self, diagnostics: &mut Diagnostics) -> Option<(Vec<Frame>, Vec<Spanned<u8>>)> {
        let mut faults: Vec<Diagnostic> = (self.strangers.iter())
            .map(|(character, times)| stranger(character, *times, &self.group.legend))
            .chain(self.misshapen)
            .collect();
        if self.frames.is_empty() {
            let message = "the file is empty: it has no rows of pixels";
            faults.push(
                Diagnostic::error(Code::Grid, &self.source.span(0..0), message)
                    .help("draw at least one row, with one character for each pixel"),
            );
        }
        let sound = faults.iter().all(|fault| fault.level() != Level::Error);
        faults.into_iter().for_each(|fault| diagnostics.push(fault));
        sound.then_some((self.frames, self.symbols))
    }
}

fn stranger(character: &Spanned<char>, times: usize, legend: &Legend) -> Diagnostic {
    let shown = match character.value {
        plain if plain.is_ascii_graphic() => format!("`{plain}`"),
        other => format!("{other:?} (U+{:04X})", u32::from(other)),
    };
    let help = match legend {
        _ if character.value == char::REPLACEMENT_CHARACTER => RESAVE.to_owned(),
        Legend::Hex => "without a legend, `.` is transparent and hex digits are slots".to_owned(),
        Legend::Custom(known) => {
            format!(
                "the group's legend is `{}`, and it is case-sensitive",
                String::from_iter(&**known)
            )
        }
    };
    let label =
        if times > 1 { format!("and {} more in this file", times - 1) } else { String::new() };
    Diagnostic::error(Code::Grid, &character.span, format!("unknown character {shown}"))
        .label(label)
        .help(help)
}

/// The value that most rows have, so that the odd row out is the one blamed. The earliest wins a tie.
fn commonest<T: Ord + Default>(values: impl Iterator<Item = T>) -> T {
    let mut tally: BTreeMap<T, (usize, Reverse<usize>)> = BTreeMap::new();
    for (at, value) in values.enumerate() {
        tally.entry(value).or_insert((0, Reverse(at))).0 += 1;
    }
    tally.into_iter().max_by_key(|(_, rank)| *rank).map(|(value, _)| value).unwrap_or_default()
}
