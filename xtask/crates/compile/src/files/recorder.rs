//! Records which files and folders a run depends on.
//!
//! The record tells `--watch` what to poll, `--depfile` and build scripts what to name, and the
//! overwrite guard what to protect.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::host::Host;

use super::{Files, FolderEntry, Notice, PathKind, dot_if_empty};

/// Wraps other files, and records what is done with them.
pub struct Recorder<'a> {
    inner: &'a dyn Files,
    record: Mutex<Vec<(Dependency, PathBuf)>>,
}

/// How a run depends on a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dependency {
    /// A file that was read, or that the project names.
    Source,
    /// A folder that was listed. A new file in it may change the project.
    Folder,
    /// A path that was looked for, where there was nothing.
    Missing,
}

impl<'a> Recorder<'a> {
    pub fn new(inner: &'a dyn Files) -> Self {
        Self { inner, record: Mutex::default() }
    }

    /// Returns the paths of these kinds that have been recorded so far, sorted and each once.
    pub fn paths(&self, kinds: &[Dependency]) -> Vec<PathBuf> {
        let record = self.record.lock().unwrap_or_else(PoisonError::into_inner);
        let wanted = record.iter().filter(|(kind, _)| kinds.contains(kind));
        let mut paths: Vec<PathBuf> = wanted.map(|(_, path)| path.clone()).collect();
        paths.sort();
        paths.dedup();
        paths
    }

    fn add(&self, kind: Dependency, path: &Path) {
        let mut record = self.record.lock().unwrap_or_else(PoisonError::into_inner);
        record.push((kind, dot_if_empty(path).to_owned()));
    }
}

impl Files for Recorder<'_> {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        self.add(Dependency::Source, path);
        self.inner.read(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<FolderEntry>> {
        let entries = self.inner.list(folder);
        let kind = if entries.is_ok() { Dependency::Folder } else { Dependency::Missing };
        // Going through the components drops a slash at the end.
        self.add(kind, folder.components().as_path());
        entries
    }

    fn kind(&self, path: &Path) -> Option<PathKind> {
        let kind = self.inner.kind(path);
        if kind.is_none() {
            self.add(Dependency::Missing, path);
        }
        kind
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.inner.real_path(path)
    }

    fn host(&self) -> &Host {
        self.inner.host()
    }

    fn unrecorded(&self) -> &dyn Files {
        self.inner.unrecorded()
    }

    fn notify(&self, notice: Notice<'_>) {
        if let Notice::Source(path) = notice {
            self.add(Dependency::Source, path);
        }
        self.inner.notify(notice);
    }
}
