//! Lays unsaved edits over other files, so that an edit can be tried before it is written.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::host::Host;

use super::memory::MemoryFiles;
use super::{Files, FolderEntry, Notice, PathKind};

/// The files as they would be if the edits were saved. An edit may add a file or a folder.
///
/// An edit is found by its path, with `.` and `..` resolved but links not. So name it the way the
/// project does, starting from the manifest's path.
#[derive(Clone)]
pub struct Overlay {
    pub edits: MemoryFiles,
    saved: Arc<dyn Files>,
}

impl Overlay {
    pub fn new(saved: Arc<dyn Files>) -> Self {
        Self { edits: MemoryFiles::default(), saved }
    }
}

impl Files for Overlay {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        match self.edits.kind(path) {
            Some(PathKind::File) => self.edits.read(path),
            _ => self.saved.read(path),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<FolderEntry>> {
        let Ok(mut new) = self.edits.list(folder) else { return self.saved.list(folder) };
        if self.saved.exists(folder) {
            new.retain(|entry| !self.saved.exists(&folder.join(&entry.name)));
            new.extend(self.saved.list(folder)?);
        }
        Ok(new)
    }

    fn kind(&self, path: &Path) -> Option<PathKind> {
        self.edits.kind(path).or_else(|| self.saved.kind(path))
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.saved.real_path(path).or_else(|_| self.edits.real_path(path))
    }

    fn host(&self) -> &Host {
        self.saved.host()
    }

    fn unrecorded(&self) -> &dyn Files {
        self
    }

    fn notify(&self, notice: Notice<'_>) {
        self.saved.notify(notice);
    }
}
