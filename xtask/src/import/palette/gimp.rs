//! A GIMP `.gpl` in, and named slots out. Krita, Inkscape and Lospec write it too, and Aseprite
//! adds a column of alpha.

use std::collections::HashMap;
use std::sync::Arc;

use super::fault::warning;
use super::lines::{self, Channels, MOST_READ};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::model::palette::{SlotEntry, check_name};
use crate::source::Source;
use crate::text::RESAVE;

const HEADER: &str = "GIMP Palette";

/// GIMP and Inkscape allow anything after the header.
pub(super) fn has_header(source: &Source) -> bool {
    let first = lines::filled(source).next().unwrap_or_default();
    first.starts_with(HEADER) || first.eq_ignore_ascii_case(HEADER)
}

pub(super) fn read(
    source: &Arc<Source>,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<SlotEntry>, Diagnostic> {
    let mut slots: Vec<SlotEntry> = Vec::new();
    let mut channels = Channels::Rgb;
    let mut first_unknown: Option<&str> = None;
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
            _ => first_unknown = first_unknown.or(Some(line)),
        }
    }
    if let Some(line) = first_unknown {
        // Aseprite skips such a line, but GIMP makes it a slot, which moves all the later ones.
        let message = "this line is not a colour, `Name`, `Columns` or `Channels: RGBA`";
        let help = "lines like it are skipped; start it with `#` to make it a comment";
        diagnostics.push(warning(&source.span_of(line), message).help(help));
    }
    drop_repeated_names(&mut slots);
    drop_garbled_names(&mut slots, diagnostics);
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

/// Nobody could type such a name, but its colour is sound.
fn drop_garbled_names(slots: &mut [SlotEntry], diagnostics: &mut Diagnostics) {
    let mut first = None;
    for slot in slots {
        let garbled = slot.name.take_if(|name| name.contains(char::REPLACEMENT_CHARACTER));
        first = first.or(garbled);
    }
    if let Some(name) = first {
        let message = "this name is not UTF-8, so it and any like it are left out";
        diagnostics.push(warning(&name.span, message).help(RESAVE));
    }
}
