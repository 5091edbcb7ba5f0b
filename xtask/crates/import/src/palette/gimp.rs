//! Reads GIMP's `.gpl`, with its slots' names. Krita, Inkscape and Lospec write it too, and
//! Aseprite adds a column of alpha.

use std::collections::HashMap;
use std::sync::Arc;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::palette::{SlotEntry, check_name};
use gridsprite_model::source::Source;

use super::lines::{self, Channels, MOST_READ};

const HEADER: &str = "GIMP Palette";

/// GIMP and Inkscape allow anything after the header.
pub(super) fn has_header(source: &Source) -> bool {
    let first = lines::filled(source).next().unwrap_or_default();
    first.starts_with(HEADER) || first.eq_ignore_ascii_case(HEADER)
}

pub(super) fn read(source: &Arc<Source>) -> Result<Vec<SlotEntry>, Diagnostic> {
    let mut slots: Vec<SlotEntry> = Vec::new();
    let mut channels = Channels::Rgb;
    for line in lines::filled(source).skip(1).filter(|line| !line.starts_with('#')) {
        if slots.len() == MOST_READ {
            break;
        }
        let Some((key, value)) = property(line) else {
            slots.push(slot(source, line, channels)?);
            continue;
        };
        match (key.as_str(), value.as_str()) {
            ("channels", "rgba") => channels = Channels::Rgba,
            ("channels", "rgb") | ("name" | "columns", _) => {}
            // Aseprite skips such a line, but GIMP makes it a slot, which moves all the later ones.
            _ => {
                let message = "this line is not a colour, `Name`, `Columns` or `Channels: RGBA`";
                return Err(Diagnostic::error(Code::Value, &source.span_of(line), message)
                    .help("start it with `#` to make it a comment"));
            }
        }
    }
    drop_repeated_names(&mut slots);
    Ok(slots)
}

/// The two halves of `Key: value`, in lower case. A colour's name may hold a colon too.
fn property(line: &str) -> Option<(String, String)> {
    let (key, value) = line.split_once(':')?;
    let is_key = key.starts_with(char::is_alphabetic);
    is_key.then(|| (key.trim().to_lowercase(), value.trim().to_lowercase()))
}

fn slot(source: &Arc<Source>, line: &str, channels: Channels) -> Result<SlotEntry, Diagnostic> {
    let (color, name) = lines::decimal_color(source, line, channels)?;
    let name = source.span_of(name).with(name.replace('\t', " "));
    Ok(SlotEntry { name: check_name(&name).is_ok().then_some(name), ..SlotEntry::unnamed(color) })
}

/// Editors fill in "Untitled" and the like, and a name that repeats names nothing.
fn drop_repeated_names(slots: &mut [SlotEntry]) {
    let mut uses: HashMap<String, usize> = HashMap::new();
    for name in slots.iter().flat_map(|slot| &slot.name) {
        *uses.entry(name.to_lowercase()).or_default() += 1;
    }
    for slot in slots {
        slot.name.take_if(|name| uses[&name.to_lowercase()] > 1);
    }
}
