//! Reads all that a project's files say. It is the only stage that reads the disk, and it looks up
//! no name.

pub mod art;
pub mod atlas;
pub mod drafts;
pub mod file;
pub mod font;
pub mod inputs;
pub mod manifest;
pub mod map;
pub mod palette;
pub mod pattern;
mod svg;

use std::path::Path;

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::font::Font;
use gridsprite_model::name::Name;
use gridsprite_model::source::Spanned;

use self::art::ArtFile;
use self::drafts::Drafts;
use self::map::MapFiles;
use crate::config::format::Formats;
use crate::config::group::GroupConfig;
use crate::config::manifest::Manifest;
use crate::config::palette::PaletteFile;
use crate::prepare::profile::PaletteColors;
use crate::progress::Progress;

pub struct Sources {
    /// Its place is the start of its file, for faults that belong to no line of it.
    pub manifest: Spanned<Manifest>,
    pub palettes: Vec<PaletteFile>,
    pub contents: Contents,
}

/// What the files of a manifest's tables hold.
#[derive(Default)]
pub struct Contents {
    /// One entry for each of the manifest's groups.
    pub art: Vec<Vec<ArtFile>>,
    /// One entry for each of its groups of maps.
    pub maps: Vec<MapFiles>,
    pub fonts: Vec<Font>,
}

/// Reads a project. Only a faulty manifest stops it: other files are marked as faulty and kept,
/// so that later stages can go on without reporting them again.
pub fn project(
    manifest: &Path,
    drafts: &Drafts,
    formats: &Formats,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Option<Sources> {
    let manifest = manifest::read_draft(manifest, drafts, formats, diagnostics)?;
    let palettes = palette::has_any(&manifest)
        .then(|| diagnostics.about_themes(|found| palette::read_project(&manifest, drafts, found)));
    let colors = PaletteColors::of_files(palettes.iter().flatten().flatten());
    let art = art::read_project(&manifest, &colors, progress, diagnostics)?;
    let maps = map::read_project(&manifest, &colors, progress, diagnostics);
    let fonts = font::read_project(&manifest, progress, diagnostics);
    let palettes = match palettes {
        Some(read) => read?,
        // This reports that there is none.
        None if manifest.names_colors()
            || (art.is_empty() && maps.is_empty() && manifest.fonts.is_empty()) =>
        {
            palette::read_project(&manifest, drafts, diagnostics)?
        }
        None => match first_to_need_a_palette(&manifest, &art, &maps) {
            Some(group) => diagnostics.ok(Err(no_palette_for(group)))?,
            None => Vec::new(),
        },
    };
    Some(Sources { palettes, manifest, contents: Contents { art, maps, fonts } })
}

/// Names the first group whose art does not bring its own colours.
fn first_to_need_a_palette<'a>(
    manifest: &'a Manifest,
    art: &[Vec<ArtFile>],
    maps: &[MapFiles],
) -> Option<&'a Name> {
    let needs_one = |group: &GroupConfig, files: &[ArtFile]| {
        let has_own = group.why_only_images().is_some() || art::is_coverage(group, files);
        !has_own || group.names_a_color() || group.palette.is_some()
    };
    let of_sprites =
        manifest.sprites.iter().zip(art).find(|(group, files)| needs_one(group, files));
    let of_maps = manifest.maps.iter().zip(maps).find(|(group, files)| match files {
        MapFiles::Cut(_, tiles) => needs_one(&group.tile_group(), tiles),
        _ => false,
    });
    of_sprites.map(|(group, _)| &group.name).or(of_maps.map(|(group, _)| &group.name))
}

fn no_palette_for(group: &Name) -> Diagnostic {
    let message = format!("group `{group}` is matched to a palette, and the project has none");
    Diagnostic::error(Code::Missing, &group.span, message).help(
        "for an icon of one colour, set `tint`; for art in colours of its own, `colors` or \
         `bpp = 16`; or put a palette in `palettes/`",
    )
}
