//! Reads the palettes in a folder or a file as they are written, before `extends` is followed.

use std::path::{Path, PathBuf};
use std::{fs, io};

use gridsprite_import as import;
use gridsprite_import::kind::extension;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::name::refuse_duplicates;
use gridsprite_model::source::{Span, composed, path_name};
use gridsprite_model::text;

use super::drafts::Drafts;
use super::file;
use crate::config;
use crate::config::manifest::{self, Manifest};
use crate::config::palette::{PaletteBody, PaletteFile};

/// Reads the project's palette folder, sorted by palette name.
pub fn read_project(
    manifest: &Manifest,
    drafts: &Drafts,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<PaletteFile>> {
    let folder = manifest.palettes.as_ref()?;
    let help = "a project needs a palette: a .toml file in that folder with a `[slots]` table; \
                a group with `colors` or `bpp = 16` needs none";
    let paths = match list(folder) {
        Ok(paths) if paths.is_empty() => {
            let message = format!("there is no palette in `{}`", path_name(folder));
            Err(Diagnostic::error(Code::Missing, &folder.span, message))
        }
        Ok(paths) => Ok(paths),
        Err(error) => Err(Diagnostic::io("read", folder, &error).at(&folder.span)),
    };
    let mut paths = diagnostics.ok(paths.map_err(|error| error.help(help)))?;
    paths.extend(drafts.new_in(folder));
    // Our own files come first, since they say which of the others they replace.
    paths.sort_by_key(|path| extension(path) != "toml");
    let mut files: Vec<PaletteFile> = Vec::new();
    for path in &paths {
        if !files.iter().any(|file| replaces(file, path)) {
            files.push(decode(path, diagnostics.ok(drafts.read(path)).as_deref(), diagnostics));
        }
    }
    files.sort_by_cached_key(|file| file.name.to_lowercase());
    refuse_duplicates("palette", files.iter().map(|file| &file.name), diagnostics);
    files.dedup_by(|later, first| later.name.is(&first.name));
    Some(files)
}

fn replaces(file: &PaletteFile, path: &Path) -> bool {
    let Some(replaced) = file.body.as_ref().and_then(|body| body.replaces.as_ref()) else {
        return false;
    };
    let name = composed(path.file_name().unwrap_or_default().to_string_lossy().into_owned());
    extension(path) != "toml" && replaced.is(&name)
}

/// Whether the manifest names a palette folder, or the usual one has a palette in it.
pub(super) fn has_any(manifest: &Manifest) -> bool {
    let Some(folder) = &manifest.palettes else { return false };
    let is_named = !folder.span.range.is_empty();
    is_named || (folder.exists() && !list(folder).is_ok_and(|paths| paths.is_empty()))
}

/// The palette files in a folder, sorted. A file counts as a folder that holds only itself.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if folder.is_file() {
        return Ok(vec![folder.to_owned()]);
    }
    let mut paths = Vec::new();
    for entry in fs::read_dir(Path::new(".").join(folder))? {
        let path = folder.join(entry?.file_name());
        if is_listed(&path) {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

/// Whether a file in the palette folder counts as a palette.
pub fn is_listed(path: &Path) -> bool {
    let is_palette = match extension(path).as_str() {
        "toml" => !path.ends_with(manifest::FILE_NAME) && !path.ends_with("Cargo.toml"),
        "txt" => {
            // A palette with an invalid byte is still listed, so that reading it reports that.
            let text =
                file::read_bytes(path).and_then(|bytes| text::decode_own_format(path, &bytes));
            text.is_ok_and(|text| import::palette::is_palette_text(&text))
        }
        other => import::palette::is_palette_extension(other),
    };
    is_palette && !file::is_clutter(path) && !path.is_dir()
}

pub fn read(path: &Path, diagnostics: &mut Diagnostics) -> PaletteFile {
    decode(path, diagnostics.ok(file::read_bytes(path)).as_deref(), diagnostics)
}

/// A file that could not be read has no `bytes`, and keeps just its name.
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
    file.body.take_if(|_| diagnostics.errors() > errors);
    file
}
