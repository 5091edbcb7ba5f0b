//! Describes what changed between two versions of a project, in Markdown and pictures.

mod excerpt;
mod font;
mod map;
mod screen;
mod section;
mod sprite;
mod theme;

use askama::Template;
use gridsprite_compile::measure::SizeRow;
use gridsprite_compile::output_file::OutputFile;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::font::Font;
use gridsprite_model::name::Name;
use gridsprite_model::palette::Palette;

use self::section::{DiffSection, escape};
use self::sprite::SpriteVersion;
use super::changes::{self, Versions};
use super::comparison::ComparisonImages;
use super::measured::MeasuredProject;
use crate::render::map::MapFigure;

const SUMMARY: &str = "summary.md";
/// The most sections of each kind: themes with their screens, maps, and sprites. The summary must
/// fit where it is posted, and GitHub takes 1 MiB.
const MOST_SECTIONS: usize = 500;

/// One version of the project, with the theme that its sprites are drawn in.
#[derive(Clone, Copy)]
pub struct ProjectVersion<'a> {
    pub measured: &'a MeasuredProject<'a>,
    pub default_theme: &'a Theme,
}

#[derive(Template)]
#[template(path = "summary.md.txt")]
struct Summary {
    revision: String,
    note: Option<&'static str>,
    palettes: Vec<String>,
    sizes: Vec<SizeChange>,
    sections: Vec<DiffSection>,
    without_pictures: usize,
    unlisted_sprites: usize,
}

struct SizeChange {
    output: String,
    name: String,
    before: usize,
    after: usize,
    change: String,
}

/// Returns the summary, followed by its pictures. If there is no old version, `old` holds the
/// reason.
pub fn files<'a>(
    revision: &str,
    old: Result<ProjectVersion<'a>, &'static str>,
    new: ProjectVersion<'a>,
) -> Vec<OutputFile> {
    let note = old.err();
    let old = old.ok();
    let old_project = old.map(|old| old.measured.project);
    let palettes = changes::palettes(old_project, new.measured.project);
    let sprites = changes::pair_up(old.into_iter().flat_map(sprites), sprites(new));
    // A palette or a theme that is missing because of an error is not reported as removed.
    let faulty: &[Name] = &new.measured.project.faulty;
    let is_faulty = |old: &Palette| faulty.iter().any(|name| changes::may_be(name, old));

    let mut images = ComparisonImages::default();
    let mut sections: Vec<DiffSection> = Vec::new();
    for [was, is] in changes::themes(old_project, new.measured.project, &palettes) {
        let has_failed = |was: &Theme| {
            faulty.iter().any(|name| name.is(&was.name))
                || was.palettes.both().into_iter().any(|it| is_faulty(it))
        };
        if is.is_none() && was.is_some_and(has_failed) {
            continue;
        }
        let versions = [old.map(|old| old.measured).zip(was), Some(new.measured).zip(is)];
        sections.extend(theme::section(versions, &sprites, &mut images));
        if sections.len() < MOST_SECTIONS {
            sections.extend(screen::sections(versions, &mut images));
        }
    }
    let maps = changes::pair_up(old.into_iter().flat_map(maps), maps(new));
    sections.extend(
        maps.iter().filter_map(|versions| map::section(versions, &mut images)).take(MOST_SECTIONS),
    );
    for versions in changes::pair_up(old.into_iter().flat_map(fonts), fonts(new)) {
        sections.extend(font::section(versions, &mut images));
    }
    // The tiles of maps show in those maps' own sections.
    let is_sprite = |versions: &&Versions<SpriteVersion<'_>>| {
        versions.iter().flatten().any(|version| version.group.maps.is_none())
    };
    let mut changed =
        sprites.iter().filter(is_sprite).filter(|versions| sprite::has_changed(versions));
    for versions in changed.by_ref().take(MOST_SECTIONS) {
        sections.extend(sprite::section(versions, &mut images));
    }

    let whole =
        palettes.iter().filter(|versions| !matches!(versions, [Some(old), None] if is_faulty(old)));
    let unshown =
        faulty.iter().map(|name| format!("{} has errors, so it is not shown", escape(name)));
    let lines = whole.filter_map(palette).chain(unshown);
    let summary = Summary {
        revision: escape(revision),
        note,
        palettes: lines.collect(),
        sizes: old.map(|old| size_changes(old.measured, new.measured)).unwrap_or_default(),
        sections,
        without_pictures: images.left_out,
        unlisted_sprites: changed.count(),
    };
    let summary = OutputFile::binary(SUMMARY, format!("{summary}\n").into_bytes());
    images.files.insert(0, OutputFile { is_text: true, ..summary });
    images.files
}

fn sprites(version: ProjectVersion<'_>) -> impl Iterator<Item = (String, SpriteVersion<'_>)> {
    let view = version.measured.view(version.default_theme);
    version.measured.project.groups.iter().flat_map(move |group| {
        let sprites = group.sprites.iter().map(move |sprite| SpriteVersion { group, sprite, view });
        sprites.map(|sprite| (sprite.path(), sprite))
    })
}

fn maps(version: ProjectVersion<'_>) -> impl Iterator<Item = (String, MapFigure<'_>)> {
    version.measured.maps(version.default_theme).map(|map| (map.path(), map))
}

fn fonts(version: ProjectVersion<'_>) -> impl Iterator<Item = (String, &Font)> {
    version.measured.project.fonts.iter().map(|font| (font.name.value.clone(), font))
}

/// Lists each group, in each output, that takes more or fewer bytes than it did.
fn size_changes(old: &MeasuredProject<'_>, new: &MeasuredProject<'_>) -> Vec<SizeChange> {
    // A version with an error in a theme or an output has not been measured.
    if old.sizes.is_empty() || new.sizes.is_empty() {
        return Vec::new();
    }
    let keyed = |measured: &MeasuredProject<'_>| {
        measured.size_rows().into_iter().map(|row| (format!("{}\n{}", row.output, row.name), row))
    };
    let bytes = |row: &Option<SizeRow>| row.as_ref().map_or(0, |row| row.bytes.total());
    let mut changes: Vec<SizeChange> = Vec::new();
    for [was, is] in changes::pair_up(keyed(old), keyed(new)) {
        let before = bytes(&was);
        let after = bytes(&is);
        let Some(row) = is.or(was).filter(|_| before != after) else { continue };
        let change = format!("{:+}", after as i64 - before as i64);
        changes.push(SizeChange {
            output: escape(&row.output),
            name: escape(&row.name),
            before,
            after,
            change,
        });
    }
    changes
}

fn palette(versions: &Versions<&Palette>) -> Option<String> {
    match versions.map(|palette| palette.map(|palette| escape(&palette.name))) {
        [None, Some(new)] => Some(format!("Added palette {new}")),
        [Some(old), None] => Some(format!("Removed palette {old}")),
        [Some(old), Some(new)] if old != new => Some(format!("Renamed palette {old} to {new}")),
        _ => None,
    }
}
