//! The palette files of other tools. Extensions are shared, so content tells them apart.

mod swatches;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::kind::{Kind, extension};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Level, count};
use crate::limits;
use crate::model::color::Rgb;
use crate::model::palette::{SlotEntry, check_name};
use crate::source::{Source, Span, path_name};
use crate::text;

const FORMATS: &str = "gridsprite reads TOML, GIMP .gpl, Lospec .hex, JASC, RIFF and raw .pal, \
    paint.net .txt, Adobe .act and PNG swatches";
const TABLE_BYTES: usize = 3 * limits::SLOTS;

/// One past the limit is enough to refuse a file.
const MOST_READ: usize = limits::SLOTS + 1;

type Slots = Result<Vec<SlotEntry>, Diagnostic>;

/// Reads any palette but gridsprite's own TOML, for which it gives nothing.
pub(crate) fn read(path: &Path, bytes: &[u8], diagnostics: &mut Diagnostics) -> Option<Slots> {
    let source = text::decode(path, bytes).ok();
    let opening = source
        .as_ref()
        .and_then(|source| source.text.lines().map(str::trim).find(|line| !line.is_empty()));
    let opens = |words: &str| opening.is_some_and(|line| line.eq_ignore_ascii_case(words));
    let is_binary = || {
        source.as_ref().is_none_or(|source| {
            source.text.contains(|c: char| {
                c == char::REPLACEMENT_CHARACTER || (c.is_control() && !c.is_whitespace())
            })
        })
    };
    let slots = match (Kind::of(bytes), &source) {
        (Some(Kind::Png), _) => swatches::read(path, bytes).map(|colors| unnamed(path, colors)),
        (Some(Kind::RiffPalette), _) => riff(path, bytes),
        (Some(other), _) => Err(unsupported(path, other.name())),
        (None, Some(source)) if opens("GIMP Palette") => gimp(source),
        (None, Some(source)) if opens("JASC-PAL") => jasc(source),
        _ if extension(path) == "toml" => return None,
        (None, Some(source)) if is_hex_list(source) => hex_list(source, &extension(path)),
        _ if is_binary() => table(path, bytes, diagnostics),
        (None, Some(source)) if source.text.contains("slots") && source.text.contains('=') => {
            return None;
        }
        _ => match opening.and_then(|line| line.chars().next()) {
            None | Some(';') => Ok(Vec::new()),
            Some('{' | '[') => Err(unsupported(path, "JSON")),
            Some('<') => Err(unsupported(path, "XML or HTML")),
            Some(_) => Err(unsupported(path, "text of some other kind")),
        },
    };
    Some(slots.and_then(|slots| match slots.get(limits::SLOTS) {
        Some(extra) => {
            let message =
                format!("the palette has more than {} colours, which is the limit", limits::SLOTS);
            Err(Diagnostic::error(Code::Limit, &extra.color.span, message))
        }
        None if slots.is_empty() => {
            let message = format!("`{}` is an empty palette: it has no colours", path_name(path));
            Err(Diagnostic::error(Code::Missing, &Span::file(path), message))
        }
        None => Ok(slots),
    }))
}

/// Whether a `.txt` file is a palette, and not notes or a grid.
pub(crate) fn is_palette_text(source: &Source) -> bool {
    let text = source.text.trim_start();
    is_hex_list(source) || text.starts_with("GIMP Palette") || text.starts_with("JASC-PAL")
}

fn unsupported(path: &Path, seems: &str) -> Diagnostic {
    let message =
        format!("`{}` is not a palette that can be read: it seems to be {seems}", path_name(path));
    Diagnostic::error(Code::Syntax, &Span::file(path), message).help(FORMATS)
}

fn unnamed(path: &Path, colors: impl IntoIterator<Item = Rgb>) -> Vec<SlotEntry> {
    SlotEntry::unnamed_in(&Span::file(path), colors)
}

fn entry(span: &Span, color: Rgb) -> SlotEntry {
    SlotEntry::unnamed(span.with(color))
}

fn bad_line(source: &Arc<Source>, line: &str, expected: &str) -> Diagnostic {
    Diagnostic::error(Code::Value, &source.span_of(line), format!("expected {expected}"))
}

fn lines(source: &Source) -> impl Iterator<Item = &str> {
    source.text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// Reads `channels` numbers from the start of a line, and gives what follows them.
fn decimal<'a>(
    source: &Arc<Source>,
    line: &'a str,
    channels: usize,
) -> Result<(SlotEntry, &'a str), Diagnostic> {
    let (mut levels, mut rest) = ([0; 4], line);
    for level in &mut levels[..channels] {
        let (word, after) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
        *level = word
            .parse()
            .map_err(|_| bad_line(source, line, "red, green and blue, each from 0 to 255"))?;
        rest = after.trim_start();
    }
    let [r, g, b, _] = levels;
    Ok((entry(&source.span_of(line[..line.len() - rest.len()].trim_end()), Rgb([r, g, b])), rest))
}

fn gimp(source: &Arc<Source>) -> Slots {
    let (mut slots, mut channels) = (Vec::new(), 3);
    for line in lines(source).skip(1).filter(|line| !line.starts_with('#')) {
        match line.split_once(':').map(|(key, value)| (key.to_lowercase(), value.trim())) {
            Some((key, "RGBA")) if key == "channels" => channels = 4,
            Some((key, _)) if ["name", "columns", "channels"].contains(&key.as_str()) => {}
            _ if slots.len() == MOST_READ => break,
            _ => {
                let (slot, name) = decimal(source, line, channels)?;
                let name = source.span_of(name).with(name.replace('\t', " "));
                slots.push(SlotEntry { name: check_name(&name).is_ok().then_some(name), ..slot });
            }
        }
    }
    // Editors fill in "Untitled" and the like, and a name that repeats names nothing.
    let mut uses: HashMap<String, usize> = HashMap::new();
    slots
        .iter()
        .flat_map(|slot| &slot.name)
        .for_each(|name| *uses.entry(name.to_lowercase()).or_default() += 1);
    slots
        .iter_mut()
        .for_each(|slot| drop(slot.name.take_if(|name| uses[&name.to_lowercase()] > 1)));
    Ok(slots)
}

fn jasc(source: &Arc<Source>) -> Slots {
    let mut rest = lines(source).skip(2);
    let header = rest.next().unwrap_or(&source.text[source.text.len()..]);
    let declared: usize =
        header.parse().map_err(|_| bad_line(source, header, "the number of colours"))?;
    let slots: Vec<SlotEntry> =
        rest.take(MOST_READ).map(|line| Ok(decimal(source, line, 3)?.0)).collect::<Slots>()?;
    if slots.len() != declared && slots.len() < MOST_READ {
        return Err(bad_line(
            source,
            header,
            &format!("{}, but the file has {}", count(declared, "colour"), slots.len()),
        ));
    }
    Ok(slots)
}

/// Each line's digits, without comments or a prefix.
fn hex_lines(source: &Source) -> impl Iterator<Item = (&str, &str)> {
    let words = lines(source)
        .filter_map(|line| line.split(';').next())
        .map(str::trim)
        .filter(|word| !word.is_empty());
    words.map(|word| {
        (word, ["#", "0x"].iter().find_map(|prefix| word.strip_prefix(prefix)).unwrap_or(word))
    })
}

fn is_hex(digits: &str) -> bool {
    matches!(digits.len(), 6 | 8) && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
}

fn is_hex_list(source: &Source) -> bool {
    hex_lines(source).next().is_some_and(|(_, digits)| is_hex(digits))
}

fn hex_list(source: &Arc<Source>, extension: &str) -> Slots {
    let says_paint_net = source.text.to_lowercase().contains("paint.net");
    let slots = hex_lines(source).map(|(word, digits)| {
        let rgb = match digits.len() {
            _ if !is_hex(digits) => "",
            6 => digits,
            _ if says_paint_net || extension == "txt" => &digits[2..],
            _ if extension == "hex" => &digits[..6],
            _ => {
                let message = "ambiguous palette: it seems to be a list of hex colours, but eight digits could be RRGGBBAA or AARRGGBB";
                return Err(Diagnostic::error(Code::Value, &source.span_of(word), message)
                    .help("name the file .hex for RRGGBBAA, or .txt for paint.net's AARRGGBB"));
            }
        };
        let color = Rgb::parse(rgb).ok_or_else(|| bad_line(source, word, "a colour of 6 or 8 hex digits"))?;
        Ok(entry(&source.span_of(word), color))
    });
    slots.take(MOST_READ).collect()
}

fn riff(path: &Path, bytes: &[u8]) -> Slots {
    let colors = || {
        let mut chunks = bytes.get(12..)?;
        while !chunks.starts_with(b"data") {
            let size = u32::from_le_bytes(*chunks.get(4..)?.first_chunk()?) as usize;
            chunks = chunks.get(8..)?.get(size.checked_next_multiple_of(2)?..)?;
        }
        let declared = usize::from(u16::from_le_bytes(*chunks.get(10..)?.first_chunk()?));
        Some(
            chunks
                .get(12..12 + 4 * declared)?
                .as_chunks()
                .0
                .iter()
                .map(|&[r, g, b, _]| Rgb([r, g, b])),
        )
    };
    Ok(unnamed(
        path,
        colors().ok_or_else(|| unsupported(path, "a RIFF palette that is cut short"))?,
    ))
}

/// Three bytes a colour. Adobe's .act may add how many of its 256 count.
fn table(path: &Path, bytes: &[u8], diagnostics: &mut Diagnostics) -> Slots {
    let used = match bytes.split_at_checked(TABLE_BYTES) {
        Some((table, [])) => table,
        Some((table, &[high, low, _, _])) => {
            &table[..TABLE_BYTES.min(3 * usize::from(u16::from_be_bytes([high, low])))]
        }
        None if extension(path) == "pal" && bytes.len().is_multiple_of(3) => bytes,
        _ if extension(path) == "aco" => return Err(unsupported(path, "a Photoshop swatch file")),
        _ => {
            return Err(unsupported(
                path,
                &format!(
                    "{} bytes of binary data, where a colour table has 768 or 772",
                    bytes.len()
                ),
            ));
        }
    };
    if extension(path) == "pal" && used.iter().max() == Some(&63) {
        let message = format!(
            "no level in `{}` is above 63, so it seems to be a 6-bit VGA palette",
            path_name(path)
        );
        let help = "it was read as 8-bit, which makes it dark; export it again in another format";
        diagnostics.push(
            Diagnostic::error(Code::Value, &Span::file(path), message)
                .at_level(Level::Warning)
                .help(help),
        );
    }
    Ok(unnamed(path, used.as_chunks().0.iter().copied().map(Rgb)))
}
