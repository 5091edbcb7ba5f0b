//! Reads a project's manifest, palettes, art, maps, fonts and strings.
//!
//! This is the only stage that reads files, which it does through [`Files`]. It looks up no names:
//! that is left to `resolve`. Each loader has a `find` step, which works out the files that a table
//! of the manifest takes in, and then decodes them.

pub mod art;
pub(crate) mod atlas;
pub mod file;
pub mod font;
pub mod manifest;
pub mod map;
pub(crate) mod one_group;
pub mod palette;
pub mod pattern;
mod strings;
mod svg;

use std::path::Path;

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::host::Host;
use gridsprite_model::name::Name;
use gridsprite_model::source::Spanned;
use gridsprite_model::strings::StringTable;

use self::art::ArtFile;
use self::file::ReportProgress;
use self::font::Typography;
use self::map::MapFiles;
use crate::config::format::Formats;
use crate::config::group::GroupConfig;
use crate::config::manifest::Manifest;
use crate::config::palette::{PALETTE_OF_ROLES, PaletteBody, PaletteFile, slots_of_roles};
use crate::files::Files;
use crate::prepare::profile::PaletteColors;

/// Everything that was read for a project.
pub struct Sources {
    /// The span is the start of the file. Errors that belong to no one line point there.
    pub manifest: Spanned<Manifest>,
    pub palettes: Vec<PaletteFile>,
    pub contents: Contents,
    /// The host of the files, for the later stages.
    pub host: Host,
}

/// The decoded files of a manifest's tables.
#[derive(Default)]
pub struct Contents {
    /// The files of each `[[sprites]]` table.
    pub art: Vec<Vec<ArtFile>>,
    /// The files of each `[[maps]]` table.
    pub maps: Vec<MapFiles>,
    pub typography: Typography,
}

/// Reads the files that a manifest names. Only a limit or a lack of palettes stops it. Faulty files
/// are marked and kept, so that later stages can go on without reporting them again.
pub fn project(
    files: &dyn Files,
    mut manifest: Spanned<Manifest>,
    progress: ReportProgress<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<Sources> {
    let palettes = palette::has_any(files, &manifest).then(|| {
        diagnostics.with_theme_errors(|found| palette::read_project(files, &manifest, found))
    });
    let palettes = palettes.or_else(|| Some(Some(vec![palette_of_roles(&manifest)?])));
    if palettes.is_none() {
        manifest.value.note_lack_of_palettes();
    }
    let colors = PaletteColors::of_files(palettes.iter().flatten().flatten());
    let art = art::read_project(files, &manifest, &colors, progress, diagnostics)?;
    let maps = map::read_project(files, &manifest, &colors, progress, diagnostics);
    let read_table = |config| strings::read(files, config, &manifest.root, diagnostics);
    let tables: Vec<StringTable> = manifest.strings.iter().map(read_table).collect();
    let typography = font::read_project(files, &manifest, tables, progress, diagnostics);
    let has_text = !typography.fonts.is_empty() || !typography.strings.is_empty();
    let palettes = match palettes {
        Some(read) => read?,
        // The project needs a palette, and reading the folder reports that it has none.
        None if manifest.names_colors() || (art.is_empty() && maps.is_empty() && !has_text) => {
            palette::read_project(files, &manifest, diagnostics)?
        }
        None => match first_to_need_a_palette(&manifest, &art, &maps) {
            Some(group) => diagnostics.ok(Err(no_palette_for(group)))?,
            None => Vec::new(),
        },
    };
    let contents = Contents { art, maps, typography };
    Some(Sources { palettes, manifest, contents, host: files.host().clone() })
}

/// Makes the palette of a project that has no palette file, from the roles that are colours.
fn palette_of_roles(manifest: &Manifest) -> Option<PaletteFile> {
    let slots = slots_of_roles(manifest.roles.iter());
    // The roles may be in a manifest that this one extends.
    let name = slots.first()?.color.span.source.span(0..0).with(PALETTE_OF_ROLES.to_owned());
    Some(PaletteFile::new(name, Some(PaletteBody::of_slots(slots))))
}

/// Runs only the `find` step of each loader, so that a recorder learns all of a project's sources.
///
/// This is quick, because it reads only the files that name other files. It goes on past errors,
/// and does not report them.
pub(crate) fn find_sources(files: &dyn Files, manifest: &Path, formats: &Formats) {
    let ignored = &mut Diagnostics::default();
    let Some(manifest) = manifest::read(files, manifest, formats, ignored) else { return };
    if let Some(folder) = &manifest.palettes {
        palette::find_sources(files, folder);
    }
    for group in &manifest.sprites {
        art::find(files, group, &manifest.root, ignored);
    }
    for config in &manifest.maps {
        map::find(files, config, &manifest.root, ignored);
    }
    for config in &manifest.fonts {
        font::find(files, config, &manifest.root, ignored);
    }
    for config in &manifest.strings {
        strings::find(files, config, &manifest.root, ignored);
    }
}

/// Names the first group whose art does not bring its own colours.
fn first_to_need_a_palette<'a>(
    manifest: &'a Manifest,
    art: &[Vec<ArtFile>],
    maps: &[MapFiles],
) -> Option<&'a Name> {
    let needs_one = |group: &GroupConfig, files: &[ArtFile]| {
        let has_own_colors = group.why_only_images().is_some() || art::is_coverage(group, files);
        !has_own_colors || group.names_a_color() || group.palette.is_some()
    };
    let sprite_group =
        manifest.sprites.iter().zip(art).find(|(group, files)| needs_one(group, files));
    let map_group = manifest.maps.iter().zip(maps).find(|(group, files)| match files {
        MapFiles::Cut(_, tiles) => needs_one(&group.tile_group(), tiles),
        MapFiles::Pictures(pictures) => needs_one(&group.tile_group(), &pictures.art),
        MapFiles::Grids(_) | MapFiles::Faulty => false,
    });
    sprite_group.map(|(group, _)| &group.name).or(map_group.map(|(group, _)| &group.name))
}

fn no_palette_for(group: &Name) -> Diagnostic {
    let message = format!("group `{group}` is matched to a palette, and the project has none");
    Diagnostic::error(Code::Missing, &group.span, message).help(
        "for an icon of one colour, set `tint`; for art in colours of its own, `colors` or \
         `bpp = 16`; or put a palette in `palettes/`",
    )
}
