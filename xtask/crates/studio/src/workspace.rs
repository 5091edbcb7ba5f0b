//! Holds what one request works on, and the steps that most actions share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridsprite_compile::files::Files;
use gridsprite_compile::files::memory::{MemoryFiles, normalize};
use gridsprite_compile::files::overlay::Overlay;
use gridsprite_compile::pipeline::{self, Progress};
use gridsprite_compile::resolve::project::Project;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::source::{Span, path_name};
use gridsprite_review::render::canvas::TooLarge;
use serde_json::{Value, json};

use crate::blobs::Bytes;
use crate::draft::{Change, check_inside};
use crate::finding::{Failure, attempt};

/// What an action gives the page.
pub(crate) type Answer = Result<Value, Failure>;

pub(crate) struct Workspace<'a> {
    /// The project, with the page's unsaved edits.
    pub files: Arc<dyn Files>,
    /// The files that the user has dropped on the page. They can refer only to each other.
    pub dropped: MemoryFiles,
    pub manifest: &'a Path,
    pub progress: &'a dyn Progress,
}

impl Workspace<'_> {
    /// Opens the project, unless its errors leave nothing to show. An error in one theme still
    /// leaves the others.
    pub fn open(&self) -> Result<Project, Failure> {
        attempt(|diagnostics| {
            let project = pipeline::open(&*self.files, self.manifest, self.progress, diagnostics)?;
            project.can_be_shown(diagnostics).then_some(project)
        })
    }

    /// Lists the files that the project refers to, and that exist.
    pub fn sources(&self) -> Vec<PathBuf> {
        let paths = pipeline::source_paths(&*self.files, self.manifest);
        paths.iter().filter(|path| self.files.is_file(path)).map(|path| normalize(path)).collect()
    }

    /// Reads a file that the page names, which must be one that the project refers to.
    pub fn read_source(&self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        if !self.sources().contains(&normalize(path)) {
            let message = format!("`{}` is not one of the project's files", path_name(path));
            return Err(Diagnostic::error(Code::Missing, &Span::file(path), message));
        }
        self.files.read(path)
    }

    /// Starts an edit. Nothing that is done to the overlay lasts beyond this request.
    pub fn overlay(&self) -> Overlay {
        Overlay::new(Arc::clone(&self.files))
    }

    /// Lists the files that an edit has really changed.
    pub fn changes(&self, edited: &Overlay) -> Result<Vec<Change>, Diagnostic> {
        let mut changes: Vec<Change> = Vec::new();
        for (path, bytes) in edited.edits.iter() {
            let path = &normalize(path);
            check_inside(path)?;
            let before = self.files.exists(path).then(|| self.files.read(path)).transpose()?;
            if before.as_deref() != Some(bytes) {
                let (before, after) = (before.map(Bytes::from), Some(bytes.into()));
                changes.push(Change { path: path_name(path), before, after });
            }
        }
        Ok(changes)
    }

    /// Answers an action that does nothing but edit.
    pub fn answer_edit(&self, edited: &Overlay) -> Answer {
        Ok(json!({ "changes": self.changes(edited)? }))
    }

    /// Makes the error for a picture that is too large to draw.
    pub fn too_large(&self, error: &TooLarge) -> Diagnostic {
        error.in_file(self.manifest)
    }
}
