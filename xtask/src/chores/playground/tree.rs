//! Holds the files of a site, or of a part of it, in memory.

use std::collections::BTreeMap;
use std::path::Path;

use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::source::path_name;
use walkdir::WalkDir;

use crate::disk;

/// Files by their paths, which are spelt with `/`.
pub(super) type Tree = BTreeMap<String, Vec<u8>>;

/// Reads the files in and below a folder that a browser may ask for. Type declarations, settings and
/// editors' backups are left out.
pub(super) fn read_served(folder: &Path) -> Result<Tree, Diagnostic> {
    const SERVED: [&str; 6] = ["css", "html", "js", "lz", "svg", "wasm"];
    let mut tree = Tree::new();
    for entry in WalkDir::new(folder) {
        let path =
            entry.map_err(|error| Diagnostic::io("read", folder, &error.into()))?.into_path();
        if path.extension().is_some_and(|extension| SERVED.iter().any(|it| extension == *it)) {
            let name = path_name(path.strip_prefix(folder).unwrap_or(&path));
            tree.insert(name, disk::read(&path)?);
        }
    }
    Ok(tree)
}

/// Moves every file into a folder.
pub(super) fn under(folder: &str, tree: Tree) -> Tree {
    tree.into_iter().map(|(path, bytes)| (format!("{folder}/{path}"), bytes)).collect()
}
