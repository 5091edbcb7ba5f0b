//! Implements [`Files`] for the disk.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use gridsprite_compile::files::{Files, FolderEntry, Notice, PathKind, check_size, dot_if_empty};
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::host::{Cache, Host};
use gridsprite_model::source::Span;

use crate::cache::DiskCache;
use crate::cores::Threads;

/// The file system, as one run sees it. Clones share their state.
#[derive(Clone)]
pub(crate) struct Disk {
    host: Host,
    /// Whether a build with every feature can take this run over, as it can under `cargo xtask`.
    has_full_build: bool,
    /// Names the first file that this build had no reader for.
    missing_feature: Arc<OnceLock<Diagnostic>>,
}

/// Gives a disk whose files are worked on with every core, and with no cache.
impl Default for Disk {
    fn default() -> Self {
        let host = Host { cores: Some(Arc::new(Threads)), cache: None };
        Self { host, has_full_build: false, missing_feature: Arc::default() }
    }
}

impl Disk {
    pub fn with_cache(mut self, cache: Option<DiskCache>) -> Self {
        self.host.cache = cache.map(|cache| -> Arc<dyn Cache> { Arc::new(cache) });
        self
    }

    #[cfg(feature = "xtask")]
    pub fn with_full_build() -> Self {
        Self { has_full_build: true, ..Self::default() }
    }

    /// Returns the reason if the full build has to take over. From then on, this run must neither
    /// write nor print, since it has not seen the whole project.
    pub fn needs_full_build(&self) -> Option<&Diagnostic> {
        self.missing_feature.get().filter(|_| self.has_full_build)
    }
}

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        read(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<FolderEntry>> {
        let mut entries: Vec<FolderEntry> = Vec::new();
        for entry in fs::read_dir(dot_if_empty(folder))? {
            let entry = entry?;
            let file_type = entry.file_type()?;
            let is_link = file_type.is_symlink();
            let is_folder = file_type.is_dir() || (is_link && entry.path().is_dir());
            let kind = if is_folder { PathKind::Folder } else { PathKind::File };
            entries.push(FolderEntry { name: entry.file_name(), kind, is_link });
        }
        Ok(entries)
    }

    fn kind(&self, path: &Path) -> Option<PathKind> {
        let metadata = fs::metadata(dot_if_empty(path)).ok()?;
        Some(if metadata.is_dir() { PathKind::Folder } else { PathKind::File })
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        real_path(path)
    }

    fn host(&self) -> &Host {
        &self.host
    }

    fn unrecorded(&self) -> &dyn Files {
        self
    }

    fn notify(&self, notice: Notice<'_>) {
        if let Notice::MissingFeature { path, feature } = notice {
            self.missing_feature.get_or_init(|| {
                let name = path.file_name().unwrap_or_default();
                let message = format!("{name:?} needs the `{feature}` feature");
                Diagnostic::error(Code::Tool, &Span::file(path), message)
            });
        }
    }
}

/// Reads a regular file that is within the size limit.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let unreadable = |error: io::Error| Diagnostic::io("read", path, &error);
    let metadata = fs::metadata(path).map_err(unreadable)?;
    // A pipe or a device could block, or never end.
    if !metadata.is_file() {
        return Err(unreadable(io::Error::other("it is not a regular file")));
    }
    let size = metadata.len();
    check_size(path, size)?;
    let mut bytes = Vec::with_capacity(size as usize);
    let file = File::open(path).map_err(unreadable)?;
    file.take(size).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

/// Resolves links, `..` and letter case as the file system does. The empty path is the working
/// directory.
pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
    dot_if_empty(path).canonicalize()
}
