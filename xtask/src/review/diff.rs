//! The changes between two versions of a project, as Markdown and pictures.

use std::collections::HashSet;

use askama::Template;
use embedded_graphics::prelude::*;

use super::changes::{self, ColorChange, Versions};
use super::subject::Subject;
use crate::measure::SizeRow;
use crate::model::asset::SpriteGroup;
use crate::model::palette::Palette;
use crate::model::sprite::{Pixels, Sprite};
use crate::output_file::OutputFile;
use crate::render;
use crate::render::canvas::{Canvas, TooLarge};
use crate::render::figure::View;
use crate::resolve::pair::{Measures, Pair};
use crate::resolve::theme::Theme;

const SUMMARY: &str = "summary.md";
/// Sprites are enlarged towards this width, by at most [`LARGEST_ZOOM`].
const SPRITE_WIDTH: u32 = 256;
const LARGEST_ZOOM: u32 = 8;

/// One version of the project, with the theme that its sprites are drawn in.
#[derive(Clone, Copy)]
pub(crate) struct Version<'a> {
    pub subject: &'a Subject<'a>,
    pub default_theme: &'a Theme,
}

#[derive(Template)]
#[template(path = "review/summary.md.txt")]
struct Summary {
    revision: String,
    note: Option<&'static str>,
    palettes: Vec<String>,
    sizes: Vec<SizeChange>,
    sections: Vec<Section>,
}

struct SizeChange {
    output: String,
    name: String,
    before: usize,
    after: usize,
    change: String,
}

struct Section {
    title: String,
    /// Sentences, already escaped.
    lines: Vec<String>,
    colors: Vec<[String; 4]>,
    /// Each picture's heading and file.
    pictures: Vec<(&'static str, String)>,
}

/// The summary, then the pictures. `old` is the reason if there is no old version.
pub(crate) fn files(
    revision: &str,
    old: Result<Version<'_>, &'static str>,
    new: Version<'_>,
) -> Result<Vec<OutputFile>, TooLarge> {
    let (note, old) = (old.err(), old.ok());
    let (old_project, project) = (old.map(|old| old.subject.project), new.subject.project);
    let palettes = changes::palettes(old_project, project);
    let mut album = Album::default();
    let mut sections = Vec::new();
    for [was, is] in changes::themes(old_project, project, &palettes) {
        sections.extend(theme(
            [old.map(|old| old.subject).zip(was), is.map(|is| (new.subject, is))],
            &mut album,
        )?);
    }
    for versions in changes::pair_up(old.into_iter().flat_map(sprites), sprites(new)) {
        sections.extend(sprite(&versions, &mut album)?);
    }
    let summary = Summary {
        revision: text(revision),
        note,
        palettes: palettes.iter().filter_map(palette).collect(),
        sizes: old.map(|old| size_changes(old.subject, new.subject)).unwrap_or_default(),
        sections,
    };
    album.files.insert(
        0,
        OutputFile {
            name: SUMMARY.to_owned(),
            bytes: format!("{summary}\n").into_bytes(),
            is_text: true,
        },
    );
    Ok(album.files)
}

/// Each group, in each output, that takes more or fewer bytes than it did.
fn size_changes(old: &Subject<'_>, new: &Subject<'_>) -> Vec<SizeChange> {
    let keyed = |subject: &Subject<'_>| {
        subject.size_rows().into_iter().map(|row| (format!("{}\n{}", row.output, row.name), row))
    };
    let bytes = |row: &Option<SizeRow>| row.as_ref().map_or(0, |row| row.bytes.total());
    let mut changes: Vec<SizeChange> = Vec::new();
    for [was, is] in changes::pair_up(keyed(old), keyed(new)) {
        let before = bytes(&was);
        let after = bytes(&is);
        let Some(row) = is.or(was).filter(|_| before != after) else { continue };
        let change = format!("{:+}", after as i64 - before as i64);
        changes.push(SizeChange {
            output: text(&row.output),
            name: text(&row.name),
            before,
            after,
            change,
        });
    }
    changes
}

fn palette(versions: &Versions<&Palette>) -> Option<String> {
    match versions.map(|palette| palette.map(|palette| text(&palette.name))) {
        [None, Some(new)] => Some(format!("Added palette {new}")),
        [Some(old), None] => Some(format!("Removed palette {old}")),
        [Some(old), Some(new)] if old != new => Some(format!("Renamed palette {old} to {new}")),
        _ => None,
    }
}

fn theme(
    versions: Versions<(&Subject<'_>, &Theme)>,
    album: &mut Album,
) -> Result<Option<Section>, TooLarge> {
    let colors = match versions {
        [Some((old, was)), Some((new, is))] => {
            changes::colors((old.project, was), (new.project, is))
        }
        _ => Vec::new(),
    };
    let Some((_, latest)) = versions[1].or(versions[0]) else { return Ok(None) };
    if colors.is_empty() && versions.iter().all(Option::is_some) {
        return Ok(None);
    }
    // Not every colour is on the board, but the sheet has them all.
    let mut pictures =
        both(&versions, |(subject, theme)| subject.board(theme))?.map(Option::flatten);
    if pictures[0] == pictures[1] {
        pictures = both(&versions, |(subject, theme)| render::sheet::draw(subject.project, theme))?;
    }
    let weakest = ["before", "now"].into_iter().zip(versions).filter_map(|(when, version)| {
        let pair = Pair::weakest(version?.1.pairs())?;
        let [a, b] = pair.both().map(|paint| text(&paint.name()));
        let Measures { distance, min_distance, delta_e, min_delta_e, .. } = pair.measures();
        let verdict = match (pair.is_too_close(), pair.looks_alike()) {
            (true, _) => format!(", which **fails** the minimum of {min_distance}"),
            (_, true) => {
                format!(", whose CIEDE2000 of {delta_e} **fails** the minimum of {min_delta_e}")
            }
            _ => String::new(),
        };
        Some(format!("Weakest pair {when}: {a} and {b}, {distance} apart{verdict}"))
    });
    Ok(Some(Section {
        title: title("Theme", &latest.name, &versions),
        lines: weakest.collect(),
        colors: colors.iter().map(color_row).collect(),
        pictures: album.add(&format!("theme-{}", latest.name), pictures, 1)?,
    }))
}

fn color_row(ColorChange { what, versions }: &ColorChange) -> [String; 4] {
    let none = || "none".to_owned();
    let [before, after] =
        versions.each_ref().map(|side| side.as_ref().map_or_else(none, |(value, _)| value.clone()));
    let [was, is] = versions.each_ref().map(|side| side.as_ref().and_then(|(_, weakest)| *weakest));
    let figure =
        |weakest: Option<f64>| weakest.map_or_else(none, |distance| format!("{distance:.1}"));
    let contrast = if was.or(is).is_some() {
        format!("{} → {}", figure(was), figure(is))
    } else {
        "in no rule".to_owned()
    };
    [text(what), before, after, contrast]
}

#[derive(Clone, Copy)]
struct SpriteVersion<'a> {
    group: &'a SpriteGroup,
    sprite: &'a Sprite,
    view: View<'a>,
}

impl SpriteVersion<'_> {
    fn path(&self) -> String {
        format!("{}/{}", self.group.name, self.sprite.name)
    }

    /// The lengths of its frames. A still's means nothing.
    fn timing(&self) -> Option<Vec<u16>> {
        (self.sprite.frames.len() > 1).then(|| self.sprite.frame_ms().collect())
    }

    /// Whether the two are drawn with the same characters, whatever values those have.
    fn has_art_of(&self, other: &Self) -> bool {
        let character =
            |version: &Self, value: u8| version.group.values.characters[usize::from(value)];
        let is_same = |ours: &Pixels, theirs: &Pixels| match (ours, theirs) {
            (Pixels::Inks(ours), Pixels::Inks(theirs)) => {
                let mut values = ours.pixels().iter().zip(theirs.pixels());
                ours.size() == theirs.size()
                    && values.all(|(&a, &b)| character(self, a) == character(other, b))
            }
            _ => ours == theirs,
        };
        let mut frames = self.sprite.frames.iter().zip(&other.sprite.frames);
        self.sprite.frames.len() == other.sprite.frames.len()
            && frames.all(|(ours, theirs)| is_same(&ours.pixels, &theirs.pixels))
    }
}

fn sprites(version: Version<'_>) -> impl Iterator<Item = (String, SpriteVersion<'_>)> {
    let view = version.subject.view(version.default_theme);
    version.subject.project.groups.iter().flat_map(move |group| {
        let sprites = group.sprites.iter().map(move |sprite| SpriteVersion { group, sprite, view });
        sprites.map(|sprite| (sprite.path(), sprite))
    })
}

/// A sprite whose colours alone have changed is its themes' news, not its own.
fn sprite(
    versions: &Versions<SpriteVersion<'_>>,
    album: &mut Album,
) -> Result<Option<Section>, TooLarge> {
    let Some(latest) = versions[1].or(versions[0]) else { return Ok(None) };
    let [old_timing, new_timing] = versions.map(|version| version?.timing());
    let is_retimed = old_timing != new_timing;
    if !is_retimed && matches!(versions, [Some(old), Some(new)] if old.has_art_of(new)) {
        return Ok(None);
    }
    let pictures = both(versions, |SpriteVersion { group, sprite, view }| {
        render::sprite::strip(sprite, group, 0..group.skins().len(), view)
    })?;
    if !is_retimed && pictures[0] == pictures[1] {
        return Ok(None);
    }

    let mut lines: Vec<String> = Vec::new();
    for (when, version) in ["before", "now"].into_iter().zip(versions) {
        let Some(version) = version else { continue };
        let timing =
            version.timing().map(|ms| format!(", frames of {ms:?} ms")).unwrap_or_default();
        lines.push(format!("Size {when}: {}{timing}", version.sprite.frames[0].size()));
    }
    let width = pictures.iter().flatten().map(|picture| picture.size().width).fold(1, u32::max);
    let zoom = (SPRITE_WIDTH / width).clamp(1, LARGEST_ZOOM);
    let name = latest.path();
    Ok(Some(Section {
        title: title("Sprite", &name, versions),
        lines,
        colors: Vec::new(),
        pictures: album.add(&format!("sprite-{name}"), pictures, zoom)?,
    }))
}

fn both<T: Copy, P>(
    versions: &Versions<T>,
    draw: impl Fn(T) -> Result<P, TooLarge>,
) -> Result<Versions<P>, TooLarge> {
    let [before, after] = versions.map(|version| version.map(&draw).transpose());
    Ok([before?, after?])
}

fn title<T>(kind: &str, name: &str, versions: &Versions<T>) -> String {
    let fate = match versions {
        [None, _] => " (added)",
        [_, None] => " (removed)",
        _ => "",
    };
    format!("{kind} {}{fate}", text(name))
}

#[derive(Default)]
struct Album {
    files: Vec<OutputFile>,
    stems: HashSet<String>,
}

impl Album {
    /// Stores the pictures that there are, and their difference if there are both.
    fn add(
        &mut self,
        name: &str,
        [before, after]: Versions<Canvas>,
        scale: u32,
    ) -> Result<Vec<(&'static str, String)>, TooLarge> {
        let ascii = deunicode::deunicode(name)
            .replace(|c: char| !c.is_ascii_alphanumeric() && !"+_".contains(c), "-");
        let mut stem = ascii[..ascii.len().min(100)].to_owned();
        while !self.stems.insert(stem.to_lowercase()) {
            stem = format!("{stem}-{}", self.stems.len());
        }
        let difference = before
            .as_ref()
            .zip(after.as_ref())
            .map(|(before, after)| before.difference(after))
            .transpose()?;
        let mut listed = Vec::new();
        for (heading, picture) in [("Before", before), ("After", after), ("Difference", difference)]
        {
            let Some(picture) = picture else { continue };
            let name = format!("{stem}-{}.png", heading.to_lowercase());
            self.files.push(OutputFile::binary(&name, picture.to_png(scale)?));
            listed.push((heading, name));
        }
        Ok(listed)
    }
}

/// Users' words, with everything that Markdown or HTML could read into them made a character
/// reference. An underscore inside a word means nothing to Markdown, so it stays.
fn text(words: &str) -> String {
    let characters: Vec<char> = words.chars().collect();
    let is_in_word = |at: usize| {
        [at.wrapping_sub(1), at + 1]
            .iter()
            .all(|&at| characters.get(at).is_some_and(|c| c.is_alphanumeric()))
    };
    let escaped = characters.iter().enumerate().map(|(at, &character)| {
        if character.is_alphanumeric()
            || " +-,()/".contains(character)
            || (character == '_' && is_in_word(at))
        {
            character.to_string()
        } else {
            format!("&#{};", u32::from(character))
        }
    });
    escaped.collect()
}
