//! Chooses the folder in which dropped files join the project.
//!
//! They keep their names and stay together, because they may name each other. They never replace
//! another file, and no table but the new one may take them in.

use std::path::{Path, PathBuf};

use gridsprite_compile::config::manifest::Manifest;
use gridsprite_compile::config::syntax::{literal_pattern, toml_string};
use gridsprite_compile::files::Files;
use gridsprite_compile::files::memory::normalize;
use gridsprite_compile::files::overlay::Overlay;
use gridsprite_compile::load::pattern;
use gridsprite_compile::pipeline;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::source::{Span, path_name};
use gridsprite_review::autofix::rewrite;

use crate::convert::command::is_same_file;
use crate::workspace::Workspace;

/// How many folders are tried first: the usual one, and two that are named after the asset.
const USUAL_FOLDERS: usize = 3;
/// The most folders that are tried after the usual ones, by putting a number after the name.
const MOST_NUMBERED: usize = 100;

/// Copies the dropped files with these names. Returns their folder, counted from the manifest's,
/// and the edits.
pub(super) fn files(
    workspace: &Workspace<'_>,
    manifest: &Manifest,
    names: &[PathBuf],
    asset: &str,
    is_font: bool,
) -> Result<(String, Overlay), Diagnostic> {
    let mut first_free: Option<(String, Overlay)> = None;
    for (index, folder) in folders(manifest, asset, is_font).into_iter().enumerate() {
        // A pattern that matches in all the usual folders would match in the numbered ones too.
        if index >= USUAL_FOLDERS && first_free.is_some() {
            break;
        }
        let Some(overlay) = copy(workspace, &manifest.root.join(&folder), names)? else { continue };
        if taken_in(workspace, &overlay).is_none() {
            return Ok((folder, overlay));
        }
        first_free.get_or_insert((folder, overlay));
    }
    let Some((folder, mut overlay)) = first_free else {
        let message = format!("every folder that `{asset}` could go in has a file of that name");
        let error = Diagnostic::error(Code::Overwrite, &Span::file(workspace.manifest), message);
        return Err(error.help("give it another name"));
    };
    leave_out(&mut overlay, manifest)?;
    if let Some(path) = taken_in(workspace, &overlay) {
        let message = format!("another table of the manifest would take in `{}`", path_name(&path));
        let error = Diagnostic::error(Code::Duplicate, &Span::file(workspace.manifest), message);
        return Err(error.help("narrow that table's pattern to the folder that it is meant for"));
    }
    Ok((folder, overlay))
}

/// Lists the folders to try, best first. Fonts go where the project has them already.
fn folders(manifest: &Manifest, asset: &str, is_font: bool) -> Vec<String> {
    let is_plain = |character: char| character.is_alphanumeric() || "-_".contains(character);
    let asset = asset.replace(|character| !is_plain(character), "_");
    let is_literal = |folder: &&str| {
        folder.split('/').all(|part| !part.is_empty() && part.chars().all(is_plain))
    };
    let mut of_fonts = manifest.fonts.iter().filter_map(|font| Some(font.file.rsplit_once('/')?.0));
    let usual = if is_font { of_fonts.find(is_literal).unwrap_or("fonts") } else { "art" };
    let first: [String; USUAL_FOLDERS] =
        [usual.to_owned(), format!("{usual}/{asset}"), format!("added/{asset}")];
    let numbered = (2..MOST_NUMBERED).map(|number| format!("{usual}/{asset}-{number}"));
    first.into_iter().chain(numbered).collect()
}

/// Copies files into a folder, or returns `None` if any has its name taken there. A file that is
/// there already, byte for byte, is shared: a font may be added at several sizes.
fn copy(
    workspace: &Workspace<'_>,
    folder: &Path,
    names: &[PathBuf],
) -> Result<Option<Overlay>, Diagnostic> {
    let project = &*workspace.files;
    if folder.ancestors().any(|above| project.is_file(above)) {
        return Ok(None);
    }
    let entries = project.list(folder).unwrap_or_default();
    let mut overlay = workspace.overlay();
    for name in names {
        let (path, bytes) = (normalize(&folder.join(name)), workspace.dropped.read(name)?);
        if !entries.iter().any(|entry| is_same_file(Path::new(&entry.name), name)) {
            overlay.edits.insert(&path, bytes);
        } else if !project.read(&path).is_ok_and(|there| there == bytes) {
            return Ok(None);
        }
    }
    Ok(Some(overlay))
}

/// Finds a new file that the project would refer to even without the new table.
fn taken_in(workspace: &Workspace<'_>, overlay: &Overlay) -> Option<PathBuf> {
    let sources = pipeline::source_paths(overlay, workspace.manifest);
    sources.iter().map(|path| normalize(path)).find(|path| is_new(workspace, overlay, path))
}

fn is_new(workspace: &Workspace<'_>, overlay: &Overlay, path: &Path) -> bool {
    let edits: &dyn Files = &overlay.edits;
    edits.is_file(path) && !workspace.files.exists(path)
}

/// Adds a `!` pattern for each new file to every group whose patterns match it.
fn leave_out(overlay: &mut Overlay, manifest: &Manifest) -> Result<(), Diagnostic> {
    let mut edits: Vec<(&Span, String)> = Vec::new();
    for group in &manifest.sprites {
        let found =
            group.files.iter().filter_map(|it| pattern::expand(overlay, it, &manifest.root).ok());
        let matched: Vec<PathBuf> = found.flatten().map(|path| normalize(&path)).collect();
        let new = overlay
            .edits
            .iter()
            .map(|(path, _)| path)
            .filter(|it| matched.contains(&normalize(it)));
        let exclusion = |path: &Path| {
            let relative = path.strip_prefix(normalize(&manifest.root)).unwrap_or(path);
            format!(", {}", toml_string(&format!("!{}", literal_pattern(&path_name(relative)))))
        };
        let exclusions = String::from_iter(new.map(exclusion));
        let Some(last) = group.files.last().filter(|_| !exclusions.is_empty()) else { continue };
        let span = &last.span;
        let before = span.source.text[..span.range.start].trim_end_matches([' ', '\t']);
        let stands_alone = before.ends_with('=');
        let items = format!("{}{exclusions}", span.text());
        edits.push((span, if stands_alone { format!("[{items}]") } else { items }));
    }
    rewrite::replace(overlay, edits)
}
