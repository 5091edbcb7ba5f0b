//! Splits a text palette into lines, and reads their decimal colours.

use std::sync::Arc;

use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::limits;
use gridsprite_model::source::{Source, Spanned};

/// One past the limit is enough to refuse a file.
pub(super) const MOST_READ: usize = limits::SLOTS + 1;

/// Ctrl-Z, with which DOS programs end a text file.
pub(super) const DOS_END: u8 = 0x1A;

#[derive(Clone, Copy)]
pub(super) enum Channels {
    Rgb,
    Rgba,
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || c == char::from(DOS_END)
}

/// The lines that are not blank, trimmed.
pub(super) fn filled(source: &Source) -> impl Iterator<Item = &str> {
    let text = source.text.trim_end_matches(is_padding);
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

pub(super) fn expected(source: &Arc<Source>, part: &str, what: &str) -> Diagnostic {
    Diagnostic::error(Code::Value, &source.span_of(part), format!("expected {what}"))
}

/// Reads the levels at the start of a line, and gives what follows them too.
pub(super) fn decimal_color<'a>(
    source: &Arc<Source>,
    line: &'a str,
    channels: Channels,
) -> Result<(Spanned<Rgb>, &'a str), Diagnostic> {
    let (count, wanted) = match channels {
        Channels::Rgb => (3, "red, green and blue, each from 0 to 255"),
        Channels::Rgba => (4, "red, green, blue and alpha, each from 0 to 255"),
    };
    let mut levels = [0; 4];
    let mut rest = line;
    for level in &mut levels[..count] {
        let (word, after) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
        *level = word.parse().map_err(|_| expected(source, line, wanted))?;
        rest = after.trim_start();
    }
    let written = line[..line.len() - rest.len()].trim_end();
    Ok((source.span_of(written).with(Rgb::without_alpha(levels)), rest))
}
