//! A manifest in, and what a project depends on out, for those that watch or protect its sources.

use std::path::{Path, PathBuf};

use gridsprite_model::diagnostic::Diagnostics;
use gridsprite_model::name::Name;

use super::{art, atlas, font, manifest, map, palette, pattern};
use crate::config::format::Formats;
use crate::config::manifest::Manifest;

/// The files that loading the project would read now.
pub fn files(path: &Path, formats: &Formats) -> Vec<PathBuf> {
    match manifest::read(path, formats, &mut Diagnostics::default()) {
        Some(manifest) => files_of(path, &manifest),
        None => vec![path.to_owned()],
    }
}

/// Those files, and each folder that is searched. A folder's date changes when a file is added to
/// it, which is how `make` and Ninja notice new art.
pub fn files_and_folders(path: &Path, formats: &Formats) -> Vec<PathBuf> {
    let Some(manifest) = manifest::read(path, formats, &mut Diagnostics::default()) else {
        return vec![path.to_owned()];
    };
    let mut paths = files_of(path, &manifest);
    paths.extend(manifest.palettes.as_deref().filter(|folder| folder.exists()).cloned());
    paths.extend(
        patterns(&manifest).flat_map(|files| pattern::listed_folders(files, &manifest.root)),
    );
    paths.extend(map::folders_of_worlds(&paths));
    paths.sort();
    paths.dedup();
    paths
}

/// Files and folders such that any change to the project, a new file included, is within one.
pub fn watched(path: &Path, manifest: &Manifest) -> Vec<PathBuf> {
    let root = &manifest.root;
    let mut paths = vec![path.to_owned()];
    paths.extend(manifest.extends.as_deref().cloned());
    paths.extend(manifest.palettes.as_deref().cloned());
    paths.extend(patterns(manifest).map(|files| pattern::fixed_part(files, root)));
    let mut ignored = Diagnostics::default();
    for group in &manifest.sprites {
        paths.extend(atlas::pictures(&art::files(group, root, &mut ignored)));
    }
    for group in &manifest.maps {
        let files = pattern::files(&group.files, root, &mut ignored);
        paths.extend(map::referred_to(&files, root));
        paths.extend(map::folders_of_worlds(&files));
    }
    for config in &manifest.fonts {
        paths.extend(font::inputs(config, root));
    }
    paths.sort();
    paths.dedup();
    paths
}

fn files_of(path: &Path, manifest: &Manifest) -> Vec<PathBuf> {
    let root = &manifest.root;
    let mut paths = vec![path.to_owned()];
    paths.extend(manifest.extends.as_deref().cloned());
    if let Some(folder) = &manifest.palettes {
        paths.extend(palette::list(folder).unwrap_or_default());
    }
    let mut ignored = Diagnostics::default();
    for group in &manifest.sprites {
        let files = art::files(group, root, &mut ignored);
        paths.extend(atlas::pictures(&files));
        paths.extend(files);
    }
    for group in &manifest.maps {
        let files = pattern::files(&group.files, root, &mut ignored);
        paths.extend(map::referred_to(&files, root));
        paths.extend(files);
    }
    for config in &manifest.fonts {
        paths.extend(font::inputs(config, root));
    }
    paths
}

/// Every pattern that takes files into the project.
fn patterns(manifest: &Manifest) -> impl Iterator<Item = &Name> {
    let of_sprites = manifest.sprites.iter().map(|group| &group.files);
    let of_maps = manifest.maps.iter().map(|group| &group.files);
    let of_strings = manifest.fonts.iter().filter_map(|config| config.chars_from.as_ref());
    let in_lists = of_sprites.chain(of_maps).chain(of_strings).flat_map(|list| list.iter());
    in_lists
        .filter(|files| pattern::exclusion(files, &manifest.root).is_none())
        .chain(manifest.fonts.iter().flat_map(|config| config.files()))
}
