//! Reads a hex colour from each line: Lospec's and Aseprite's `.hex`, and paint.net's `.txt`.

use std::sync::Arc;

use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::palette::SlotEntry;
use gridsprite_model::source::Source;

use super::lines::{self, MOST_READ, expected};

/// A colour as it is written.
#[derive(Clone, Copy)]
enum Digits {
    Six(Rgb),
    /// Alpha is at one end, and the digits do not say which.
    Eight([u8; 4]),
}

struct Entry<'a> {
    word: &'a str,
    digits: Digits,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Alpha {
    First,
    Last,
}

/// Whether the first line holds a colour and nothing else. Notes may well start with a word such
/// as `decade` or `20240131`, but hardly with such a line.
pub(super) fn opens_with_bare_color(source: &Source) -> bool {
    let first = lines::filled(source).find(|line| !line.starts_with(';')).unwrap_or_default();
    let before_comment = first.split(';').next().unwrap_or_default();
    parse(before_comment.trim()).is_some()
}

/// Whether the first line that is no comment starts with a colour.
pub(super) fn opens_with_color(source: &Source) -> bool {
    color_lines(source).next().and_then(|line| words(line).next()).and_then(parse).is_some()
}

pub(super) fn read(source: &Arc<Source>, extension: &str) -> Result<Vec<SlotEntry>, Diagnostic> {
    let mut entries: Vec<Entry<'_>> = Vec::new();
    for line in color_lines(source).take(MOST_READ) {
        entries.push(entry(source, line)?);
    }
    let alpha = alpha_position(source, extension, &entries)?;
    let mut slots: Vec<SlotEntry> = Vec::new();
    for Entry { word, digits } in entries {
        let color = match (digits, alpha) {
            (Digits::Six(color), _) => color,
            (Digits::Eight([_, r, g, b]), Alpha::First) => Rgb([r, g, b]),
            (Digits::Eight([r, g, b, _]), Alpha::Last) => Rgb([r, g, b]),
        };
        slots.push(SlotEntry::unnamed(source.span_of(word).with(color)));
    }
    Ok(slots)
}

fn color_lines(source: &Source) -> impl Iterator<Item = &str> {
    lines::filled(source).filter(|line| !is_comment(line))
}

fn is_comment(line: &str) -> bool {
    let mut words = words(line);
    // `# 112233` could as well be a colour, so it is left to be refused.
    let is_hash_comment = words.next() == Some("#") && words.next().and_then(parse).is_none();
    is_hash_comment || line.starts_with(';') || line.starts_with("//")
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|word| !word.is_empty())
}

fn parse(word: &str) -> Option<Digits> {
    let unprefixed = ["#", "0x", "0X"].iter().find_map(|prefix| word.strip_prefix(prefix));
    let digits = unprefixed.unwrap_or(word);
    if !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    match digits.len() {
        6 => Rgb::parse(digits).map(Digits::Six),
        8 => Some(Digits::Eight(u32::from_str_radix(digits, 16).ok()?.to_be_bytes())),
        _ => None,
    }
}

/// Reads a line's colour, which a name or a comment may follow.
fn entry<'a>(source: &Arc<Source>, line: &'a str) -> Result<Entry<'a>, Diagnostic> {
    let mut words = words(line);
    let word = words.next().unwrap_or(line);
    let Some(digits) = parse(word) else {
        return Err(expected(source, word, "a colour of 6 or 8 hex digits"));
    };
    if let Some(second) = words.next().filter(|second| parse(second).is_some()) {
        let message = "this seems to be a second colour, and a line holds only one";
        return Err(Diagnostic::error(Code::Value, &source.span_of(second), message)
            .help("put each colour on a line of its own"));
    }
    Ok(Entry { word, digits })
}

/// A comment settles where alpha is. Without one the extension does, unless the colours
/// speak against it.
fn alpha_position(
    source: &Arc<Source>,
    extension: &str,
    entries: &[Entry<'_>],
) -> Result<Alpha, Diagnostic> {
    let Some(first) = entries.iter().find(|entry| matches!(entry.digits, Digits::Eight(_))) else {
        // No colour has alpha, so either will do.
        return Ok(Alpha::Last);
    };
    if let Some(declared) = declared_alpha(source) {
        return Ok(declared);
    }
    let span = source.span_of(first.word);
    let settle = "add the line `; RRGGBBAA` or `; AARRGGBB` to say which";
    let (taken, other, order) = match extension {
        "txt" => (Alpha::First, Alpha::Last, "AARRGGBB"),
        "hex" => (Alpha::Last, Alpha::First, "RRGGBBAA"),
        _ => {
            let message = "ambiguous palette: it seems to be a list of hex colours, \
                but eight digits could be RRGGBBAA or AARRGGBB";
            return Err(Diagnostic::error(Code::Value, &span, message).help(settle));
        }
    };
    // CSS writes `#` and puts alpha last, and paint.net does neither.
    let is_css = taken == Alpha::First && first.word.starts_with('#');
    if !seems_alpha(entries, taken) && (is_css || seems_alpha(entries, other)) {
        let message = format!(
            "eight digits in a .{extension} are read as {order}, \
            but these seem to have alpha at the other end"
        );
        return Err(Diagnostic::error(Code::Value, &span, message).help(settle));
    }
    Ok(taken)
}

fn declared_alpha(source: &Source) -> Option<Alpha> {
    let text = source.text.to_lowercase();
    let has_line = |order: &str| {
        text.lines().any(|line| line.trim().strip_prefix(';').map(str::trim) == Some(order))
    };
    if has_line("rrggbbaa") {
        Some(Alpha::Last)
    } else if has_line("aarrggbb") || text.contains("paint.net") {
        Some(Alpha::First)
    } else {
        None
    }
}

/// Whether every colour would be wholly opaque or wholly transparent, with alpha at this end.
fn seems_alpha(entries: &[Entry<'_>], end: Alpha) -> bool {
    entries.iter().all(|entry| match (entry.digits, end) {
        (Digits::Six(_), _) => true,
        (Digits::Eight([level, ..]), Alpha::First) | (Digits::Eight([.., level]), Alpha::Last) => {
            level == 0 || level == u8::MAX
        }
    })
}
