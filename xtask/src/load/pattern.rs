//! The files that a group's patterns match.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use glob::{MatchOptions, Pattern};

use super::manifest::GroupSpec;
use super::text;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::limits::Extent;
use crate::name::Name;
use crate::source::composed;

/// Sorted by name.
pub(super) fn files(group: &GroupSpec, root: &Path, diagnostics: &mut Diagnostics) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = (group.files.iter())
        .flat_map(|pattern| diagnostics.ok(expand(pattern, root)).unwrap_or_default())
        .collect();
    paths.sort_by_cached_key(|path| (text::stem(path).to_lowercase(), path.clone()));
    paths.dedup();
    paths
}

/// The file that a pattern names, or else the innermost folder that holds all that it can match.
pub(super) fn fixed_part(pattern: &str, root: &Path) -> PathBuf {
    let path = root.join(pattern);
    path.ancestors().find(|path| path.exists()).unwrap_or(Path::new(".")).to_owned()
}

/// The files that a pattern matches.
///
/// `glob::glob` would follow a symlink loop under `**`, and match letter case differently from
/// one system to the next, so only its matcher is used.
fn expand(pattern: &Name, root: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let mut found = vec![root.to_owned()];
    let unreadable = |(path, error): (PathBuf, io::Error)| {
        Diagnostic::io("read", &path, &error).at(&pattern.span)
    };
    for component in Path::new(&pattern.value).components() {
        let part = component.as_os_str().to_string_lossy();
        match component {
            Component::CurDir => {}
            Component::Normal(_) if part == "**" => {
                let mut seen = BTreeSet::new();
                while let Some(folder) = found.pop() {
                    if !seen.contains(&folder) {
                        let inside = children(&folder).map_err(unreadable)?.into_iter();
                        found.extend(inside.filter(|path| path.is_dir() && !path.is_symlink()));
                        seen.insert(folder);
                    }
                }
                found = seen.into_iter().collect();
            }
            Component::Normal(_) => {
                let matcher = Pattern::new(&part).map_err(|error| {
                    let message = format!("bad pattern `{pattern}`: {}", error.msg);
                    Diagnostic::error(Code::Value, &pattern.span, message)
                })?;
                let matches = found.iter().map(|folder| matching(folder, &part, &matcher));
                found = matches.collect::<Result<Vec<_>, _>>().map_err(unreadable)?.concat();
            }
            _ => found.iter_mut().for_each(|path| path.push(component)),
        }
        // Each `*` through a loop of symlinks multiplies the paths.
        Extent { sprites: found.len() as u64, ..Extent::default() }
            .check("this pattern", &pattern.span)?;
    }
    found.retain(|path| !Path::new(".").join(path).is_dir());
    if found.is_empty() {
        let message = format!("no file matches `{pattern}`");
        return Err(Diagnostic::error(Code::Missing, &pattern.span, message)
            .help("patterns are relative to the manifest, as in \"art/*.txt\""));
    }
    Ok(found)
}

type Listing = Result<Vec<PathBuf>, (PathBuf, io::Error)>;

fn matching(folder: &Path, part: &str, matcher: &Pattern) -> Listing {
    let literal = folder.join(part);
    if literal.exists() {
        return Ok(vec![literal]);
    }
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let mut paths = children(folder)?;
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        matcher.matches_with(&composed(name.into_owned()), options)
    });
    Ok(paths)
}

/// What a folder holds, less clutter. Anything that is not a folder holds nothing.
fn children(folder: &Path) -> Listing {
    let openable = Path::new(".").join(folder);
    if !openable.is_dir() {
        return Ok(Vec::new());
    }
    let listed: io::Result<Vec<PathBuf>> = fs::read_dir(openable)
        .and_then(|entries| entries.map(|entry| Ok(folder.join(entry?.file_name()))).collect());
    let mut paths = listed.map_err(|error| (folder.to_owned(), error))?;
    paths.retain(|path| !text::is_clutter(path));
    Ok(paths)
}
