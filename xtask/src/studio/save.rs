//! Writes the page's edits to the disk: all of them, or none if any is refused.
//!
//! Each file is replaced in one step, so it is whole however the process ends. It is replaced only
//! if it still holds what the edit was made from.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridsprite_compile::files::Files;
use gridsprite_compile::files::memory::normalize;
use gridsprite_compile::pipeline;
use gridsprite_import::kind::extension;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::source::{Span, path_name};
use gridsprite_studio::blobs::FileState;
use gridsprite_studio::draft::{Change, Draft, check_inside, outside};

use crate::disk::{Disk, real_path};
use crate::write::batch::Batch;
use crate::write::guard::Guard;

pub(super) fn write(
    changes: &[Change],
    saved: Arc<dyn Files>,
    root: &Path,
    manifest: &Path,
) -> Result<(), Diagnostic> {
    let states = changes.iter().map(|change| (PathBuf::from(&change.path), change.after.clone()));
    let states: Vec<FileState> = states.collect();
    let draft = Draft::new(Arc::clone(&saved), &states)?;
    let versions: [&dyn Files; 2] = [&*saved, &draft];
    let sources = versions.into_iter().flat_map(|files| pipeline::source_paths(files, manifest));
    let sources: HashSet<PathBuf> = sources.map(|path| normalize(&path)).collect();
    for (path, _) in &states {
        check_path(path, root)?;
        check_is_source(path, &sources)?;
    }

    let guard = Guard::new(&Disk::default());
    let mut batch = Batch::new(&guard);
    // The manifest goes last, so that a kill never leaves it naming a file that is not there.
    let mut changes: Vec<&Change> = changes.iter().collect();
    changes.sort_by_key(|change| Path::new(&change.path) == manifest);
    for Change { path, before, after } in changes {
        let path = Path::new(path);
        let original: &[u8] = before.as_ref().map_or(&[], |bytes| &bytes.0);
        match after {
            Some(bytes) => {
                batch.create_folder(path.parent().unwrap_or(Path::new("")))?;
                batch.edit(path, original, &bytes.0)?;
            }
            None => batch.remove_if_unchanged(path, original),
        }
    }
    batch.commit()
}

/// Refuses a path that leads out of the project's folder, whether by its spelling or by a link, or
/// into git's own.
fn check_path(path: &Path, root: &Path) -> Result<(), Diagnostic> {
    check_inside(path)?;
    // A link that leads nowhere has no real path, and so is refused too.
    let is_there = |path: &&Path| path.symlink_metadata().is_ok();
    let real = real_path(path.ancestors().find(is_there).unwrap_or(Path::new("")));
    let inside = real.as_deref().ok().and_then(|real| real.strip_prefix(root).ok());
    let inside = inside.ok_or_else(|| outside(path))?;
    if path.iter().chain(inside).any(|name| name.eq_ignore_ascii_case(".git")) {
        let message = format!("`{}` belongs to git", path_name(path));
        return Err(Diagnostic::error(Code::Overwrite, &Span::file(path), message));
    }
    Ok(())
}

/// Refuses a file that the project refers to neither before the edits nor after, unless it is the
/// backup that a conflict left.
fn check_is_source(path: &Path, sources: &HashSet<PathBuf>) -> Result<(), Diagnostic> {
    if sources.contains(&normalize(path)) || extension(path) == "bak" {
        return Ok(());
    }
    let message =
        format!("the project does not refer to `{}`, so nothing was written", path_name(path));
    Err(Diagnostic::error(Code::Overwrite, &Span::file(path), message)
        .help("mend the manifest first, or discard that file's edits"))
}
