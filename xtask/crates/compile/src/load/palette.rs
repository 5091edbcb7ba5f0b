//! Reads palette files as they are written. `resolve` follows their `extends` later.

use std::io;
use std::path::{Path, PathBuf};

use gridsprite_import as import;
use gridsprite_import::kind::extension;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::name::refuse_duplicates;
use gridsprite_model::source::{Span, composed, path_name};
use gridsprite_model::text;

use super::file;
use crate::config;
use crate::config::manifest::{self, Manifest};
use crate::config::palette::{PaletteBody, PaletteFile};
use crate::files::{Files, Notice};

/// Reads the project's palette folder, sorted by palette name.
pub fn read_project(
    files: &dyn Files,
    manifest: &Manifest,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<PaletteFile>> {
    let folder = manifest.palettes.as_ref()?;
    let help = "a project needs a palette: a .toml file in that folder with a `[slots]` table; \
                a group with `colors` or `bpp = 16` needs none";
    let paths = match find(files, folder) {
        Ok(paths) if paths.is_empty() => {
            let message = format!("there is no palette in `{}`", path_name(folder));
            Err(Diagnostic::error(Code::Missing, &folder.span, message))
        }
        Ok(paths) => Ok(paths),
        Err(error) => Err(Diagnostic::io("read", folder, &error).at(&folder.span)),
    };
    let mut paths = diagnostics.ok(paths.map_err(|error| error.help(help)))?;
    // TOML files come first, since they say which of the other files they replace.
    paths.sort_by_key(|path| extension(path) != "toml");
    let mut palettes: Vec<PaletteFile> = Vec::new();
    for path in &paths {
        if !palettes.iter().any(|palette| replaces(palette, path)) {
            palettes.push(read(files, path, diagnostics));
        }
    }
    palettes.sort_by_cached_key(|palette| palette.name.to_lowercase());
    refuse_duplicates("palette", palettes.iter().map(|palette| &palette.name), diagnostics);
    palettes.dedup_by(|later, first| later.name.is(&first.name));
    Some(palettes)
}

/// Returns true if a palette's `replaces` key names the file at `path`.
fn replaces(file: &PaletteFile, path: &Path) -> bool {
    let Some(replaced) = file.body.as_ref().and_then(|body| body.replaces.as_ref()) else {
        return false;
    };
    let name = composed(path.file_name().unwrap_or_default().to_string_lossy().into_owned());
    extension(path) != "toml" && replaced.is(&name)
}

/// Returns true if the manifest names a palette folder, or the default folder has a palette in it.
pub(super) fn has_any(files: &dyn Files, manifest: &Manifest) -> bool {
    let Some(folder) = &manifest.palettes else { return false };
    let is_named = !folder.span.range.is_empty();
    // A folder that cannot be listed counts too, so that reading it reports the error.
    is_named || (files.exists(folder) && !find(files, folder).is_ok_and(|paths| paths.is_empty()))
}

/// Finds the palette files in a folder, sorted. A file counts as a folder that holds only itself.
pub fn find(files: &dyn Files, folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths: Vec<PathBuf> = Vec::new();
    if files.is_file(folder) {
        paths.push(folder.to_owned());
    } else {
        paths.extend(files.list(folder)?.into_iter().map(|entry| folder.join(entry.name)));
        // A text file is read to see whether it is a palette. That alone does not make it a source.
        paths.retain(|path| is_palette_file(files.unrecorded(), path));
        paths.sort();
    }
    for path in &paths {
        files.notify(Notice::Source(path));
    }
    Ok(paths)
}

/// Returns true if a file in the palette folder counts as a palette.
pub fn is_palette_file(files: &dyn Files, path: &Path) -> bool {
    let is_palette = match extension(path).as_str() {
        "toml" => !path.ends_with(manifest::FILE_NAME) && !path.ends_with("Cargo.toml"),
        "txt" => {
            // A palette with an invalid byte is still found, so that reading it reports the byte.
            let text = files.read(path).and_then(|bytes| text::decode_own_format(path, &bytes));
            text.is_ok_and(|text| import::palette::is_palette_text(&text))
        }
        other => import::palette::is_palette_extension(other),
    };
    is_palette && !file::is_clutter(path) && !files.is_folder(path)
}

pub fn read(files: &dyn Files, path: &Path, diagnostics: &mut Diagnostics) -> PaletteFile {
    decode(path, diagnostics.ok(files.read(path)).as_deref(), diagnostics)
}

/// Decodes a palette file. `bytes` is `None` if it could not be read. A faulty file has only a
/// name.
pub fn decode(path: &Path, bytes: Option<&[u8]>, diagnostics: &mut Diagnostics) -> PaletteFile {
    let errors = diagnostics.errors();
    let mut file = PaletteFile { name: Span::file(path).with(text::stem(path)), body: None };
    let Some(bytes) = bytes else { return file };
    if let Some(slots) = import::palette::read(path, bytes) {
        file.body = diagnostics.ok(slots).map(PaletteBody::of_slots);
    } else if let Some(source) = diagnostics.ok(text::decode_own_format(path, bytes)) {
        file = config::palette::parse(&source, &file.name, diagnostics);
    }
    if file.name.contains('+') || file.name.value == "*" {
        let message = format!("a palette cannot be called `{}`", file.name);
        let help = "in a list of themes, `+` joins two palettes and `*` stands for all of them";
        diagnostics.push(Diagnostic::error(Code::Value, &file.name.span, message).help(help));
    }
    if diagnostics.errors() > errors {
        file.body = None;
    }
    file
}
