//! Reads the disk on the page's behalf, but only inside the project.
//!
//! An unsaved edit to the manifest could name any file on the machine, and an error would then
//! quote it. So a file outside the project's folder is read only if the saved project refers to it.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use gridsprite_compile::files::recorder::{Dependency, Recorder};
use gridsprite_compile::files::{Files, FolderEntry, PathKind};
use gridsprite_compile::pipeline;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::host::Host;

use crate::disk::{Disk, real_path};

/// The disk, for the length of one request.
pub(super) struct Confined {
    disk: Disk,
    /// The real path of the project's folder.
    root: PathBuf,
    manifest: PathBuf,
    /// The real paths of the files and folders that the saved project reads. Few projects have any
    /// outside their folder, so these are found only when one is asked for.
    referred_to: OnceLock<HashSet<PathBuf>>,
}

impl Confined {
    pub fn new(disk: &Disk, root: &Path, manifest: &Path) -> Self {
        let (root, manifest) = (root.to_owned(), manifest.to_owned());
        Self { disk: disk.clone(), root, manifest, referred_to: OnceLock::new() }
    }

    fn allow(&self, path: &Path) -> io::Result<()> {
        let real = real_path(path)?;
        if real.starts_with(&self.root) || self.referred_to().contains(&real) {
            return Ok(());
        }
        let why = "it is outside the project's folder, and the saved project does not refer to it";
        Err(io::Error::new(io::ErrorKind::PermissionDenied, why))
    }

    fn referred_to(&self) -> &HashSet<PathBuf> {
        self.referred_to.get_or_init(|| {
            let recorder = Recorder::new(&self.disk);
            pipeline::source_paths(&recorder, &self.manifest);
            let paths = recorder.paths(&[Dependency::Source, Dependency::Folder]);
            paths.iter().filter_map(|path| real_path(path).ok()).collect()
        })
    }
}

impl Files for Confined {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        self.allow(path).map_err(|error| Diagnostic::io("read", path, &error))?;
        self.disk.read(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<FolderEntry>> {
        self.allow(folder)?;
        self.disk.list(folder)
    }

    fn kind(&self, path: &Path) -> Option<PathKind> {
        self.disk.kind(path)
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.disk.real_path(path)
    }

    fn host(&self) -> &Host {
        self.disk.host()
    }

    fn unrecorded(&self) -> &dyn Files {
        self
    }
}
