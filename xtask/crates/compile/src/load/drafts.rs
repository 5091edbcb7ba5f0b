//! Manifests and palettes as they would be once written, so that an edit can be tried first.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::name::Name;
use gridsprite_model::source::path_name;

use super::file;

#[derive(Clone, Default)]
pub struct Drafts {
    /// By the names that messages give them.
    files: BTreeMap<String, Vec<u8>>,
    /// For a manifest that names none. A line that said so would move those that messages point to.
    pub default_palette: Option<Name>,
}

impl Drafts {
    /// A file's draft or, if it has none, the file.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        self.files.get(&path_name(path)).cloned().map_or_else(|| file::read_bytes(path), Ok)
    }

    /// The drafts of files that this folder does not have yet.
    pub(super) fn new_in(&self, folder: &Path) -> impl Iterator<Item = PathBuf> {
        self.iter().filter_map(move |(path, _)| {
            let inside = folder.join(path.file_name()?);
            (path_name(&inside) == path_name(path) && !path.exists()).then_some(inside)
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.files.iter().map(|(name, bytes)| (Path::new(name), &bytes[..]))
    }

    pub fn insert(&mut self, path: &Path, bytes: Vec<u8>) {
        self.files.insert(path_name(path), bytes);
    }
}
