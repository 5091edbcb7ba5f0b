//! Splits a text palette into lines, and reads the two formats that give each colour as decimal
//! levels: GIMP's `.gpl` and Paint Shop Pro's `JASC-PAL`.

use std::collections::HashMap;
use std::sync::Arc;

use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic, count};
use gridsprite_model::limits;
use gridsprite_model::palette::{SlotEntry, check_name};
use gridsprite_model::source::{Source, Spanned};

use super::errors::expected;

/// Readers stop after this many colours, since one past the limit is enough to refuse a file.
pub(super) const MAX_COLORS_READ: usize = limits::SLOTS + 1;

/// Ctrl-Z, with which DOS programs end a text file.
pub(super) const DOS_EOF: u8 = 0x1A;

const GIMP_HEADER: &str = "GIMP Palette";
const JASC_HEADER: &str = "JASC-PAL";

/// The levels that each line of a palette gives.
#[derive(Clone, Copy)]
enum LevelColumns {
    Rgb,
    Rgba,
}

/// Lists the lines that are not blank, each trimmed.
pub(super) fn non_blank_lines(source: &Source) -> impl Iterator<Item = &str> {
    let text =
        source.text.trim_end_matches(|c: char| c.is_whitespace() || c == char::from(DOS_EOF));
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

pub(super) fn has_gimp_header(source: &Source) -> bool {
    has_header(source, GIMP_HEADER)
}

pub(super) fn has_jasc_header(source: &Source) -> bool {
    has_header(source, JASC_HEADER)
}

/// Checks the first line. Text may follow the header on it, as GIMP and Inkscape allow.
fn has_header(source: &Source, header: &str) -> bool {
    let first = non_blank_lines(source).next().unwrap_or_default();
    first.starts_with(header) || first.eq_ignore_ascii_case(header)
}

/// Reads a `.gpl` file, with the names of its slots. Krita, Inkscape and Lospec write the format
/// too, and Aseprite adds a column for alpha.
pub(super) fn read_gimp(source: &Arc<Source>) -> Result<Vec<SlotEntry>, Diagnostic> {
    let mut slots: Vec<SlotEntry> = Vec::new();
    let mut columns = LevelColumns::Rgb;
    for line in non_blank_lines(source).skip(1).filter(|line| !line.starts_with('#')) {
        if slots.len() == MAX_COLORS_READ {
            break;
        }
        let Some((key, value)) = property(line) else {
            slots.push(slot(source, line, columns)?);
            continue;
        };
        match (key.as_str(), value.as_str()) {
            ("channels", "rgba") => columns = LevelColumns::Rgba,
            ("channels", "rgb") | ("name" | "columns", _) => {}
            // Aseprite skips such a line, but GIMP makes it a slot, which moves all the later ones.
            _ => {
                let message = "this line is not a colour, `Name`, `Columns` or `Channels: RGBA`";
                return Err(Diagnostic::error(Code::Value, &source.span_of(line), message)
                    .help("start it with `#` to make it a comment"));
            }
        }
    }
    Ok(without_repeated_names(slots))
}

/// Splits a `Key: value` line, in lower case. A line that starts with a digit is a colour, whose
/// name may hold a colon too.
fn property(line: &str) -> Option<(String, String)> {
    let (key, value) = line.split_once(':')?;
    let is_key = key.starts_with(char::is_alphabetic);
    is_key.then(|| (key.trim().to_lowercase(), value.trim().to_lowercase()))
}

/// Reads a line of a `.gpl` file. A name that is not valid for a slot is dropped.
fn slot(source: &Arc<Source>, line: &str, columns: LevelColumns) -> Result<SlotEntry, Diagnostic> {
    let (color, name) = decimal_color(source, line, columns)?;
    let name = source.span_of(name).with(name.replace('\t', " "));
    Ok(SlotEntry { name: check_name(&name).is_ok().then_some(name), ..SlotEntry::unnamed(color) })
}

/// Removes every name that several slots share, since editors fill in "Untitled" and the like.
pub(super) fn without_repeated_names(mut slots: Vec<SlotEntry>) -> Vec<SlotEntry> {
    let mut uses: HashMap<String, usize> = HashMap::new();
    for name in slots.iter().flat_map(|slot| &slot.name) {
        *uses.entry(name.to_lowercase()).or_default() += 1;
    }
    for slot in &mut slots {
        slot.name.take_if(|name| uses[&name.to_lowercase()] > 1);
    }
    slots
}

/// Reads a `JASC-PAL` file: the header, a version, a count, and then one colour on each line.
pub(super) fn read_jasc(source: &Arc<Source>) -> Result<Vec<SlotEntry>, Diagnostic> {
    let mut rest = non_blank_lines(source).skip(2);
    let end_of_file = &source.text[source.text.len()..];
    let count_line = rest.next().unwrap_or(end_of_file);
    let Ok(declared) = count_line.parse::<usize>() else {
        return Err(expected(source, count_line, "the number of colours")
            .help("the file starts with three lines: `JASC-PAL`, `0100` and that number"));
    };
    let mut slots: Vec<SlotEntry> = Vec::new();
    for line in rest.take(MAX_COLORS_READ) {
        // Aseprite may write alpha after the three levels. It is ignored.
        let (color, _) = decimal_color(source, line, LevelColumns::Rgb)?;
        slots.push(SlotEntry::unnamed(color));
    }
    // GIMP and Krita trust the count and Aseprite trusts the lines, so a mismatch is an error.
    if slots.len() != declared && slots.len() < MAX_COLORS_READ {
        let found = slots.len();
        let what = format!("{}, but the file has {found}", count(declared, "colour"));
        return Err(expected(source, count_line, &what)
            .help(format!("if its colours are the right ones, change this line to {found}")));
    }
    Ok(slots)
}

/// Reads the decimal levels at the start of a line. Returns the colour and the rest of the line.
fn decimal_color<'a>(
    source: &Arc<Source>,
    line: &'a str,
    columns: LevelColumns,
) -> Result<(Spanned<Rgb>, &'a str), Diagnostic> {
    let (count, wanted) = match columns {
        LevelColumns::Rgb => (3, "red, green and blue, each from 0 to 255"),
        LevelColumns::Rgba => (4, "red, green, blue and alpha, each from 0 to 255"),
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
