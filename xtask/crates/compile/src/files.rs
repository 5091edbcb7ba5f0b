//! Defines [`Files`], the only way in which the pipeline reaches a project's files.
//!
//! The pipeline never touches a disk itself, so it also runs in a browser or on unsaved edits. The
//! `gridsprite` package implements the trait for the disk. The other implementations are here.

pub mod memory;
pub mod overlay;
pub mod recorder;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::host::Host;
use gridsprite_model::limits;
use gridsprite_model::source::Span;

/// A tree of files and folders. The empty path is the working directory, and links are followed.
pub trait Files: Send + Sync {
    /// Reads a whole file. An implementation calls [`check_size`] before it allocates the bytes.
    fn read(&self, path: &Path) -> Result<Vec<u8>, Diagnostic>;

    /// Lists a folder, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<FolderEntry>>;

    /// Tells what is at a path, or returns `None` if nothing is.
    fn kind(&self, path: &Path) -> Option<PathKind>;

    /// Resolves links and `..`, so that all paths to one file give the same result.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf>;

    /// Returns the same files without any recorder, for reads that must not become dependencies.
    fn unrecorded(&self) -> &dyn Files;

    /// Returns the cores and the cache with which to work on these files.
    fn host(&self) -> &Host;

    /// Hears something from the loader. An implementation that wraps another passes it on.
    fn notify(&self, _: Notice<'_>) {}
}

impl dyn Files + '_ {
    pub fn exists(&self, path: &Path) -> bool {
        self.kind(path).is_some()
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.kind(path) == Some(PathKind::File)
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.kind(path) == Some(PathKind::Folder)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathKind {
    File,
    Folder,
}

pub struct FolderEntry {
    pub name: OsString,
    /// For a link, this is the kind of its target. A broken link counts as a file.
    pub kind: PathKind,
    pub is_link: bool,
}

/// A fact about a file that reading it does not show.
#[derive(Clone, Copy)]
pub enum Notice<'a> {
    /// The project names this file. It is a source even if the run stops before reading it.
    Source(&'a Path),
    /// This build cannot read the file, because the cargo feature with its reader is off.
    MissingFeature { path: &'a Path, feature: &'static str },
}

/// Refuses a file that is over the size limit, or too large for the memory that is left.
pub fn check_size(path: &Path, size: u64) -> Result<(), Diagnostic> {
    if size > limits::FILE_BYTES {
        let most = limits::FILE_BYTES >> 20;
        let message = format!("the file has {size} bytes, and the limit is {most} MiB");
        return Err(Diagnostic::error(Code::Limit, &Span::file(path), message));
    }
    // Text is copied as it is decoded, and a grid becomes one pixel for each byte.
    if !limits::can_allocate(4 * size) {
        return Err(limits::out_of_memory(&Span::file(path)));
    }
    Ok(())
}

/// Spells the empty path as `.`, which is what the operating system and build tools expect.
pub fn dot_if_empty(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}
