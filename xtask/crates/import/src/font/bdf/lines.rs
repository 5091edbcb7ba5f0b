//! Splits a BDF into lines, each a keyword and its value.

use std::iter::Peekable;
use std::sync::Arc;

use gridsprite_model::diagnostic::{Code, Diagnostic, count};
use gridsprite_model::source::{Source, Span};

use crate::font::{check_pixels, parse_integer};

#[derive(Clone, Copy)]
pub(super) struct BdfLine<'a> {
    source: &'a Arc<Source>,
    pub keyword: &'a str,
    value: &'a str,
}

/// Yields the lines that are neither blank nor comments.
pub(super) struct BdfLines<'a> {
    source: &'a Arc<Source>,
    rest: Peekable<std::str::Lines<'a>>,
    /// The comments read so far that mention copyright.
    pub copyrights: Vec<&'a str>,
}

impl<'a> BdfLines<'a> {
    pub fn new(source: &'a Arc<Source>) -> Self {
        Self { source, rest: source.text.lines().peekable(), copyrights: Vec::new() }
    }

    /// Takes the next line only if it passes the test.
    pub fn next_if(&mut self, test: impl Fn(BdfLine<'a>) -> bool) -> Option<BdfLine<'a>> {
        loop {
            let line = BdfLine::new(self.source, self.rest.peek()?);
            let is_skipped = matches!(line.keyword, "" | "COMMENT");
            if !is_skipped && !test(line) {
                return None;
            }
            self.rest.next();
            if !is_skipped {
                return Some(line);
            }
            if line.value.to_lowercase().contains("copyright") {
                self.copyrights.push(line.text());
            }
        }
    }

    pub fn cut_short(&self, evidence: &str) -> Diagnostic {
        let end = self.source.text.trim_end().len();
        let message = format!("the font is cut short: {evidence}");
        Diagnostic::error(Code::Font, &self.source.span(end..end), message)
    }
}

impl<'a> Iterator for BdfLines<'a> {
    type Item = BdfLine<'a>;

    fn next(&mut self) -> Option<BdfLine<'a>> {
        self.next_if(|_| true)
    }
}

impl<'a> BdfLine<'a> {
    fn new(source: &'a Arc<Source>, text: &'a str) -> Self {
        let text = text.trim();
        let (keyword, value) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        Self { source, keyword, value: value.trim_start() }
    }

    pub fn span(self) -> Span {
        self.source.span_of(self.keyword)
    }

    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::Font, &self.span(), message)
    }

    /// Returns the value without any quotes around it.
    pub fn text(self) -> &'a str {
        let inner = self.value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        inner.unwrap_or(self.value).trim()
    }

    /// Parses the word at `index` of the value, or returns `None` if there are too few words.
    pub fn number(self, index: usize) -> Result<Option<i32>, Diagnostic> {
        let word = self.text().split_whitespace().nth(index);
        word.map(|word| parse_integer(word, || self.source.span_of(word))).transpose()
    }

    /// Parses the first `N` words of the value as distances.
    pub fn pixels<const N: usize>(self) -> Result<[i32; N], Diagnostic> {
        let mut words = self.text().split_whitespace();
        let mut numbers = [0; N];
        for slot in &mut numbers {
            let Some(word) = words.next() else {
                return Err(self.error(format!("`{}` needs {}", self.keyword, count(N, "number"))));
            };
            let place = || self.source.span_of(word);
            *slot = check_pixels(parse_integer(word, place)?, place)?;
        }
        Ok(numbers)
    }

    /// Parses a `DWIDTH`. Its second number must be 0, or the pen would leave the baseline.
    pub fn advance(self) -> Result<i32, Diagnostic> {
        if self.number(1)?.is_some_and(|rise| rise != 0) {
            return Err(self.error("this `DWIDTH` moves the pen up or down, and text runs level"));
        }
        let [advance] = self.pixels()?;
        Ok(advance)
    }
}
