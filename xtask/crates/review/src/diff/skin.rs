//! Describes the skins that were added or removed, and those whose colours changed in a way that no
//! theme's table explains: because an ink takes another role, for example.

use std::collections::HashMap;

use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::color::Rgb;
use gridsprite_model::sprite::Frame;

use super::section::{DiffSection, escape, other_themes};
use super::sprite::{SpriteVersion, differs, own_colors};
use super::theme::KeptTheme;
use crate::changes::{self, Versions};
use crate::comparison::{ComparisonImages, draw_versions};
use crate::render::canvas::{Canvas, TooLarge};
use crate::render::figure::{FrameFigure, View};
use crate::render::map::MapFigure;
use crate::render::strip::strip;

const MOST_FRAMES: usize = 16;
const MOST_INKS: usize = 8;

/// One version of a skin, in one theme.
#[derive(Clone, Copy)]
struct SkinVersion<'a> {
    group: &'a SpriteGroup,
    skin: usize,
    view: View<'a>,
}

/// Makes the sections for the skins of a group that both versions have.
pub(super) fn sections(
    groups: [&SpriteGroup; 2],
    themes: &[KeptTheme<'_>],
    images: &mut ComparisonImages,
) -> Vec<DiffSection> {
    let [old, new] =
        groups.map(|group| group.skins().iter().map(|it| it.name.value.clone()).zip(0..));
    let pairs = changes::pair_up(old, new);
    pairs.into_iter().filter_map(|skins| section(groups, skins, themes, images)).collect()
}

fn section<'a>(
    groups: [&'a SpriteGroup; 2],
    skins: Versions<usize>,
    themes: &[KeptTheme<'a>],
    images: &mut ComparisonImages,
) -> Option<DiffSection> {
    let in_theme = |theme: &KeptTheme<'a>| {
        [0, 1].map(|side| {
            Some(SkinVersion { group: groups[side], skin: skins[side]?, view: theme.views[side] })
        })
    };
    let [Some(_), Some(_)] = skins else { return whole_skin(&in_theme(themes.first()?), images) };

    let mut changed = themes.iter().filter_map(|theme| {
        let [old, new] = in_theme(theme);
        let versions = [old?, new?];
        let inks = unexplained_inks(versions, theme);
        (!inks.is_empty()).then_some((versions, inks))
    });
    let (versions, mut lines, pictures) = changed
        .find_map(|(versions, inks)| Some((versions, inks, recolored(versions).transpose()?)))?;
    let (path, theme) = (versions[1].path(), &versions[1].view.theme.name);
    let mut section = DiffSection::new("Skin", &format!("{path} in {theme}"), &skins);
    lines.truncate(MOST_INKS);
    lines.extend(other_themes(changed.map(|([_, new], _)| new.view.theme.name.as_str())));
    section.lines = lines;
    section.pictures = images.illustrate(&format!("skin-{path}"), || pictures);
    Some(section)
}

/// Describes a skin that only one version has.
fn whole_skin(
    versions: &Versions<SkinVersion<'_>>,
    images: &mut ComparisonImages,
) -> Option<DiffSection> {
    let path = versions[1].or(versions[0])?.path();
    let mut section = DiffSection::new("Skin", &path, versions);
    let draw = |version: SkinVersion<'_>| match version.maps().next() {
        Some((_, map)) => map.to_canvas(),
        None => {
            let SkinVersion { group, skin, view } = version;
            let frames = group.sprites.iter().flat_map(|sprite| sprite.frames.first());
            strip(frames.take(MOST_FRAMES), group, skin..skin + 1, view)
        }
    };
    section.pictures = images.illustrate(&format!("skin-{path}"), || draw_versions(versions, draw));
    Some(section)
}

/// Returns a line for each ink whose change of colour the theme's table does not explain.
fn unexplained_inks([old, new]: [SkinVersion<'_>; 2], theme: &KeptTheme<'_>) -> Vec<String> {
    let old_values: HashMap<&char, usize> = old.group.values.characters.iter().zip(0..).collect();
    let mut lines: Vec<String> = Vec::new();
    for (value, character) in new.group.values.characters.iter().enumerate() {
        let Some(&old_value) = old_values.get(character) else { continue };
        if !theme.explains([old.shown(old_value), new.shown(value)]) {
            let [before, after] = [old.describe(old_value), new.describe(value)];
            lines.push(format!("Before: {before}; now: {after}"));
        }
    }
    lines
}

/// Draws some of the art that is as it was, but in other colours. Returns `None` if there is none.
fn recolored(versions: [SkinVersion<'_>; 2]) -> Result<Option<Versions<Canvas>>, TooLarge> {
    let [old, new] = versions;
    if new.group.maps.is_some() {
        return recolored_map(versions);
    }
    let [was, is] = versions.map(|version| SpriteVersion::all(version.group, version.view));
    let changed = changes::pair_up(was, is).into_iter().filter_map(|[was, is]| {
        let (was, is) = was.zip(is).filter(|(was, is)| was.has_art_of(is))?;
        let frames = was.sprite.frames.iter().zip(&is.sprite.frames);
        let mut figures = frames.map(|(was, is)| [old.figure(was), new.figure(is)]);
        figures.find(differs)
    });
    let figures: Vec<[FrameFigure<'_>; 2]> = changed.take(MOST_FRAMES).collect();
    if figures.is_empty() {
        return Ok(None);
    }
    let draw = |side: usize| {
        let SkinVersion { group, skin, view } = versions[side];
        strip(figures.iter().map(move |both| both[side].frame), group, skin..skin + 1, view)
    };
    Ok(Some([Some(draw(0)?), Some(draw(1)?)]))
}

fn recolored_map([old, new]: [SkinVersion<'_>; 2]) -> Result<Option<Versions<Canvas>>, TooLarge> {
    // A group's own colours are part of its art, which the sections of its maps show.
    if own_colors(old.group) != own_colors(new.group) {
        return Ok(None);
    }
    for versions in changes::pair_up(old.maps(), new.maps()) {
        if let [Some(_), Some(_)] = versions {
            let pictures = draw_versions(&versions, |map| map.to_canvas())?;
            if pictures[0] != pictures[1] {
                return Ok(Some(pictures));
            }
        }
    }
    Ok(None)
}

impl<'a> SkinVersion<'a> {
    fn path(&self) -> String {
        format!("{}/{}", self.group.name, self.group.skins()[self.skin].name)
    }

    fn ink(&self, value: usize) -> Option<&'a ResolvedColor> {
        self.view.theme.inks(self.group, self.skin).get(value)?.as_ref()
    }

    fn shown(&self, value: usize) -> Option<Rgb> {
        Some(self.ink(value)?.shown)
    }

    /// Words an ink for the summary.
    fn describe(&self, value: usize) -> String {
        let describe = |ink: &ResolvedColor| format!("{}, {}", escape(&ink.name()), ink.shown);
        self.ink(value).map_or("transparent".to_owned(), describe)
    }

    fn figure(self, frame: &'a Frame) -> FrameFigure<'a> {
        FrameFigure { frame, group: self.group, skin: self.skin, view: self.view }
    }

    /// Lists the group's maps in this skin, each with its path.
    fn maps(self) -> impl Iterator<Item = (String, MapFigure<'a>)> {
        let maps = MapFigure::all(self.group, self.view);
        maps.map(move |map| (map.path(), MapFigure { skin: self.skin, ..map.excerpt() }))
    }
}
