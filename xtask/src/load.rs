//! The first stage: files to a typed model that remembers where each value was written.
//!
//! Nothing here looks up a name. That is [`crate::resolve`].

pub(crate) mod art;
pub(crate) mod color_name;
#[cfg(test)]
mod fuzz;
mod grid;
pub(crate) mod image;
pub(crate) mod manifest;
pub(crate) mod palette;
mod pattern;
#[cfg(feature = "cli")]
pub(crate) mod revision;
pub(crate) mod text;
pub(crate) mod toml;

use std::path::{Path, PathBuf};

use crate::diagnostic::Diagnostics;
use crate::progress::Progress;

/// Everything that a project's files say.
pub(crate) struct Sources {
    pub manifest: manifest::Manifest,
    pub palettes: Vec<palette::PaletteFile>,
    /// One entry for each of the manifest's groups.
    pub art: Vec<Vec<art::Art>>,
}

/// Reads a project. Only a faulty manifest stops it: other files are marked as broken and kept,
/// so that later stages can go on without reporting them again.
pub(crate) fn project(
    manifest: &Path,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Option<Sources> {
    let manifest = manifest::read(manifest, diagnostics)?;
    let palettes = palette::read_project(&manifest, diagnostics);
    let art = art::read(&manifest, progress, diagnostics)?;
    Some(Sources { palettes: palettes?, manifest, art })
}

/// The files that [`project`] would read now.
pub(crate) fn inputs(manifest: &Path) -> Vec<PathBuf> {
    let (mut paths, mut ignored) = (vec![manifest.to_owned()], Diagnostics::default());
    if let Some(manifest) = manifest::read(manifest, &mut ignored) {
        paths.extend(manifest.base.clone());
        paths.extend(palette::list(&manifest.palettes).unwrap_or_default());
        paths.extend(
            manifest
                .groups
                .iter()
                .flat_map(|group| pattern::files(group, &manifest.root, &mut ignored)),
        );
    }
    paths
}

/// Files and folders such that any change to the project, a new file included, is within one.
pub(crate) fn watched(path: &Path, manifest: &manifest::Manifest) -> Vec<PathBuf> {
    let patterns = manifest.groups.iter().flat_map(|group| &group.files);
    let mut paths: Vec<PathBuf> = [path.to_owned(), manifest.palettes.value.clone()].into();
    paths.extend(manifest.base.clone());
    paths.extend(patterns.map(|pattern| pattern::fixed_part(pattern, &manifest.root)));
    paths.sort();
    paths.dedup();
    paths
}
