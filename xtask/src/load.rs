//! A manifest's path in, and all that the project's files say out. It is the only stage that reads
//! the disk, and it looks up no name.

pub(crate) mod art;
pub(crate) mod atlas;
pub(crate) mod drafts;
pub(crate) mod file;
pub(crate) mod font;
pub(crate) mod inputs;
pub(crate) mod manifest;
pub(crate) mod map;
pub(crate) mod neighbours;
pub(crate) mod palette;
pub(crate) mod pattern;
#[cfg(feature = "cli")]
pub(crate) mod revision;
mod svg;

use std::path::Path;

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
