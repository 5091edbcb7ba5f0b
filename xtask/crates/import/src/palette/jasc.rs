//! Reads Paint Shop Pro's `JASC-PAL`, which is a version, a count and a colour a line.

use std::sync::Arc;

use gridsprite_model::diagnostic::{Diagnostic, count};
use gridsprite_model::palette::SlotEntry;
use gridsprite_model::source::Source;

use super::lines::{self, Channels, MOST_READ, expected};

pub(super) fn has_header(source: &Source) -> bool {
    let first = lines::filled(source).next().unwrap_or_default();
    first.starts_with("JASC-PAL") || first.eq_ignore_ascii_case("JASC-PAL")
}

pub(super) fn read(source: &Arc<Source>) -> Result<Vec<SlotEntry>, Diagnostic> {
    let mut rest = lines::filled(source).skip(2);
    let end_of_file = &source.text[source.text.len()..];
    let count_line = rest.next().unwrap_or(end_of_file);
    let Ok(declared) = count_line.parse::<usize>() else {
        return Err(expected(source, count_line, "the number of colours")
            .help("the file starts with three lines: `JASC-PAL`, `0100` and that number"));
    };
    let mut slots: Vec<SlotEntry> = Vec::new();
    for line in rest.take(MOST_READ) {
        // What follows is Aseprite's alpha, if anything.
        let (color, _) = lines::decimal_color(source, line, Channels::Rgb)?;
        slots.push(SlotEntry::unnamed(color));
    }
    // GIMP and Krita believe the count and Aseprite the lines, so neither is taken.
    if slots.len() != declared && slots.len() < MOST_READ {
        let found = slots.len();
        let what = format!("{}, but the file has {found}", count(declared, "colour"));
        return Err(expected(source, count_line, &what)
            .help(format!("if its colours are the right ones, change this line to {found}")));
    }
    Ok(slots)
}
