//! Remembers a project's editable files as they were before a run began to work on them.

use std::collections::HashMap;
use std::path::Path;

use gridsprite_compile::emit::formats;
use gridsprite_compile::load::file::read_bytes;
use gridsprite_compile::load::{manifest, palette};
use gridsprite_model::diagnostic::Diagnostics;
use gridsprite_model::source::path_name;

/// The bytes of the manifests and palettes, by the names that their drafts have.
pub struct Originals(HashMap<String, Vec<u8>>);

impl Originals {
    /// Call this before opening the project, so that every save after it is noticed.
    pub fn read(manifest: &Path) -> Self {
        let mut paths = vec![manifest.to_owned()];
        // Faults are reported when the project is opened.
        if let Some(manifest) = manifest::read(manifest, &formats(), &mut Diagnostics::default()) {
            paths.extend(manifest.extends.as_deref().cloned());
            if let Some(folder) = &manifest.palettes {
                paths.extend(palette::list(folder).unwrap_or_default());
            }
        }
        let files = paths.iter().filter_map(|path| Some((path_name(path), read_bytes(path).ok()?)));
        Self(files.collect())
    }

    /// Gives what a file held, which is nothing if it was not there.
    pub fn of(&self, path: &Path) -> &[u8] {
        self.0.get(&path_name(path)).map_or(&[], Vec::as_slice)
    }
}
