//! Remembers a project's editable files as they were before a run began to work on them.

use std::collections::HashMap;
use std::path::Path;

use gridsprite_compile::files::Files;
use gridsprite_compile::load::palette;
use gridsprite_compile::pipeline;
use gridsprite_model::diagnostic::Diagnostics;
use gridsprite_model::source::path_name;

/// The bytes of the manifests and palettes, by the names that messages give them.
pub struct Originals(HashMap<String, Vec<u8>>);

impl Originals {
    /// Call this before opening the project, so that every save after it is noticed.
    pub fn read(files: &dyn Files, manifest: &Path) -> Self {
        let mut paths = vec![manifest.to_owned()];
        // Errors are reported later, when the project is opened.
        if let Some(manifest) =
            pipeline::read_manifest(files, manifest, &mut Diagnostics::default())
        {
            paths.extend(manifest.extends.as_deref().cloned());
            if let Some(folder) = &manifest.palettes {
                paths.extend(palette::find(files, folder).unwrap_or_default());
            }
        }
        let read = paths.iter().filter_map(|path| Some((path_name(path), files.read(path).ok()?)));
        Self(read.collect())
    }

    /// Returns the bytes that a file held. They are empty if it did not exist.
    pub fn of(&self, path: &Path) -> &[u8] {
        self.0.get(&path_name(path)).map_or(&[], Vec::as_slice)
    }
}
