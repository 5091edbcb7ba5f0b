//! Finds the rows of a character grid among its comments and blank lines, and numbers their frames.
//!
//! The parser and the studio's editor both go by this, so they agree on where each pixel is.

/// One line of a grid's text.
#[derive(Clone, Copy)]
pub enum GridLine<'a> {
    Row(GridRow<'a>),
    /// A line that holds only a comment. It does not end a frame.
    Comment,
    Blank,
}

#[derive(Clone, Copy)]
pub struct GridRow<'a> {
    pub indent: &'a str,
    /// The characters between the indent and any white space or comment that ends the line.
    pub pixels: &'a str,
    pub width: usize,
}

/// A row, with its place in the file. Both numbers count from 0.
pub struct PlacedRow<'a> {
    pub row: GridRow<'a>,
    pub line: usize,
    pub frame: usize,
}

impl<'a> GridLine<'a> {
    pub fn new(line: &'a str) -> Self {
        let content = line.split_once("//").map_or(line, |(content, _)| content);
        let pixels = content.trim();
        if !pixels.is_empty() {
            let indent = &content[..content.len() - content.trim_start().len()];
            Self::Row(GridRow { indent, pixels, width: pixels.chars().count() })
        } else if content.len() < line.len() {
            Self::Comment
        } else {
            Self::Blank
        }
    }
}

/// Lists the rows of a grid's text. A row after a blank line starts a new frame.
pub fn all(text: &str) -> impl Iterator<Item = PlacedRow<'_>> {
    let mut frame = 0;
    let mut frame_has_rows = false;
    text.lines().enumerate().filter_map(move |(line, text)| match GridLine::new(text) {
        GridLine::Row(row) => {
            frame_has_rows = true;
            Some(PlacedRow { row, line, frame })
        }
        GridLine::Blank if frame_has_rows => {
            frame_has_rows = false;
            frame += 1;
            None
        }
        GridLine::Blank | GridLine::Comment => None,
    })
}
