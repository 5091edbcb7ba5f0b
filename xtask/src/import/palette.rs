//! Another tool's palette file in, and its slots out. Extensions are shared, so content tells the
//! formats apart.

mod fault;
mod gimp;
mod hex;
mod jasc;
mod lines;
mod riff;
mod swatches;
mod table;

use std::path::Path;
use std::sync::Arc;

use self::fault::unsupported;
use super::kind::{Kind, extension};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::model::palette::SlotEntry;
use crate::source::{Source, Span, path_name};
use crate::{limits, text};

enum Format {
    Toml,
    Gimp(Arc<Source>),
    Jasc(Arc<Source>),
    Hex(Arc<Source>),
    Riff,
    Table,
    Swatches,
}

/// Reads any palette but gridsprite's own TOML, for which it gives nothing.
pub(crate) fn read(
    path: &Path,
    bytes: &[u8],
    diagnostics: &mut Diagnostics,
) -> Option<Result<Vec<SlotEntry>, Diagnostic>> {
    let unnamed = |colors| SlotEntry::unnamed_in(&Span::file(path), colors);
    let slots = match identify(path, bytes) {
        Ok(Format::Toml) => return None,
        Ok(Format::Gimp(source)) => gimp::read(&source, diagnostics),
        Ok(Format::Jasc(source)) => jasc::read(&source),
        Ok(Format::Hex(source)) => hex::read(&source, &extension(path), diagnostics),
        Ok(Format::Riff) => riff::read(path, bytes, diagnostics).map(unnamed),
        Ok(Format::Table) => table::read(path, bytes, diagnostics).map(unnamed),
        Ok(Format::Swatches) => swatches::read(path, bytes, diagnostics).map(unnamed),
        Err(error) => Err(error),
    };
    Some(slots.and_then(|slots| check_count(path, slots)))
}

/// Whether a `.txt` file is a palette, and not notes or a grid.
pub(crate) fn is_palette_text(source: &Source) -> bool {
    has_header(source) || hex::opens_with_bare_color(source)
}

fn has_header(source: &Source) -> bool {
    gimp::has_header(source) || jasc::has_header(source)
}

fn identify(path: &Path, bytes: &[u8]) -> Result<Format, Diagnostic> {
    match Kind::of(bytes) {
        Some(Kind::Png) => return Ok(Format::Swatches),
        Some(Kind::RiffPalette) => return Ok(Format::Riff),
        Some(other) => return Err(unsupported(path, other.name())),
        None => {}
    }
    let extension = extension(path);
    let source = match text::decode(path, bytes) {
        Ok(source) => source,
        Err(_) if extension == "toml" => return Ok(Format::Toml),
        Err(error) if is_text_with_nuls(path, bytes) => return Err(error),
        Err(_) => return Ok(Format::Table),
    };
    if gimp::has_header(&source) {
        Ok(Format::Gimp(source))
    } else if jasc::has_header(&source) {
        Ok(Format::Jasc(source))
    } else if extension == "toml" {
        Ok(Format::Toml)
    } else if hex::opens_with_bare_color(&source) {
        Ok(Format::Hex(source))
    } else if table::is_whole_act(path, bytes) || !is_text(bytes, &source.text) {
        Ok(Format::Table)
    } else if extension == "hex" && hex::opens_with_color(&source) {
        Ok(Format::Hex(source))
    } else if source.text.contains("slots") && source.text.contains('=') {
        Ok(Format::Toml)
    } else {
        Err(unknown_text(path, &source))
    }
}

/// A colour table has no signature, so a text palette in UTF-16 with no byte-order mark, or one
/// padded with NULs, would pass for one.
fn is_text_with_nuls(path: &Path, bytes: &[u8]) -> bool {
    let rest: Vec<u8> = bytes.iter().copied().filter(|&byte| byte != 0).collect();
    let Ok(source) = text::decode(path, &rest) else { return false };
    // A table can spell hex digits: black, #333333 and #666666 are `333fff`.
    if table::has_its_extension(path) { has_header(&source) } else { is_palette_text(&source) }
}

/// Whether decoding gave text, and not what a colour table's levels happen to spell.
fn is_text(bytes: &[u8], decoded: &str) -> bool {
    let decoded = decoded.trim_end_matches(lines::is_padding);
    if decoded.contains(|c: char| c.is_control() && !c.is_whitespace()) {
        return false;
    }
    if decoded.is_ascii() || str::from_utf8(bytes).is_ok() {
        // A dark colour's last level may be the one that DOS ends its text with.
        return decoded.contains('\n') || !bytes.contains(&lines::DOS_END);
    }
    // In another encoding, lines of text are still nearly all ASCII.
    let ascii = decoded.chars().filter(char::is_ascii).count();
    decoded.lines().count() > 2 && ascii * 10 >= decoded.chars().count() * 9
}

fn unknown_text(path: &Path, source: &Arc<Source>) -> Diagnostic {
    let Some(line) = lines::filled(source).find(|line| !line.starts_with(';')) else {
        return empty(path);
    };
    match line.chars().next() {
        Some('{' | '[') => unsupported(path, "JSON"),
        Some('<') => unsupported(path, "XML or HTML"),
        _ => unsupported(path, "text of some other kind")
            .at(&source.span_of(line))
            .label("expected `GIMP Palette`, `JASC-PAL` or one colour of 6 or 8 hex digits"),
    }
}

fn check_count(path: &Path, slots: Vec<SlotEntry>) -> Result<Vec<SlotEntry>, Diagnostic> {
    if let Some(extra) = slots.get(limits::SLOTS) {
        let message =
            format!("the palette has more than {} colours, which is the limit", limits::SLOTS);
        return Err(Diagnostic::error(Code::Limit, &extra.color.span, message));
    }
    if slots.is_empty() {
        return Err(empty(path));
    }
    Ok(slots)
}

fn empty(path: &Path) -> Diagnostic {
    let message = format!("`{}` is an empty palette: it has no colours", path_name(path));
    Diagnostic::error(Code::Missing, &Span::file(path), message)
}
