//! Copies this repository's sources, for tests that edit them.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

/// Copies the manifest, the art and the palettes into a temporary folder.
pub fn copy_sources(root: &Path) -> TempDir {
    let copy = tempfile::tempdir().unwrap();
    for name in ["assets.toml", "art", "palettes"] {
        copy_all(&root.join(name), &copy.path().join(name));
    }
    copy
}

fn copy_all(from: &Path, to: &Path) {
    if from.is_file() {
        fs::copy(from, to).unwrap();
        return;
    }
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        copy_all(&entry.path(), &to.join(entry.file_name()));
    }
}
