//! Holds a set of files in memory.

use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::host::Host;

use super::{Files, FolderEntry, PathKind, check_size};

/// Files that exist only in memory. There are no links, and a folder exists if a file is in it.
///
/// A clone shares the files' bytes.
#[derive(Clone, Default)]
pub struct MemoryFiles {
    /// The keys have been through [`normalize`].
    files: BTreeMap<PathBuf, MemoryFile>,
    host: Host,
}

#[derive(Clone)]
struct MemoryFile {
    /// The path as it was given to [`MemoryFiles::insert`].
    path: PathBuf,
    bytes: Arc<[u8]>,
}

impl MemoryFiles {
    /// Lets the work on these files use a host's cores and cache.
    pub fn with_host(self, host: &Host) -> Self {
        Self { host: host.clone(), ..self }
    }

    /// Adds a file, or replaces the one at that path.
    pub fn insert(&mut self, path: &Path, bytes: impl Into<Arc<[u8]>>) {
        let file = MemoryFile { path: path.to_owned(), bytes: bytes.into() };
        self.files.insert(normalize(path), file);
    }

    /// Returns each file's path and bytes, sorted by path.
    pub fn iter(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.files.values().map(|file| (file.path.as_path(), &*file.bytes))
    }

    /// Returns the path, relative to `folder`, of every file at or below it.
    fn paths_within(&self, folder: &Path) -> impl Iterator<Item = &Path> {
        let folder = normalize(folder);
        // Paths sort by component, so those within one folder are next to each other.
        let from_folder = self.files.range(folder.clone()..);
        let relative = from_folder.map_while(move |(path, _)| path.strip_prefix(&folder).ok());
        // The empty path is a prefix of `/a` and `../a` too, which are not within it.
        relative.filter(|path| !path.has_root() && !path.starts_with(".."))
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        let Some(file) = self.files.get(&normalize(path)) else {
            return Err(Diagnostic::io("read", path, &io::ErrorKind::NotFound.into()));
        };
        check_size(path, file.bytes.len() as u64)?;
        Ok(file.bytes.to_vec())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<FolderEntry>> {
        match self.kind(folder) {
            Some(PathKind::Folder) => {}
            Some(PathKind::File) => return Err(io::ErrorKind::NotADirectory.into()),
            None => return Err(io::ErrorKind::NotFound.into()),
        }
        let mut entries: Vec<FolderEntry> = Vec::new();
        for path in self.paths_within(folder) {
            let mut parts = path.iter();
            let name = parts.next().unwrap_or_default().to_owned();
            let kind = if parts.next().is_some() { PathKind::Folder } else { PathKind::File };
            entries.push(FolderEntry { name, kind, is_link: false });
        }
        entries.dedup_by(|later, first| later.name == first.name);
        Ok(entries)
    }

    fn kind(&self, path: &Path) -> Option<PathKind> {
        let first = self.paths_within(path).next()?;
        Some(if first == Path::new("") { PathKind::File } else { PathKind::Folder })
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.kind(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(normalize(path))
    }

    fn host(&self) -> &Host {
        &self.host
    }

    fn unrecorded(&self) -> &dyn Files {
        self
    }
}

/// Removes each `.`, and each `..` together with the folder before it.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => {
                normal.pop();
            }
            _ => normal.push(component),
        }
    }
    normal
}
