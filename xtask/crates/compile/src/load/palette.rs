//! Reads palette files as they are written. `resolve` follows their `extends` later.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridsprite_import as import;
use gridsprite_import::kind::extension;
use gridsprite_import::tokens::TokenFile;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::display::Display;
use gridsprite_model::name::refuse_duplicates;
use gridsprite_model::source::{Span, Spanned, composed, path_name};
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
            palettes.push(read(files, path, manifest.display(), diagnostics));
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
        drop_spoken_for(files.unrecorded(), &mut paths);
    }
    for path in &paths {
        files.notify(Notice::Source(path));
    }
    Ok(paths)
}

/// Removes the design files that are not meant as palettes of their own: those that a palette takes
/// tokens from, and those named like another palette, which are usually the same colours exported.
fn drop_spoken_for(files: &dyn Files, paths: &mut Vec<PathBuf>) {
    let is_design_file = |path: &Path| import::palette::is_design_extension(&extension(path));
    if !paths.iter().any(|path| is_design_file(path)) {
        return;
    }
    let (mut names, mut token_files) = (HashSet::new(), HashSet::new());
    for path in paths.iter().filter(|path| !is_design_file(path)) {
        names.insert(import::palette::name_of(path).to_lowercase());
        let Some(palette) = peek(files, path) else { continue };
        names.insert(palette.name.to_lowercase());
        token_files
            .extend(palette.token_paths.iter().filter_map(|path| files.real_path(path).ok()));
    }
    paths.retain(|path| {
        let is_spoken_for = names.contains(&import::palette::name_of(path).to_lowercase())
            || files.real_path(path).is_ok_and(|real| token_files.contains(&real));
        !(is_design_file(path) && is_spoken_for)
    });
}

/// Reads a TOML palette's name and the paths of its token files, and reports no errors.
fn peek(files: &dyn Files, path: &Path) -> Option<PaletteFile> {
    let bytes = (extension(path) == "toml").then(|| files.read(path).ok())??;
    let mut file = decode(path, Some(&bytes), &mut Diagnostics::default());
    locate_tokens(files, &mut file, path);
    Some(file)
}

/// Announces the palettes in a folder, and their token files, as sources.
pub(super) fn find_sources(files: &dyn Files, folder: &Path) {
    for palette in find(files, folder).unwrap_or_default().iter().filter_map(|it| peek(files, it)) {
        palette.token_paths.iter().for_each(|path| files.notify(Notice::Source(path)));
    }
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
        other if import::palette::is_design_extension(other) => {
            files.read(path).is_ok_and(|bytes| import::palette::is_design_file(path, &bytes))
        }
        other => import::palette::is_palette_extension(other),
    };
    is_palette && !file::is_clutter(path) && !files.is_folder(path)
}

/// Reads a palette file and its token files. `display` is the one that its ramps are for.
pub fn read(
    files: &dyn Files,
    path: &Path,
    display: Display,
    diagnostics: &mut Diagnostics,
) -> PaletteFile {
    let mut file = decode(path, diagnostics.ok(files.read(path)).as_deref(), diagnostics);
    locate_tokens(files, &mut file, path);
    let tokens = diagnostics.all(file.token_paths.iter().map(|it| read_tokens(files, it)));
    file.body = file.body.zip(tokens).map(|(body, token_files)| PaletteBody {
        token_files,
        display,
        ..body
    });
    file
}

/// Turns each path in a palette's `tokens` into the path of its file. That is looked for beside the
/// palette, and then in the project's folder, which the manifest's paths count from.
fn locate_tokens(files: &dyn Files, file: &mut PaletteFile, palette: &Path) {
    let files = files.unrecorded();
    let folder = palette.parent().unwrap_or(Path::new(""));
    if file.token_paths.is_empty() {
        return;
    }
    // A relative path may stop short of the project's folder.
    let real = files.real_path(&folder.join(".")).unwrap_or_default();
    let mut above = folder.ancestors().chain(real.ancestors());
    let root = above.find(|it| files.is_file(&it.join(manifest::FILE_NAME)));
    for written in &mut file.token_paths {
        let beside = folder.join(&written.value);
        let in_project = root.map(|root| root.join(&written.value));
        written.value = in_project
            .filter(|path| !files.exists(&beside) && files.exists(path))
            .unwrap_or(beside);
    }
}

fn read_tokens(files: &dyn Files, path: &Spanned<PathBuf>) -> Result<Arc<TokenFile>, Diagnostic> {
    let bytes = file::read_named(files, path, "token file")?;
    let tokens = import::tokens::read(path, &bytes);
    tokens.map(Arc::new).map_err(|error| error.also(&path.span, "listed here"))
}

/// Decodes a palette file. `bytes` is `None` if it could not be read. A faulty file has only a
/// name.
pub fn decode(path: &Path, bytes: Option<&[u8]>, diagnostics: &mut Diagnostics) -> PaletteFile {
    let errors = diagnostics.errors();
    let mut file = PaletteFile::new(Span::file(path).with(import::palette::name_of(path)), None);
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
