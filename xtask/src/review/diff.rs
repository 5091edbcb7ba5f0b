//! The changes between two versions of a project, as Markdown and pictures.

use std::collections::HashSet;

use askama::Template;
use embedded_graphics::prelude::*;

use super::Drawable;
use super::changes::{self, ColorChange, Versions};
use crate::emit::File;
use crate::pack::{PackedGroup, PackedSprite};
use crate::render::{self, Canvas, TooLarge};
use crate::resolve::{Pair, Palette, Theme};

const SUMMARY: &str = "summary.md";
/// Sprites are enlarged towards this width, by at most [`LARGEST_ZOOM`].
const SPRITE_WIDTH: u32 = 256;
const LARGEST_ZOOM: u32 = 8;

/// One version of the project, with the theme that its sprites are drawn in.
#[derive(Clone, Copy)]
pub(crate) struct Version<'a> {
    pub drawable: &'a Drawable<'a>,
    pub default_theme: &'a Theme,
}

#[derive(Template)]
#[template(path = "review/summary.md.txt")]
struct Summary {
    revision: String,
    note: Option<&'static str>,
    palettes: Vec<String>,
    sections: Vec<Section>,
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
) -> Result<Vec<File>, TooLarge> {
    let (note, old) = (old.err(), old.ok());
    let (old_project, project) = (old.map(|old| old.drawable.project), new.drawable.project);
    let palettes = changes::palettes(old_project, project);
    let mut album = Album::default();
    let mut sections = Vec::new();
    for [was, is] in changes::themes(old_project, project, &palettes) {
        sections.extend(theme(
            [old.map(|old| old.drawable).zip(was), is.map(|is| (new.drawable, is))],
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
        sections,
    };
    album.files.insert(
        0,
        File {
            name: SUMMARY.to_owned(),
            bytes: format!("{summary}\n").into_bytes(),
            is_text: true,
        },
    );
    Ok(album.files)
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
    versions: Versions<(&Drawable<'_>, &Theme)>,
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
        both(&versions, |(drawable, theme)| drawable.board(theme))?.map(Option::flatten);
    if pictures[0] == pictures[1] {
        pictures = both(&versions, |(drawable, theme)| {
            render::sheet::draw(drawable.project, &drawable.packed, theme)
        })?;
    }
    let weakest = ["before", "now"].into_iter().zip(versions).filter_map(|(when, version)| {
        let pair = Pair::weakest(version?.1.pairs())?;
        let [a, b] = pair.both().map(|paint| text(&paint.name()));
        let [distance, least, delta_e, least_delta_e, _] = pair.measures();
        let verdict = match (pair.is_too_close(), pair.looks_alike()) {
            (true, _) => format!(", which **fails** the minimum of {least}"),
            (_, true) => {
                format!(", whose CIEDE2000 of {delta_e} **fails** the minimum of {least_delta_e}")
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

type SpriteVersion<'a> = (&'a PackedGroup<'a>, &'a PackedSprite<'a>, &'a Theme);

fn sprites(version: Version<'_>) -> impl Iterator<Item = (String, SpriteVersion<'_>)> {
    version.drawable.packed.iter().flat_map(move |group| {
        group
            .sprites
            .iter()
            .map(move |sprite| (path(group, sprite), (group, sprite, version.default_theme)))
    })
}

fn path(group: &PackedGroup<'_>, sprite: &PackedSprite<'_>) -> String {
    format!("{}/{}", group.group.name, sprite.sprite.name)
}

/// A sprite whose colours alone have changed is its themes' news, not its own.
fn sprite(
    versions: &Versions<SpriteVersion<'_>>,
    album: &mut Album,
) -> Result<Option<Section>, TooLarge> {
    let Some((group, latest, _)) = versions[1].or(versions[0]) else { return Ok(None) };
    let grids = versions.map(|version| {
        let (group, packed, _) = version?;
        let character = |value: &u8| {
            *group.group.characters.get(usize::from(*value)).unwrap_or(&char::from(*value))
        };
        let frames = packed.sprite.frames.iter().map(|frame| {
            (frame.width, frame.pixels.iter().map(character).collect(), &frame.colors[..])
        });
        Some(frames.collect::<Vec<(usize, String, &[u16])>>())
    });
    let timings = versions
        .map(|version| Some(&version?.1.sprite.frame_ms).filter(|lengths| lengths.len() > 1));
    let is_retimed = timings[0] != timings[1];
    if grids[0] == grids[1] && !is_retimed {
        return Ok(None);
    }
    let pictures = both(versions, |(group, sprite, theme)| {
        render::strip(sprite, group.group, 0..group.group.skins.len(), theme)
    })?;
    if pictures[0] == pictures[1] && !is_retimed {
        return Ok(None);
    }
    let lines = ["before", "now"].into_iter().zip(versions).filter_map(|(when, version)| {
        let sprite = version.as_ref()?.1.sprite;
        let timing = if sprite.frames.len() > 1 {
            format!(", frames of {:?} ms", sprite.frame_ms)
        } else {
            String::new()
        };
        Some(format!(
            "Size {when}: {} x {}{timing}",
            sprite.frames[0].width, sprite.frames[0].height
        ))
    });
    let width = pictures.iter().flatten().map(|picture| picture.size().width).fold(1, u32::max);
    let name = path(group, latest);
    Ok(Some(Section {
        title: title("Sprite", &name, versions),
        lines: lines.collect(),
        colors: Vec::new(),
        pictures: album.add(
            &format!("sprite-{name}"),
            pictures,
            (SPRITE_WIDTH / width).clamp(1, LARGEST_ZOOM),
        )?,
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
    files: Vec<File>,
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
            self.files.push(File {
                name: name.clone(),
                bytes: picture.to_png(scale)?,
                is_text: false,
            });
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
