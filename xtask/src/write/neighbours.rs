//! Finds the other manifests that write to an output folder.
//!
//! A folder's list of files does not say which manifest wrote each, so the folders nearby
//! are searched for manifests.

use std::path::{Path, PathBuf};

use gridsprite_compile::config::manifest::FILE_NAME;
use gridsprite_compile::load::file;
use gridsprite_compile::pipeline;
use gridsprite_import::kind::extension;
use gridsprite_model::diagnostic::Diagnostics;
use walkdir::{DirEntry, WalkDir};

use crate::disk::{Disk, real_path};

/// How far the search goes below the folder that holds both the manifest and the output.
const DEPTH: usize = 4;

/// Lists the manifests that have an output at `folder`, apart from `own`, which is being run.
pub(crate) fn writing_to(disk: &Disk, folder: &Path, own: &Path) -> Vec<PathBuf> {
    let (Ok(folder), Ok(own)) = (real_path(folder), real_path(own)) else { return Vec::new() };
    let Some(shared) = own.ancestors().find(|above| folder.starts_with(above)) else {
        return Vec::new();
    };
    let walk = WalkDir::new(shared).max_depth(DEPTH).into_iter().filter_entry(may_hold_manifests);
    let mut files: Vec<PathBuf> = walk.flatten().map(DirEntry::into_path).collect();
    // A project that lies inside another may write where that one does.
    files.extend(shared.ancestors().skip(1).map(|above| above.join(FILE_NAME)));
    files.retain(|path| extension(path) == "toml" && real_path(path).is_ok_and(|path| path != own));
    files.retain(|path| has_output_at(disk, path, &folder));
    files
}

fn may_hold_manifests(entry: &DirEntry) -> bool {
    let is_built = ["target", "node_modules"].iter().any(|name| entry.file_name() == *name);
    entry.depth() == 0 || !(is_built || file::is_clutter(entry.path()))
}

/// Returns true if the file is a manifest with an output at `folder`. Most TOML files are not
/// manifests, so errors are not reported.
fn has_output_at(disk: &Disk, path: &Path, folder: &Path) -> bool {
    let Some(manifest) = pipeline::read_manifest(disk, path, &mut Diagnostics::default()) else {
        return false;
    };
    manifest.outputs.iter().any(|output| real_path(&output.path).is_ok_and(|path| path == folder))
}
