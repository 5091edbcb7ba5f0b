//! Palette files, before `extends` is followed.

mod foreign;
mod swatches;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::color_name::{self, ColorName, ColorRef, Slot};
use super::manifest::{self, Manifest};
use super::text;
use super::toml::{self, Read, Table, Value};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::import::kind::extension;
use crate::model::color::Rgb;
use crate::name::{Name, refuse_duplicates};
use crate::source::{Source, Span, Spanned, path_name};

pub(crate) struct PaletteFile {
    pub name: Name,
    /// `None` if the file has a fault, which was reported.
    pub body: Option<PaletteBody>,
}

pub(crate) struct PaletteBody {
    pub extends: Option<Name>,
    pub slots: Vec<(ColorRef, SlotEntry)>,
    pub roles: Vec<(Name, ColorRef)>,
}

#[derive(Clone)]
pub(crate) struct SlotEntry {
    pub name: Option<Name>,
    pub color: Spanned<Rgb>,
    /// The RGB565 value that an outside table gives this colour.
    pub pin: Option<Spanned<u16>>,
}

/// Reads the project's palette folder, sorted by palette name.
pub(crate) fn read_project(
    manifest: &Manifest,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<PaletteFile>> {
    let folder = &manifest.palettes;
    let help = "a project needs a palette: a .toml file in that folder with a `[slots]` table";
    let paths = match list(folder) {
        Ok(paths) if paths.is_empty() => {
            let message = format!("there is no palette in `{}`", path_name(folder));
            Err(Diagnostic::error(Code::Missing, &folder.span, message))
        }
        Ok(paths) => Ok(paths),
        Err(error) => Err(Diagnostic::io("read", folder, &error).at(&folder.span)),
    };
    let paths = diagnostics.ok(paths.map_err(|error| error.help(help)))?;
    let mut files: Vec<PaletteFile> = paths.iter().map(|path| read(path, diagnostics)).collect();
    files.sort_by_cached_key(|file| file.name.to_lowercase());
    refuse_duplicates("palette", files.iter().map(|file| &file.name), diagnostics);
    files.dedup_by(|later, first| later.name.is(&first.name));
    Some(files)
}

/// The palette files in a folder, sorted. A file counts as a folder that holds only itself.
pub(crate) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if folder.is_file() {
        return Ok(vec![folder.to_owned()]);
    }
    let mut paths = Vec::new();
    for entry in fs::read_dir(Path::new(".").join(folder))? {
        let name = entry?.file_name();
        let path = folder.join(&name);
        let is_palette = match extension(&path).as_str() {
            "toml" => name != manifest::FILE_NAME && name != "Cargo.toml",
            "txt" => foreign::is_palette_text(&path),
            other => ["gpl", "hex", "pal", "psppalette", "act", "png"].contains(&other),
        };
        if is_palette && !text::is_clutter(&path) && !path.is_dir() {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

pub(crate) fn read(path: &Path, diagnostics: &mut Diagnostics) -> PaletteFile {
    decode(path, diagnostics.ok(text::read_bytes(path)).as_deref(), diagnostics)
}

/// A file that could not be read has no `bytes`, and keeps just its name.
pub(super) fn decode(
    path: &Path,
    bytes: Option<&[u8]>,
    diagnostics: &mut Diagnostics,
) -> PaletteFile {
    let (errors, stem) = (diagnostics.errors(), text::stem(path));
    let mut file = PaletteFile { name: Span::file(path).holding(stem.clone()), body: None };
    let Some(bytes) = bytes else { return file };
    if let Some(slots) = foreign::read(path, bytes, diagnostics) {
        let numbered = (0..=u8::MAX).zip(diagnostics.ok(slots).unwrap_or_default());
        let slots = numbered
            .map(|(slot, entry)| (entry.color.span.holding(ColorName::Slot(Slot(slot))), entry));
        file.body = Some(PaletteBody { extends: None, slots: slots.collect(), roles: Vec::new() });
    } else if let Some(source) = diagnostics.ok(text::decode(path, bytes)) {
        file = parse(&source, &stem, diagnostics);
    }
    if file.name.contains('+') || file.name.value == "*" {
        let message = format!("a palette cannot be called `{}`", file.name);
        let help = "in a list of themes, `+` joins two palettes and `*` stands for all of them";
        diagnostics.push(Diagnostic::error(Code::Value, &file.name.span, message).help(help));
    }
    file.body.take_if(|_| diagnostics.errors() > errors);
    file
}

/// Reads gridsprite's own format.
pub(crate) fn parse(
    source: &Arc<Source>,
    default_name: &str,
    diagnostics: &mut Diagnostics,
) -> PaletteFile {
    let mut name = source.span(0..0).holding(default_name.to_owned());
    let body = toml::document(source, diagnostics, |table| {
        if let Some(given) = table.optional("name", Value::name) {
            name = given;
        }
        Some(body(table))
    });
    PaletteFile { name, body }
}

fn body(table: &mut Table<'_>) -> PaletteBody {
    let extends = table.optional("extends", Value::name);
    let slots = table.map("slots", |key, value, diagnostics| {
        diagnostics.ok(ColorName::from_word(key)).zip(slot(value, diagnostics))
    });
    let roles = color_name::roles(table, "roles");
    refuse_duplicates("role", roles.iter().map(|(name, _)| name), table.diagnostics);
    PaletteBody { extends, slots, roles }
}

fn slot(value: &Value<'_>, diagnostics: &mut Diagnostics) -> Option<SlotEntry> {
    if !value.is_table() {
        return Some(SlotEntry { name: None, color: diagnostics.ok(color(value))?, pin: None });
    }
    value.table(diagnostics, |table| {
        let name = table.optional("name", |name| color_name::usable_name(name.name()?));
        let color = table.required("color", color);
        let pin = table.optional("rgb565", |pin| pin.integer(0..=u16::MAX));
        Some(SlotEntry { name, color: color?, pin })
    })
}

fn color(value: &Value<'_>) -> Read<Spanned<Rgb>> {
    let color = if value.is_list() {
        let [r, g, b] = value.tuple("`[r, g, b]`")?.map(|channel| channel.integer(0..=u8::MAX));
        Rgb([*r?, *g?, *b?])
    } else {
        let parsed = value.string().ok().and_then(|text| Rgb::parse(&text));
        parsed.ok_or_else(|| {
            let help =
                r##"write "#RRGGBB", "#RGB", "RRGGBB" or "0xRRGGBB" in quotes, or [r, g, b]"##;
            value.expected("a colour").help(help)
        })?
    };
    Ok(value.span.holding(color))
}
