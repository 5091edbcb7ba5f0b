//! Lays the page's unsaved edits over the saved project, and describes a change to one file.

use std::collections::HashSet;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use gridsprite_compile::files::memory::{MemoryFiles, normalize};
use gridsprite_compile::files::overlay::Overlay;
use gridsprite_compile::files::{Files, FolderEntry, Notice, PathKind};
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::host::Host;
use gridsprite_model::source::{Span, path_name};
use serde::{Deserialize, Serialize};

use crate::blobs::{Bytes, FileState};

/// One file, before and after an edit. `None` means that it does not exist.
#[derive(Serialize, Deserialize)]
pub struct Change {
    pub path: String,
    pub before: Option<Bytes>,
    pub after: Option<Bytes>,
}

/// The project as it would be if the page's edits were saved.
pub struct Draft {
    overlay: Overlay,
    /// The saved files that the edits remove. Undoing the step that added a file does that.
    removed: HashSet<PathBuf>,
}

impl Draft {
    pub fn new(saved: Arc<dyn Files>, files: &[FileState]) -> Result<Self, Diagnostic> {
        let mut overlay = Overlay::new(saved);
        overlay.edits = in_memory(files)?;
        let removed = files.iter().filter(|(_, bytes)| bytes.is_none());
        Ok(Self { overlay, removed: removed.map(|(path, _)| normalize(path)).collect() })
    }

    fn is_removed(&self, path: &Path) -> bool {
        !self.removed.is_empty() && self.removed.contains(&normalize(path))
    }
}

impl Files for Draft {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        if self.is_removed(path) {
            return Err(Diagnostic::io("read", path, &io::ErrorKind::NotFound.into()));
        }
        self.overlay.read(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<FolderEntry>> {
        let mut entries = self.overlay.list(folder)?;
        entries.retain(|entry| !self.is_removed(&folder.join(&entry.name)));
        Ok(entries)
    }

    fn kind(&self, path: &Path) -> Option<PathKind> {
        self.overlay.kind(path).filter(|_| !self.is_removed(path))
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.overlay.real_path(path)
    }

    fn host(&self) -> &Host {
        self.overlay.host()
    }

    fn unrecorded(&self) -> &dyn Files {
        self
    }

    fn notify(&self, notice: Notice<'_>) {
        self.overlay.notify(notice);
    }
}

/// Gathers the files that exist, and refuses any whose path leads out of the project.
pub(crate) fn in_memory(files: &[FileState]) -> Result<MemoryFiles, Diagnostic> {
    let mut memory = MemoryFiles::default();
    for (path, bytes) in files {
        check_inside(path)?;
        if let Some(Bytes(bytes)) = bytes {
            memory.insert(path, Arc::clone(bytes));
        }
    }
    Ok(memory)
}

/// Refuses a path that, as it is spelt, does not name a file inside the project's folder.
pub fn check_inside(path: &Path) -> Result<(), Diagnostic> {
    let stays_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if path.file_name().is_some() && path.components().all(stays_inside) {
        Ok(())
    } else {
        Err(outside(path))
    }
}

/// Makes the error for a file outside the project's folder.
pub fn outside(path: &Path) -> Diagnostic {
    let message = format!("`{}` is outside the project's folder", path_name(path));
    Diagnostic::error(Code::Overwrite, &Span::file(path), message)
        .help("the studio changes only the files in the manifest's folder, and below it")
}
