//! Reads other tools' palette files.
//!
//! The format is identified by the file's signature, by its first line or by its extension. A file
//! that could be read in two ways is refused, with help on how to say which is meant.

mod adobe;
mod binary;
mod errors;
mod hex;
mod swatches;
mod text;

use std::path::Path;
use std::sync::Arc;

use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::palette::SlotEntry;
use gridsprite_model::source::{Source, Span};

use self::binary::RawPacking;
use self::errors::{check_count, empty_palette, unsupported};
use self::text::without_repeated_names;
use super::kind::{FileType, extension};
use super::tokens;

enum PaletteFormat {
    Toml,
    Gimp(Arc<Source>),
    Jasc(Arc<Source>),
    Hex(Arc<Source>),
    Riff,
    Act,
    /// A table with no header, whose extension says how its colours are packed.
    Packed(RawPacking),
    /// A table with no header, whose name says nothing of how its colours are packed.
    Raw,
    Swatches,
    Ase,
    Aco,
    Tokens,
}

/// Reads a palette's slots. Returns `None` for gridsprite's own TOML format, which the caller
/// parses.
pub fn read(path: &Path, bytes: &[u8]) -> Option<Result<Vec<SlotEntry>, Diagnostic>> {
    let unnamed = |colors| SlotEntry::unnamed_in(&Span::file(path), colors);
    let slots = match identify(path, bytes) {
        Ok(PaletteFormat::Toml) => return None,
        Ok(PaletteFormat::Gimp(source)) => text::read_gimp(&source),
        Ok(PaletteFormat::Jasc(source)) => text::read_jasc(&source),
        Ok(PaletteFormat::Hex(source)) => hex::read(&source, &extension(path)),
        Ok(PaletteFormat::Riff) => binary::read_riff(path, bytes).map(unnamed),
        Ok(PaletteFormat::Act) => binary::read_act(path, bytes).map(unnamed),
        Ok(PaletteFormat::Packed(packing)) => {
            binary::read_packed(path, bytes, packing).map(unnamed)
        }
        Ok(PaletteFormat::Raw) => binary::read_raw(path, bytes).map(unnamed),
        Ok(PaletteFormat::Swatches) => swatches::read(path, bytes).map(unnamed),
        Ok(PaletteFormat::Ase) => adobe::read_ase(path, bytes),
        Ok(PaletteFormat::Aco) => adobe::read_aco(path, bytes),
        Ok(PaletteFormat::Tokens) => tokens::slots(path, bytes).map(without_repeated_names),
        Err(error) => Err(error),
    };
    Some(slots.and_then(|slots| check_count(path, slots)))
}

/// Checks whether an extension is one that palette files or swatch images have.
pub fn is_palette_extension(extension: &str) -> bool {
    ["gpl", "hex", "pal", "psppalette", "act", "png"].contains(&extension)
        || RawPacking::of_extension(extension).is_some()
}

/// Checks whether an extension is one that design tools' files have. Files of other kinds have
/// these too, which [`is_design_file`] tells apart.
pub fn is_design_extension(extension: &str) -> bool {
    ["ase", "aco"].contains(&extension) || tokens::is_token_extension(extension)
}

/// Checks whether a file holds Adobe's swatches or design tokens, and not a sprite, a stylesheet or
/// some program's settings.
pub fn is_design_file(path: &Path, bytes: &[u8]) -> bool {
    match extension(path).as_str() {
        "ase" => matches!(FileType::of(bytes), Some(FileType::SwatchExchange)),
        "aco" => true,
        _ => tokens::holds_colors(path, bytes),
    }
}

/// Returns the name of the palette in a file, which is the file's name without its extension.
/// `.tokens.json` counts as one extension.
pub fn name_of(path: &Path) -> String {
    let stem = gridsprite_model::text::stem(path);
    let inner = Path::new(&stem);
    if extension(path) == "json" && extension(inner) == "tokens" {
        return gridsprite_model::text::stem(inner);
    }
    stem
}

/// Checks whether a `.txt` file is a palette, and not notes or a grid.
pub fn is_palette_text(source: &Source) -> bool {
    text::has_gimp_header(source)
        || text::has_jasc_header(source)
        || hex::opens_with_bare_color(source)
}

fn identify(path: &Path, bytes: &[u8]) -> Result<PaletteFormat, Diagnostic> {
    let extension = extension(path);
    if let Some(packing) = RawPacking::of_extension(&extension) {
        return Ok(PaletteFormat::Packed(packing));
    }
    match FileType::of(bytes) {
        Some(FileType::Image(format)) if format.extensions.contains(&"png") => {
            return Ok(PaletteFormat::Swatches);
        }
        Some(FileType::RiffPalette) => return Ok(PaletteFormat::Riff),
        Some(FileType::SwatchExchange) => return Ok(PaletteFormat::Ase),
        Some(other) => return Err(unsupported(path, other.name())),
        None => {}
    }
    let decoded = gridsprite_model::text::decode(path, bytes);
    match extension.as_str() {
        "toml" => Ok(PaletteFormat::Toml),
        "act" => Ok(PaletteFormat::Act),
        "aco" => Ok(PaletteFormat::Aco),
        other if tokens::is_token_extension(other) => Ok(PaletteFormat::Tokens),
        "gpl" | "hex" | "txt" | "psppalette" => identify_text(path, decoded?),
        // Text and raw tables share `.pal`, and any other extension may be either.
        _ if looks_like_text(bytes) || decoded.as_ref().is_ok_and(|text| is_palette_text(text)) => {
            identify_text(path, decoded?)
        }
        _ => Ok(PaletteFormat::Raw),
    }
}

/// Checks for several line breaks, and no control characters but those that text files contain.
///
/// This looks at the bytes, so that malformed text gets an error and is not read as a raw table.
fn looks_like_text(bytes: &[u8]) -> bool {
    let is_textual =
        |byte: &u8| *byte >= b' ' || b"\t\r\n\0".contains(byte) || *byte == text::DOS_EOF;
    let has_several = |end: u8| bytes.iter().filter(|&&byte| byte == end).count() > 1;
    bytes.iter().all(is_textual) && (has_several(b'\n') || has_several(b'\r'))
}

fn identify_text(path: &Path, source: Arc<Source>) -> Result<PaletteFormat, Diagnostic> {
    if text::has_gimp_header(&source) {
        Ok(PaletteFormat::Gimp(source))
    } else if text::has_jasc_header(&source) {
        Ok(PaletteFormat::Jasc(source))
    } else if hex::opens_with_bare_color(&source)
        || (extension(path) == "hex" && hex::opens_with_color(&source))
    {
        Ok(PaletteFormat::Hex(source))
    } else if source.text.contains("slots") && source.text.contains('=') {
        Ok(PaletteFormat::Toml)
    } else {
        Err(unknown_text(path, &source))
    }
}

fn unknown_text(path: &Path, source: &Arc<Source>) -> Diagnostic {
    let Some(line) = text::non_blank_lines(source).find(|line| !line.starts_with(';')) else {
        return empty_palette(path);
    };
    match line.chars().next() {
        Some('{' | '[') => unsupported(path, "JSON"),
        Some('<') => unsupported(path, "XML or HTML"),
        _ => unsupported(path, "text of some other kind")
            .at(&source.span_of(line))
            .label("expected `GIMP Palette`, `JASC-PAL` or one colour of 6 or 8 hex digits"),
    }
}
