//! A manifest's path in, and all that the project's files say out. It is the only stage that reads
//! the disk, and it looks up no name.

pub(crate) mod art;
pub(crate) mod atlas;
pub(crate) mod drafts;
pub(crate) mod file;
pub(crate) mod font;
pub(crate) mod manifest;
pub(crate) mod map;
pub(crate) mod neighbours;
pub(crate) mod palette;
pub(crate) mod pattern;
#[cfg(feature = "cli")]
pub(crate) mod revision;

use std::path::{Path, PathBuf};

use self::art::ArtFile;
use self::drafts::Drafts;
use self::map::MapFiles;
use crate::config::group::GroupConfig;
use crate::config::manifest::Manifest;
use crate::config::palette::PaletteFile;
use crate::diagnostic::Diagnostics;
use crate::model::font::Font;
use crate::progress::Progress;
use crate::source::Spanned;

pub(crate) struct Sources {
    /// Its place is the start of its file, for faults that belong to no line of it.
    pub manifest: Spanned<Manifest>,
    pub palettes: Vec<PaletteFile>,
    pub contents: Contents,
}

/// What the files of a manifest's tables hold.
#[derive(Default)]
pub(crate) struct Contents {
    /// One entry for each of the manifest's groups.
    pub art: Vec<Vec<ArtFile>>,
    /// One entry for each of its groups of maps.
    pub maps: Vec<MapFiles>,
    pub fonts: Vec<Font>,
}

/// Reads a project. Only a faulty manifest stops it: other files are marked as faulty and kept,
/// so that later stages can go on without reporting them again.
pub(crate) fn project(
    manifest: &Path,
    drafts: &Drafts,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Option<Sources> {
    let manifest = manifest::read_draft(manifest, drafts, diagnostics)?;
    let palettes = palette::has_any(&manifest)
        .then(|| diagnostics.about_themes(|found| palette::read_project(&manifest, drafts, found)));
    let art = art::read_project(&manifest, progress, diagnostics)?;
    let maps = map::read_project(&manifest, progress, diagnostics);
    let fonts = font::read_project(&manifest, progress, diagnostics);
    let palettes = match palettes {
        Some(read) => read?,
        // This reports that there is none.
        None if needs_palette(&manifest, &art, &maps) => {
            palette::read_project(&manifest, drafts, diagnostics)?
        }
        None => Vec::new(),
    };
    Some(Sources { palettes, manifest, contents: Contents { art, maps, fonts } })
}

/// A project needs none if all its art brings its own colours.
fn needs_palette(manifest: &Manifest, art: &[Vec<ArtFile>], maps: &[MapFiles]) -> bool {
    let takes_from_one = |group: &GroupConfig, files: &[ArtFile]| {
        let has_own = group.why_only_images().is_some() || art::is_coverage(group, files);
        !has_own || group.names_a_color() || group.palette.is_some()
    };
    let mut of_maps = manifest.maps.iter().zip(maps);
    manifest.names_colors()
        || (art.is_empty() && maps.is_empty() && manifest.fonts.is_empty())
        || manifest.sprites.iter().zip(art).any(|(group, files)| takes_from_one(group, files))
        || of_maps.any(|(group, files)| matches!(files, MapFiles::Cut(_, art) if takes_from_one(&group.tile_group(), art)))
}

/// The files that [`project`] would read now.
pub(crate) fn inputs(path: &Path) -> Vec<PathBuf> {
    let mut paths = vec![path.to_owned()];
    let mut ignored = Diagnostics::default();
    let Some(manifest) = manifest::read(path, &mut ignored) else { return paths };
    paths.extend(manifest.extends.as_deref().cloned());
    if let Some(folder) = &manifest.palettes {
        paths.extend(palette::list(folder).unwrap_or_default());
    }
    for group in &manifest.sprites {
        let files = art::files(group, &manifest.root, &mut ignored);
        paths.extend(atlas::pictures(&files));
        paths.extend(files);
    }
    for group in &manifest.maps {
        let files = pattern::files(&group.files, &manifest.root, &mut ignored);
        paths.extend(map::referred_to(&files, &manifest.root));
        paths.extend(files);
    }
    for config in &manifest.fonts {
        paths.extend(font::inputs(config, &manifest.root));
    }
    paths
}

/// Files and folders such that any change to the project, a new file included, is within one.
pub(crate) fn watched(path: &Path, manifest: &Manifest) -> Vec<PathBuf> {
    let mut paths = vec![path.to_owned()];
    paths.extend(manifest.extends.as_deref().cloned());
    paths.extend(manifest.palettes.as_deref().cloned());
    let root = &manifest.root;
    let mut ignored = Diagnostics::default();
    let of_sprites = manifest.sprites.iter().map(|group| &group.files);
    let of_maps = manifest.maps.iter().map(|group| &group.files);
    let of_strings = manifest.fonts.iter().filter_map(|config| config.chars_from.as_ref());
    for patterns in of_sprites.chain(of_maps).chain(of_strings) {
        let taken = patterns.iter().filter(|files| pattern::exclusion(files, root).is_none());
        paths.extend(taken.map(|files| pattern::fixed_part(files, root)));
    }
    for group in &manifest.sprites {
        paths.extend(atlas::pictures(&art::files(group, root, &mut ignored)));
    }
    for group in &manifest.maps {
        paths.extend(map::referred_to(&pattern::files(&group.files, root, &mut ignored), root));
    }
    for config in &manifest.fonts {
        paths.extend(config.files().map(|file| pattern::fixed_part(file, root)));
        paths.extend(font::inputs(config, root));
    }
    paths.sort();
    paths.dedup();
    paths
}
