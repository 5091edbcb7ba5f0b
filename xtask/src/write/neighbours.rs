//! An output folder in, and the other manifests that write to it out.
//!
//! A folder's list of files does not say which manifest wrote each, so they are looked for.

use std::path::{Path, PathBuf};

use gridsprite_compile::config::manifest::FILE_NAME;
use gridsprite_compile::emit::formats;
use gridsprite_compile::load::file::{self, real_path};
use gridsprite_compile::load::manifest;
use gridsprite_import::kind::extension;
use gridsprite_model::diagnostic::Diagnostics;
use walkdir::{DirEntry, WalkDir};

/// How far the search goes below the folder that holds both the manifest and the output.
const DEPTH: usize = 4;

/// `own` is the manifest that is being run, and is left out.
pub(crate) fn writing_to(folder: &Path, own: &Path) -> Vec<PathBuf> {
    let (Ok(folder), Ok(own)) = (real_path(folder), real_path(own)) else { return Vec::new() };
    let Some(shared) = own.ancestors().find(|above| folder.starts_with(above)) else {
        return Vec::new();
    };
    let walk = WalkDir::new(shared).max_depth(DEPTH).into_iter().filter_entry(is_worth_a_look);
    let mut files: Vec<PathBuf> = walk.flatten().map(DirEntry::into_path).collect();
    // A project that lies inside another may write where that one does.
    files.extend(shared.ancestors().skip(1).map(|above| above.join(FILE_NAME)));
    files.retain(|path| extension(path) == "toml" && real_path(path).is_ok_and(|path| path != own));
    files.retain(|path| has_output_at(path, &folder));
    files
}

fn is_worth_a_look(entry: &DirEntry) -> bool {
    let is_built = ["target", "node_modules"].iter().any(|name| entry.file_name() == *name);
    entry.depth() == 0 || !(is_built || file::is_clutter(entry.path()))
}

/// Most TOML files are not manifests, so their faults are not ours to report.
fn has_output_at(path: &Path, folder: &Path) -> bool {
    let Some(manifest) = manifest::read(path, &formats(), &mut Diagnostics::default()) else {
        return false;
    };
    manifest.outputs.iter().any(|output| real_path(&output.path).is_ok_and(|path| path == folder))
}
