//! Reads other tools' palette files. A signature, a header or the extension says which format one is.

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

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::palette::SlotEntry;
use gridsprite_model::source::{Source, Span, path_name};
use gridsprite_model::{limits, text};

use self::fault::unsupported;
use self::table::Layout;
use super::kind::{Kind, extension};

enum Format {
    Toml,
    Gimp(Arc<Source>),
    Jasc(Arc<Source>),
    Hex(Arc<Source>),
    Riff,
    Act,
    /// A table with no header, and the layout that its extension names.
    Raw(Option<Layout>),
    Swatches,
}

/// Reads any palette but gridsprite's own TOML, for which it gives nothing.
pub fn read(path: &Path, bytes: &[u8]) -> Option<Result<Vec<SlotEntry>, Diagnostic>> {
    let unnamed = |colors| SlotEntry::unnamed_in(&Span::file(path), colors);
    let slots = match identify(path, bytes) {
        Ok(Format::Toml) => return None,
        Ok(Format::Gimp(source)) => gimp::read(&source),
        Ok(Format::Jasc(source)) => jasc::read(&source),
        Ok(Format::Hex(source)) => hex::read(&source, &extension(path)),
        Ok(Format::Riff) => riff::read(path, bytes).map(unnamed),
        Ok(Format::Act) => table::read_act(path, bytes).map(unnamed),
        Ok(Format::Raw(Some(layout))) => table::read_as(path, bytes, layout).map(unnamed),
        Ok(Format::Raw(None)) => table::read_raw(path, bytes).map(unnamed),
        Ok(Format::Swatches) => swatches::read(path, bytes).map(unnamed),
        Err(error) => Err(error),
    };
    Some(slots.and_then(|slots| check_count(path, slots)))
}

/// Checks whether only palettes, or pictures of them, have this extension.
pub fn is_palette_extension(extension: &str) -> bool {
    ["gpl", "hex", "pal", "psppalette", "act", "png"].contains(&extension)
        || Layout::of_extension(extension).is_some()
}

/// Checks whether a `.txt` file is a palette, and not notes or a grid.
pub fn is_palette_text(source: &Source) -> bool {
    gimp::has_header(source) || jasc::has_header(source) || hex::opens_with_bare_color(source)
}

fn identify(path: &Path, bytes: &[u8]) -> Result<Format, Diagnostic> {
    let extension = extension(path);
    if let Some(layout) = Layout::of_extension(&extension) {
        return Ok(Format::Raw(Some(layout)));
    }
    match Kind::of(bytes) {
        Some(Kind::Png) => return Ok(Format::Swatches),
        Some(Kind::RiffPalette) => return Ok(Format::Riff),
        Some(other) => return Err(unsupported(path, other.name())),
        None => {}
    }
    let decoded = text::decode(path, bytes);
    match extension.as_str() {
        "toml" => Ok(Format::Toml),
        "act" => Ok(Format::Act),
        "gpl" | "hex" | "txt" | "psppalette" => identify_text(path, decoded?),
        // Text and raw tables share `.pal`, and any other extension may be either.
        _ if has_lines(bytes) || decoded.as_ref().is_ok_and(|text| is_palette_text(text)) => {
            identify_text(path, decoded?)
        }
        _ => Ok(Format::Raw(None)),
    }
}

/// Checks for several line breaks and no other control codes, but those that pad text files.
fn has_lines(bytes: &[u8]) -> bool {
    let is_textual =
        |byte: &u8| *byte >= b' ' || b"\t\r\n\0".contains(byte) || *byte == lines::DOS_END;
    let has_several = |end: u8| bytes.iter().filter(|&&byte| byte == end).count() > 1;
    bytes.iter().all(is_textual) && (has_several(b'\n') || has_several(b'\r'))
}

fn identify_text(path: &Path, source: Arc<Source>) -> Result<Format, Diagnostic> {
    if gimp::has_header(&source) {
        Ok(Format::Gimp(source))
    } else if jasc::has_header(&source) {
        Ok(Format::Jasc(source))
    } else if hex::opens_with_bare_color(&source)
        || (extension(path) == "hex" && hex::opens_with_color(&source))
    {
        Ok(Format::Hex(source))
    } else if source.text.contains("slots") && source.text.contains('=') {
        Ok(Format::Toml)
    } else {
        Err(unknown_text(path, &source))
    }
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
