//! Edits the bytes of a grid file, and leaves all but the edited characters as they were.
//!
//! The decoded text has lost its byte-order mark, its line endings and any invalid bytes, and has
//! its accents composed, so it cannot be written back. But its lines are the file's own, one for
//! one. So the parser says which lines are rows, and only a row that changes is taken apart.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use gridsprite_import::grid::rows::{self, GridLine, PlacedRow};
use gridsprite_model::legend::Legend;
use gridsprite_model::pixmap::Pixmap;
use gridsprite_model::source::composed;
use gridsprite_review::autofix::splice::EncodedFile;

use super::grid::Grid;

/// The most code points that one character decomposes into.
const LONGEST_DECOMPOSITION: usize = 4;

/// A grid file, ready for one edit. A method returns `None` if it cannot take a row apart.
pub(super) struct GridText<'a> {
    grid: &'a Grid<'a>,
    file: EncodedFile<'a>,
    lines: Vec<Line<'a>>,
    /// The rows of each frame.
    rows: Vec<Vec<PlacedRow<'a>>>,
}

#[derive(Clone)]
struct Line<'a> {
    content: Cow<'a, [u8]>,
    /// Empty for a new line, and for the file's last.
    end: &'a [u8],
    is_comment: bool,
}

/// A row, taken apart.
struct RowParts {
    indent: String,
    /// Each pixel as the file spells it.
    pixels: Vec<String>,
    /// The bytes of any white space and comment after the pixels.
    rest: Vec<u8>,
}

impl<'a> GridText<'a> {
    pub fn new(grid: &'a Grid<'a>) -> Self {
        let file = EncodedFile::new(&grid.bytes);
        let lines = file.lines().into_iter().zip(grid.source.text.split('\n'));
        let lines = lines.map(|(line, text)| Line {
            content: line.content.into(),
            end: line.end,
            is_comment: matches!(GridLine::new(text), GridLine::Comment),
        });
        let mut rows: Vec<Vec<PlacedRow<'a>>> = grid.frames.iter().map(|_| Vec::new()).collect();
        for row in rows::all(&grid.source.text) {
            rows[row.frame].push(row);
        }
        Self { grid, lines: lines.collect(), file, rows }
    }

    /// Replaces the characters of a frame that differ from `new`, which has as many rows.
    pub fn redraw(&mut self, frame: usize, new: &Pixmap<u8>) -> Option<()> {
        let spellings = self.spellings();
        let pairs = self.grid.frames[frame].rows().zip(new.rows());
        for (row, (old, new)) in self.rows[frame].iter().zip(pairs) {
            if old != new {
                let parts = self.take_apart(row)?;
                let mut content = self.file.encode(&parts.redrawn(old, new, &spellings));
                content.extend(parts.rest);
                self.lines[row.line].content = content.into();
            }
        }
        Some(())
    }

    /// Writes `new` after a frame of the same size, with its layout and none of its comments.
    pub fn insert_after(&mut self, frame: usize, new: &Pixmap<u8>) -> Option<()> {
        let spellings = self.spellings();
        let mut added = vec![Line::new(Vec::new())];
        let pairs = self.grid.frames[frame].rows().zip(new.rows());
        for (row, (old, new)) in self.rows[frame].iter().zip(pairs) {
            let text = self.take_apart(row)?.redrawn(old, new, &spellings);
            added.push(Line::new(self.file.encode(&text)));
        }
        let end = self.blocks()[frame].end;
        self.lines.splice(end..end, added);
        Some(())
    }

    /// Removes a frame's rows, and keeps its comments. There must be another frame.
    pub fn remove(&mut self, frame: usize) -> Option<()> {
        let mut block = self.blocks().swap_remove(frame);
        for row in &self.rows[frame] {
            let RowParts { indent, rest, .. } = self.take_apart(row)?;
            if let Some((space, _)) = self.file.decode(&rest).split_once("//") {
                let comment = &rest[self.file.encode(space).len()..];
                let line = &mut self.lines[row.line];
                line.content = [&self.file.encode(&indent), comment].concat().into();
                line.is_comment = true;
            }
        }
        let comments: Vec<Line<'a>> =
            self.lines[block.clone()].iter().filter(|line| line.is_comment).cloned().collect();
        // If nothing is left, the blank line that set the frame apart goes too.
        if comments.is_empty() && frame == 0 {
            block.end += 1;
        } else if comments.is_empty() {
            block.start -= 1;
        }
        self.lines.splice(block, comments);
        Some(())
    }

    /// Puts the frames in this order, each with its comments. All between them stays in place.
    pub fn reorder(&mut self, order: &[usize]) {
        let blocks = self.blocks();
        let mut lines: Vec<Line<'a>> = Vec::with_capacity(self.lines.len());
        let mut done = 0;
        for (place, &frame) in blocks.iter().zip(order) {
            lines.extend_from_slice(&self.lines[done..place.start]);
            lines.extend_from_slice(&self.lines[blocks[frame].clone()]);
            done = place.end;
        }
        lines.extend_from_slice(&self.lines[done..]);
        self.lines = lines;
    }

    /// Joins the lines. The file ends with a line ending only if it did before.
    pub fn into_bytes(self) -> Vec<u8> {
        let [usual, cr, lf] = [self.file.line_end(), "\r", "\n"].map(|end| self.file.encode(end));
        let mut bytes = self.file.mark().to_vec();
        let mut last_end: &[u8] = &[];
        for (index, line) in self.lines.iter().enumerate() {
            let mut end = if line.end.is_empty() { &usual[..] } else { line.end };
            if index + 1 == self.lines.len() {
                end = &[];
            } else if last_end == cr && line.content.is_empty() && end == lf {
                // The two would read as one ending, and the blank line would be lost.
                end = &cr;
            }
            bytes.extend_from_slice(&line.content);
            bytes.extend_from_slice(end);
            last_end = end;
        }
        bytes
    }

    /// Returns the lines of each frame: its rows, and the comments that touch them. If only the
    /// first frame has a comment above it, that is taken to be about the whole file.
    fn blocks(&self) -> Vec<Range<usize>> {
        let is_comment = |line: &&Line<'_>| line.is_comment;
        let block = |rows: &Vec<PlacedRow<'_>>| {
            let (start, end) = (rows[0].line, rows[rows.len() - 1].line + 1);
            let above = self.lines[..start].iter().rev().take_while(is_comment).count();
            let below = self.lines[end..].iter().take_while(is_comment).count();
            start - above..end + below
        };
        let mut blocks: Vec<Range<usize>> = self.rows.iter().map(block).collect();
        if blocks[1..].iter().all(|block| !self.lines[block.start].is_comment) {
            blocks[0].start = self.rows[0][0].line;
        }
        blocks
    }

    fn take_apart(&self, placed: &PlacedRow<'_>) -> Option<RowParts> {
        let content = &self.lines[placed.line].content;
        let text = self.file.decode(content);
        let GridLine::Row(written) = GridLine::new(&text) else { return None };
        let start = self.file.encode(&[written.indent, written.pixels].concat());
        Some(RowParts {
            indent: written.indent.to_owned(),
            pixels: split_as(written.pixels, placed.row.pixels)?,
            rest: content.strip_prefix(&start[..])?.to_vec(),
        })
    }

    /// Spells each ink as the file does: a hex digit in its case, and an accent composed or not.
    fn spellings(&self) -> Vec<String> {
        let rows = || self.rows.iter().flatten();
        let first_letter =
            || rows().flat_map(|it| it.row.pixels.chars()).find(char::is_ascii_alphabetic);
        let has_capitals = matches!(self.grid.table.options().legend, Legend::Hex)
            && first_letter().is_some_and(|letter| letter.is_ascii_uppercase());

        let mut written: HashMap<char, String> = HashMap::new();
        for placed in rows().filter(|it| !it.row.pixels.is_ascii()) {
            let pixels = self.take_apart(placed).map_or(Vec::new(), |parts| parts.pixels);
            for (character, spelling) in placed.row.pixels.chars().zip(pixels) {
                written.entry(character).or_insert(spelling);
            }
        }
        let spell = |character: char| match written.remove(&character) {
            Some(spelling) => spelling,
            None if has_capitals => character.to_ascii_uppercase().into(),
            None => character.into(),
        };
        self.grid.table.characters().into_iter().map(spell).collect()
    }
}

impl Line<'_> {
    fn new(content: Vec<u8>) -> Self {
        Self { content: content.into(), end: &[], is_comment: false }
    }
}

impl RowParts {
    /// Returns the indent and the `new` pixels. One that is as in `old` keeps its spelling.
    fn redrawn(&self, old: &[u8], new: &[u8], spellings: &[String]) -> String {
        let mut text = self.indent.clone();
        for (x, ink) in new.iter().enumerate() {
            let is_kept = old.get(x) == Some(ink);
            text.push_str(if is_kept { &self.pixels[x] } else { &spellings[usize::from(*ink)] });
        }
        text
    }
}

/// Splits text as it is `written` into a piece for each of the `characters` that it composes to.
fn split_as(mut written: &str, characters: &str) -> Option<Vec<String>> {
    let mut pieces: Vec<String> = Vec::new();
    for character in characters.chars() {
        let ends = written.char_indices().map(|(at, each)| at + each.len_utf8());
        let gives_it = |&end: &usize| composed(written[..end].to_owned()).chars().eq([character]);
        let (piece, rest) = written.split_at(ends.take(LONGEST_DECOMPOSITION).find(gives_it)?);
        pieces.push(piece.to_owned());
        written = rest;
    }
    Some(pieces)
}
