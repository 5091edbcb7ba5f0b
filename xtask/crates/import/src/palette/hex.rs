//! Reads palettes that have one hex colour on each line: Lospec's and Aseprite's `.hex`, and
//! paint.net's `.txt`.

use std::sync::Arc;

use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::palette::SlotEntry;
use gridsprite_model::source::Source;

use super::errors::expected;
use super::text::{MAX_COLORS_READ, non_blank_lines};

/// A colour's hex digits, parsed.
#[derive(Clone, Copy)]
enum HexDigits {
    Six(Rgb),
    /// Alpha is at one end, and the digits do not say which.
    Eight([u8; 4]),
}

struct HexEntry<'a> {
    word: &'a str,
    digits: HexDigits,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum AlphaPosition {
    First,
    Last,
}

/// Checks whether the first line that is not a comment holds a colour and nothing else. Notes may
/// start with a word such as `decade` or `20240131`, but seldom have one alone on a line.
pub(super) fn opens_with_bare_color(source: &Source) -> bool {
    let first = non_blank_lines(source).find(|line| !line.starts_with(';')).unwrap_or_default();
    let before_comment = first.split(';').next().unwrap_or_default();
    parse(before_comment.trim()).is_some()
}

/// Checks whether the first line that is not a comment starts with a colour.
pub(super) fn opens_with_color(source: &Source) -> bool {
    color_lines(source).next().and_then(|line| words(line).next()).and_then(parse).is_some()
}

pub(super) fn read(source: &Arc<Source>, extension: &str) -> Result<Vec<SlotEntry>, Diagnostic> {
    let mut entries: Vec<HexEntry<'_>> = Vec::new();
    for line in color_lines(source).take(MAX_COLORS_READ) {
        entries.push(entry(source, line)?);
    }
    let alpha = alpha_position(source, extension, &entries)?;
    let mut slots: Vec<SlotEntry> = Vec::new();
    for HexEntry { word, digits } in entries {
        let color = match (digits, alpha) {
            (HexDigits::Six(color), _) => color,
            (HexDigits::Eight([_, r, g, b]), AlphaPosition::First) => Rgb([r, g, b]),
            (HexDigits::Eight([r, g, b, _]), AlphaPosition::Last) => Rgb([r, g, b]),
        };
        slots.push(SlotEntry::unnamed(source.span_of(word).with(color)));
    }
    Ok(slots)
}

fn color_lines(source: &Source) -> impl Iterator<Item = &str> {
    non_blank_lines(source).filter(|line| !is_comment(line))
}

fn is_comment(line: &str) -> bool {
    let mut words = words(line);
    // `# 112233` could be a comment or a colour, so it is left for the reader to refuse.
    let is_hash_comment = words.next() == Some("#") && words.next().and_then(parse).is_none();
    is_hash_comment || line.starts_with(';') || line.starts_with("//")
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|word| !word.is_empty())
}

fn parse(word: &str) -> Option<HexDigits> {
    let unprefixed = ["#", "0x", "0X"].iter().find_map(|prefix| word.strip_prefix(prefix));
    let digits = unprefixed.unwrap_or(word);
    if !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    match digits.len() {
        6 => Rgb::parse(digits).map(HexDigits::Six),
        8 => Some(HexDigits::Eight(u32::from_str_radix(digits, 16).ok()?.to_be_bytes())),
        _ => None,
    }
}

/// Reads a line's colour, which a name or a comment may follow.
fn entry<'a>(source: &Arc<Source>, line: &'a str) -> Result<HexEntry<'a>, Diagnostic> {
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
    Ok(HexEntry { word, digits })
}

/// Decides which end of an eight-digit colour is alpha. A comment in the file decides first.
/// Otherwise the extension decides, and it is an error if the colours contradict it.
fn alpha_position(
    source: &Arc<Source>,
    extension: &str,
    entries: &[HexEntry<'_>],
) -> Result<AlphaPosition, Diagnostic> {
    let Some(first) = entries.iter().find(|entry| matches!(entry.digits, HexDigits::Eight(_)))
    else {
        // No colour has alpha, so either will do.
        return Ok(AlphaPosition::Last);
    };
    if let Some(declared) = declared_alpha(source) {
        return Ok(declared);
    }
    let span = source.span_of(first.word);
    let help = "add the line `; RRGGBBAA` or `; AARRGGBB` to say which";
    let (assumed, other, order) = match extension {
        "txt" => (AlphaPosition::First, AlphaPosition::Last, "AARRGGBB"),
        "hex" => (AlphaPosition::Last, AlphaPosition::First, "RRGGBBAA"),
        _ => {
            let message = "ambiguous palette: it seems to be a list of hex colours, \
                but eight digits could be RRGGBBAA or AARRGGBB";
            return Err(Diagnostic::error(Code::Value, &span, message).help(help));
        }
    };
    // CSS writes `#` and puts alpha last, and paint.net does neither.
    let is_css = assumed == AlphaPosition::First && first.word.starts_with('#');
    if !looks_like_alpha(entries, assumed) && (is_css || looks_like_alpha(entries, other)) {
        let message = format!(
            "eight digits in a .{extension} are read as {order}, \
            but these seem to have alpha at the other end"
        );
        return Err(Diagnostic::error(Code::Value, &span, message).help(help));
    }
    Ok(assumed)
}

/// Finds a comment that gives the order of the digits, or that names paint.net.
fn declared_alpha(source: &Source) -> Option<AlphaPosition> {
    let text = source.text.to_lowercase();
    let has_line = |order: &str| {
        text.lines().any(|line| line.trim().strip_prefix(';').map(str::trim) == Some(order))
    };
    if has_line("rrggbbaa") {
        Some(AlphaPosition::Last)
    } else if has_line("aarrggbb") || text.contains("paint.net") {
        Some(AlphaPosition::First)
    } else {
        None
    }
}

/// Checks whether every colour would be fully opaque or fully transparent with alpha at `end`.
fn looks_like_alpha(entries: &[HexEntry<'_>], end: AlphaPosition) -> bool {
    entries.iter().all(|entry| match (entry.digits, end) {
        (HexDigits::Six(_), _) => true,
        (HexDigits::Eight([level, ..]), AlphaPosition::First)
        | (HexDigits::Eight([.., level]), AlphaPosition::Last) => level == 0 || level == u8::MAX,
    })
}
