//! Patterns in, and the files that they match out.
//!
//! A pattern is followed one part at a time, so that only folders which it can reach are read.
//! `glob::glob` does that too, but it goes round a loop of links under `**`, and matches letter case
//! differently from one system to the next. globset matches bytes, so that `?` misses an `é`.

use std::collections::{HashSet, VecDeque};
use std::io;
use std::path::{Component, Path, PathBuf};

use glob::{MatchOptions, Pattern};
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::limits::Extent;
use gridsprite_model::name::Name;
use gridsprite_model::source::composed;
use gridsprite_model::text;
use walkdir::{DirEntry, WalkDir};

use super::file::is_clutter;
use crate::config::manifest::with_forward_slashes;

const ANY_FOLDERS: &str = "**";

/// Sorted by name. Wherever an exclusion stands in the list, it holds for the whole of it.
pub(super) fn files(patterns: &[Name], root: &Path, diagnostics: &mut Diagnostics) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = Vec::new();
    let mut excluded: HashSet<PathBuf> = HashSet::new();
    for pattern in patterns {
        match exclusion(pattern, root) {
            None => paths.extend(diagnostics.ok(expand(pattern, root)).unwrap_or_default()),
            // Drafts come and go, so there need be nothing to leave out.
            Some(unwanted) => {
                excluded.extend(diagnostics.ok(search(&unwanted, root)).unwrap_or_default().files)
            }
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
    paths
}

/// What a pattern leaves out, if it starts with `!`; unless there are files whose names do too.
pub(super) fn exclusion(pattern: &Name, root: &Path) -> Option<Name> {
    let unwanted = pattern.strip_prefix('!')?;
    expand(pattern, root).is_err().then(|| pattern.span.with(unwanted.to_owned()))
}

/// The file that a pattern names, or else the innermost folder that holds all that it can match.
pub(super) fn fixed_part(pattern: &str, root: &Path) -> PathBuf {
    let path = root.join(with_forward_slashes(pattern));
    path.ancestors().find(|path| path.exists()).unwrap_or(Path::new(".")).to_owned()
}

/// The files that a pattern matches, of which there is at least one.
pub fn expand(pattern: &Name, root: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let found = search(pattern, root)?.files;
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

/// The folders in which a new file could change what a pattern matches.
pub(super) fn listed_folders(pattern: &Name, root: &Path) -> Vec<PathBuf> {
    let listed = search(pattern, root).unwrap_or_default().listed;
    // Going by components drops the slash that a walk leaves after its first folder.
    listed.iter().map(|folder| openable(folder).components().collect()).collect()
}

#[derive(Default)]
struct Search {
    files: Vec<PathBuf>,
    /// The folders whose entries were read on the way.
    listed: Vec<PathBuf>,
}

fn search(pattern: &Name, root: &Path) -> Result<Search, Diagnostic> {
    let mut whole = PathBuf::from(with_forward_slashes(pattern));
    if whole.ends_with(ANY_FOLDERS) {
        whole.push("*");
    }
    let mut found = vec![root.to_owned()];
    let mut listed: Vec<PathBuf> = Vec::new();
    for component in whole.components() {
        match component {
            Component::CurDir => {}
            Component::Normal(part) if part == ANY_FOLDERS => {
                found = folders_within(&found, pattern)?;
                listed.extend_from_slice(&found);
            }
            Component::Normal(part) => {
                found = matching(&found, &part.to_string_lossy(), pattern, &mut listed)?;
            }
            _ => found.iter_mut().for_each(|path| path.push(component)),
        }
        // Each `*` through a loop of links multiplies the paths.
        let extent = Extent { sprites: found.len() as u64, ..Extent::default() };
        extent.check("this pattern", &pattern.span)?;
    }
    found.retain(|path| !openable(path).is_dir());
    Ok(Search { files: found, listed })
}

/// These folders and all below them. One that links lead to twice is taken once.
fn folders_within(roots: &[PathBuf], pattern: &Name) -> Result<Vec<PathBuf>, Diagnostic> {
    let mut folders: Vec<PathBuf> = Vec::new();
    let mut seen: HashSet<PathBuf> = HashSet::new();
    // The walk does not follow links itself, but starts again from each. So a folder that can be
    // reached without a link goes by that path.
    let mut starts: VecDeque<PathBuf> =
        roots.iter().filter(|root| openable(root).is_dir()).cloned().collect();
    while let Some(start) = starts.pop_front() {
        let mut is_new_folder = |entry: &DirEntry| {
            let is_followed_link = entry.depth() == 0 && entry.path().is_dir();
            (entry.file_type().is_dir() || is_followed_link)
                && entry.path().canonicalize().is_ok_and(|real| seen.insert(real))
        };
        let mut walk = WalkDir::new(openable(&start)).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            let entry = entry.map_err(|error| unreadable(error, &start, pattern))?;
            let is_wanted = entry.depth() == 0 || !is_clutter(entry.path());
            if is_wanted && is_new_folder(&entry) {
                folders.push(as_typed(entry.path(), &start));
            } else if entry.file_type().is_dir() || entry.depth() == 0 {
                walk.skip_current_dir();
            } else if is_wanted && entry.path_is_symlink() && entry.path().is_dir() {
                starts.push_back(as_typed(entry.path(), &start));
            }
        }
    }
    Ok(folders)
}

/// What these folders hold that matches one part of a pattern. Those that it has to read are added
/// to `listed`.
fn matching(
    folders: &[PathBuf],
    part: &str,
    pattern: &Name,
    listed: &mut Vec<PathBuf>,
) -> Result<Vec<PathBuf>, Diagnostic> {
    let matcher = Pattern::new(part).map_err(|error| {
        let message = format!("bad pattern `{pattern}`: {}", error.msg);
        Diagnostic::error(Code::Value, &pattern.span, message)
    })?;
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let mut found: Vec<PathBuf> = Vec::new();
    for folder in folders.iter().filter(|folder| openable(folder).is_dir()) {
        let literal = folder.join(part);
        if literal.exists() {
            found.push(literal);
            continue;
        }
        listed.push(folder.clone());
        for entry in WalkDir::new(openable(folder)).min_depth(1).max_depth(1) {
            let entry = entry.map_err(|error| unreadable(error, folder, pattern))?;
            let name = composed(entry.file_name().to_string_lossy().into_owned());
            if !is_clutter(entry.path()) && matcher.matches_with(&name, options) {
                found.push(folder.join(entry.file_name()));
            }
        }
    }
    Ok(found)
}

/// The empty path stands for the working directory, which the system calls `.`.
fn openable(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

/// A path that a walk from `start` gave, without the `.` that [`openable`] may have put before it.
fn as_typed(path: &Path, start: &Path) -> PathBuf {
    start.join(path.strip_prefix(openable(start)).unwrap_or(path))
}

fn unreadable(error: walkdir::Error, folder: &Path, pattern: &Name) -> Diagnostic {
    let path = error.path().unwrap_or(folder).to_owned();
    let cause = error.into_io_error().unwrap_or_else(|| io::ErrorKind::Other.into());
    Diagnostic::io("read", &path, &cause).at(&pattern.span)
}
