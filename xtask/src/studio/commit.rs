//! Keeps the project as the last commit has it, in memory.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use gridsprite_compile::files::Files;
use gridsprite_compile::files::memory::MemoryFiles;
use gridsprite_compile::pipeline;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::name::Name;
use gridsprite_model::source::Span;

use crate::cli::git;
use crate::disk::Disk;

/// A revision's sources, and the manifest's path among them.
pub(super) type Revision = (Arc<dyn Files>, PathBuf);

/// The last commit that was asked for, with the hash of its tree.
#[derive(Default)]
pub(super) struct LastCommit(Mutex<Option<(String, Revision)>>);

impl LastCommit {
    pub fn get(&self, disk: &Disk, manifest: &Path) -> Result<Revision, Diagnostic> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let tree = git::head_tree(manifest);
        if let Some((_, revision)) = kept.as_ref().filter(|(its, _)| Some(its) == tree.as_ref()) {
            return Ok(revision.clone());
        }
        let revision = read(disk, manifest)?;
        *kept = tree.map(|tree| (tree, revision.clone()));
        Ok(revision)
    }
}

/// Checks the commit out and reads its sources. The temporary folder is gone again at once, so
/// stopping the server leaves none behind.
fn read(disk: &Disk, manifest: &Path) -> Result<Revision, Diagnostic> {
    let checkout = git::checkout(manifest, &Name::argument("REV", "HEAD"))?;
    let Some(committed) = &checkout.manifest else {
        let message = "this project has not been committed yet";
        return Err(Diagnostic::error(Code::Missing, &Span::file(manifest), message));
    };
    let mut files = MemoryFiles::default().with_host(disk.host());
    for path in pipeline::source_paths(disk, committed) {
        // A file that cannot be read is missing when the project is opened, which reports it.
        if let Ok(bytes) = disk.read(&path) {
            files.insert(&path, bytes);
        }
    }
    Ok((Arc::new(files), committed.clone()))
}
