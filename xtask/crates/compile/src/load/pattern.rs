//! Finds the files that glob patterns match.
//!
//! A pattern is followed one component at a time, so only the folders that it can reach are listed.
//! `glob::glob` does that too, but it needs a disk, goes round a loop of links under `**`, and
//! treats letter case differently on each system. globset matches bytes, so its `?` misses an `é`.

use std::collections::{HashSet, VecDeque};
use std::path::{Component, Path, PathBuf};

use glob::{MatchOptions, Pattern};
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::limits::ArtTotals;
use gridsprite_model::name::Name;
use gridsprite_model::source::composed;
use gridsprite_model::text;

use super::file::is_clutter;
use crate::config::manifest::with_forward_slashes;
use crate::files::{Files, FolderEntry, Notice, PathKind, dot_if_empty};

const ANY_FOLDERS: &str = "**";

/// Finds the files that a list of patterns takes into the project, sorted by name.
///
/// A pattern that starts with `!` leaves files out, wherever it stands in the list.
pub(super) fn find(
    files: &dyn Files,
    patterns: &[Name],
    root: &Path,
    diagnostics: &mut Diagnostics,
) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = Vec::new();
    let mut excluded: HashSet<PathBuf> = HashSet::new();
    // A new file that only an exclusion matches changes nothing, so no build depends on these.
    let unrecorded = files.unrecorded();
    for pattern in patterns {
        if let Some(unwanted) = as_exclusion(unrecorded, pattern, root) {
            // Work in progress comes and goes, so an exclusion may match nothing.
            let found = search(unrecorded, &unwanted, root);
            excluded.extend(diagnostics.ok(found).unwrap_or_default());
        } else {
            paths.extend(diagnostics.ok(expand(files, pattern, root)).unwrap_or_default());
        }
    }
    let had_any = !paths.is_empty();
    paths.retain(|path| !excluded.contains(path));
    if let Some(last) = patterns.iter().rfind(|pattern| pattern.starts_with('!'))
        && paths.is_empty()
        && (had_any || patterns.iter().all(|pattern| pattern.starts_with('!')))
    {
        diagnostics.push(
            Diagnostic::error(Code::Missing, &last.span, "no file is left")
                .help("a pattern with `!` leaves files out of those that the others match"),
        );
    }
    paths.sort_by_cached_key(|path| (text::stem(path).to_lowercase(), path.clone()));
    paths.dedup();
    for path in &paths {
        files.notify(Notice::Source(path));
    }
    paths
}

/// Returns the rest of a pattern that starts with `!`, unless it matches files whose own names
/// start with `!`.
fn as_exclusion(files: &dyn Files, pattern: &Name, root: &Path) -> Option<Name> {
    let unwanted = pattern.strip_prefix('!')?;
    expand(files, pattern, root).is_err().then(|| pattern.span.with(unwanted.to_owned()))
}

/// Finds the files that one pattern matches. It is an error if there are none.
pub fn expand(files: &dyn Files, pattern: &Name, root: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let found = search(files, pattern, root)?;
    if found.is_empty() {
        let error =
            Diagnostic::error(Code::Missing, &pattern.span, format!("no file matches `{pattern}`"));
        return Err(if pattern.span.is_argument() {
            error
        } else {
            error.help("patterns are relative to the manifest, as in \"art/*.txt\"")
        });
    }
    Ok(found)
}

fn search(files: &dyn Files, pattern: &Name, root: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let mut whole = PathBuf::from(with_forward_slashes(pattern));
    if whole.ends_with(ANY_FOLDERS) {
        whole.push("*");
    }
    let mut found = vec![root.to_owned()];
    for component in whole.components() {
        match component {
            Component::CurDir => {}
            Component::Normal(part) if part == ANY_FOLDERS => {
                found = folders_within(files, &found, pattern)?;
            }
            Component::Normal(part) => {
                found = matching_entries(files, &found, &part.to_string_lossy(), pattern)?;
            }
            _ => found.iter_mut().for_each(|path| path.push(component)),
        }
        // Each `*` through a loop of links multiplies the paths.
        let extent = ArtTotals { sprites: found.len() as u64, ..ArtTotals::default() };
        extent.check("this pattern", &pattern.span)?;
    }
    found.retain(|path| !files.is_folder(path));
    Ok(found)
}

/// Returns these folders and all the folders below them, by a depth-first search.
///
/// A folder that several paths lead to is taken once. Links are followed last, so a folder that can
/// be reached without one goes by that path.
fn folders_within(
    files: &dyn Files,
    roots: &[PathBuf],
    pattern: &Name,
) -> Result<Vec<PathBuf>, Diagnostic> {
    let mut folders: Vec<PathBuf> = Vec::new();
    let mut seen: HashSet<PathBuf> = HashSet::new();
    let mut pending: VecDeque<PathBuf> =
        roots.iter().filter(|root| files.is_folder(root)).cloned().collect();
    while let Some(folder) = pending.pop_front() {
        let is_new = files.real_path(&folder).is_ok_and(|real| seen.insert(real));
        if !is_new {
            continue;
        }
        let mut inner = list(files, &folder, pattern)?;
        inner.retain(|entry| entry.kind == PathKind::Folder);
        inner.sort_by(|one, other| one.name.cmp(&other.name));
        for entry in inner.iter().rev().filter(|entry| !entry.is_link) {
            pending.push_front(folder.join(&entry.name));
        }
        for link in inner.iter().filter(|entry| entry.is_link) {
            pending.push_back(folder.join(&link.name));
        }
        folders.push(folder);
    }
    Ok(folders)
}

/// Finds the entries of these folders that match one component of a pattern, ignoring case. An
/// entry that is named exactly as the component is its folder's only match.
fn matching_entries(
    files: &dyn Files,
    folders: &[PathBuf],
    part: &str,
    pattern: &Name,
) -> Result<Vec<PathBuf>, Diagnostic> {
    let matcher = Pattern::new(part).map_err(|error| {
        let message = format!("bad pattern `{pattern}`: {}", error.msg);
        Diagnostic::error(Code::Value, &pattern.span, message)
    })?;
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let mut found: Vec<PathBuf> = Vec::new();
    for folder in folders.iter().filter(|folder| files.is_folder(folder)) {
        let literal = folder.join(part);
        // If it is missing, the folder is listed and recorded, which covers it.
        if files.unrecorded().exists(&literal) {
            found.push(literal);
            continue;
        }
        for entry in list(files, folder, pattern)? {
            let name = composed(entry.name.to_string_lossy().into_owned());
            if matcher.matches_with(&name, options) {
                found.push(folder.join(entry.name));
            }
        }
    }
    Ok(found)
}

/// Lists a folder without its clutter.
fn list(files: &dyn Files, folder: &Path, pattern: &Name) -> Result<Vec<FolderEntry>, Diagnostic> {
    let mut entries = files
        .list(folder)
        .map_err(|error| Diagnostic::io("read", dot_if_empty(folder), &error).at(&pattern.span))?;
    entries.retain(|entry| !is_clutter(Path::new(&entry.name)));
    Ok(entries)
}
