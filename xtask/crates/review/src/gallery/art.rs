//! Draws every sprite, map and font. Themes that give a skin the same inks share its pictures.

use std::collections::HashMap;

use embedded_graphics::prelude::*;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::asset::{Softness, SpriteGroup};
use gridsprite_model::color::Rgb;
use gridsprite_model::font::Font;
use gridsprite_model::sprite::Sprite;

use super::picture::{Picture, zoom_within};
use crate::measured::MeasuredProject;
use crate::render::canvas::TooLarge;
use crate::render::map::MapFigure;
use crate::render::specimen::{self, Specimen};
use crate::render::strip::{IndexedStrip, strip};

/// Sprites are enlarged towards this size, and maps and fonts towards [`WIDE_ROOM`].
const SPRITE_ROOM: Size = Size::new(64, 64);
const WIDE_ROOM: Size = Size::new(1100, 320);
/// A skin with more sprites than this shows them all in its first look, and this many in the rest.
const SPRITES_IN_OTHER_LOOKS: usize = 100;
const MAP_LOOKS_IN_VIEW: usize = 3;
/// An animation plays all its frames, and lays out this many beside itself.
const FRAMES_LAID_OUT: u32 = 32;

pub(super) struct Art<'a> {
    pub skins: Vec<SkinView<'a>>,
    /// The CSS keyframes of each different timing, by its index.
    pub timings: Vec<String>,
    pub maps: Vec<MapView>,
    /// Each font's name, its caption and its specimen. Fonts look the same in every theme.
    pub fonts: Vec<(&'a str, String, Picture)>,
}

pub(super) struct SkinView<'a> {
    pub title: String,
    pub sprites: usize,
    pub looks: Vec<Look<Vec<SpriteView<'a>>>>,
}

pub(super) struct MapView {
    pub title: String,
    pub looks: Vec<Look<Picture>>,
}

/// Some art, as it is in one or more themes.
pub(super) struct Look<T> {
    /// The names of those themes. Empty if all themes have this look.
    pub themes: String,
    /// What the art is shown on, if not on chequers.
    pub ground: Option<Rgb>,
    pub art: T,
}

pub(super) struct SpriteView<'a> {
    pub name: &'a str,
    pub frames: u32,
    pub duration_ms: u64,
    /// An index into [`Art::timings`].
    pub timing: usize,
    /// The sprite's frames, side by side.
    pub strip: Picture,
}

impl<'a> Art<'a> {
    pub fn of(measured: &MeasuredProject<'a>) -> Result<Self, TooLarge> {
        let project = measured.project;
        let mut timings: HashMap<Vec<u16>, usize> = HashMap::new();
        let mut skins: Vec<SkinView<'a>> = Vec::new();
        for group in measured.sprite_groups() {
            skins.extend(skin_views(measured, group, &mut timings)?);
        }
        let mut maps: Vec<MapView> = Vec::new();
        for group in project.groups.iter().filter(|group| group.maps.is_some()) {
            maps.extend(map_views(measured, group)?);
        }
        let mut timings: Vec<(Vec<u16>, usize)> = timings.into_iter().collect();
        timings.sort_by_key(|(_, index)| *index);
        Ok(Self {
            skins,
            timings: timings.iter().map(|(times, _)| keyframes(times)).collect(),
            maps,
            fonts: project.fonts.iter().map(font_view).collect::<Result<_, _>>()?,
        })
    }

    /// Returns the factor by which a map or a specimen is enlarged.
    pub fn zoom(&self, picture: &Picture) -> u32 {
        zoom_within(picture.size, WIDE_ROOM)
    }
}

impl SkinView<'_> {
    /// Returns true if the looks after the first are many enough to be folded away.
    pub fn is_long(&self) -> bool {
        self.looks.len() > 1 && self.sprites * self.looks.len() > SPRITES_IN_OTHER_LOOKS
    }
}

impl MapView {
    /// Returns the looks that are in view, and those that are folded away.
    pub fn split_looks(&self) -> (&[Look<Picture>], &[Look<Picture>]) {
        self.looks.split_at(self.looks.len().min(MAP_LOOKS_IN_VIEW))
    }
}

impl SpriteView<'_> {
    pub fn frame_size(&self) -> Size {
        Size::new(self.strip.size.width / self.frames, self.strip.size.height)
    }

    pub fn zoom(&self) -> u32 {
        zoom_within(self.frame_size(), SPRITE_ROOM)
    }

    pub fn frames_laid_out(&self) -> u32 {
        self.frames.min(FRAMES_LAID_OUT)
    }
}

fn skin_views<'a>(
    measured: &MeasuredProject<'a>,
    group: &'a SpriteGroup,
    timings: &mut HashMap<Vec<u16>, usize>,
) -> Result<Vec<SkinView<'a>>, TooLarge> {
    let indexed = |sprite: &Sprite| IndexedStrip::new(&sprite.frames, &group.values);
    let strips: Vec<Option<IndexedStrip>> =
        group.sprites.iter().map(indexed).collect::<Result<_, _>>()?;
    let mut views: Vec<SkinView<'a>> = Vec::new();
    for (skin, spec) in group.skins().iter().enumerate() {
        let mut drawn: Vec<Look<Vec<SpriteView<'a>>>> = Vec::new();
        for Look { themes, ground, art: theme } in looks(&measured.project.themes, group, skin) {
            let inks = theme.shown_inks(group, skin);
            let most = if drawn.is_empty() { usize::MAX } else { SPRITES_IN_OTHER_LOOKS };
            let mut sprites: Vec<SpriteView<'a>> = Vec::new();
            for (sprite, indexed) in group.sprites.iter().zip(&strips).take(most) {
                let view = measured.view(theme);
                let strip = match indexed {
                    Some(indexed) => Picture::of_indexed(indexed, &inks),
                    None => {
                        Picture::of_canvas(&strip(&sprite.frames, group, skin..skin + 1, view)?)?
                    }
                };
                let times = sprite.frames.iter().map(|frame| frame.ms).collect();
                let next = timings.len();
                sprites.push(SpriteView {
                    name: &sprite.name,
                    frames: sprite.frames.len() as u32,
                    duration_ms: sprite.duration_ms(),
                    timing: *timings.entry(times).or_insert(next),
                    strip,
                });
            }
            drawn.push(Look { themes, ground, art: sprites });
        }
        let title = match group.skins() {
            [_] => group.name.to_string(),
            _ => format!("{}, {}", group.name, spec.name),
        };
        views.push(SkinView { title, sprites: group.sprites.len(), looks: drawn });
    }
    Ok(views)
}

fn map_views(
    measured: &MeasuredProject<'_>,
    group: &SpriteGroup,
) -> Result<Vec<MapView>, TooLarge> {
    let mut views: Vec<MapView> = Vec::new();
    for Look { themes, ground, art: theme } in looks(&measured.project.themes, group, 0) {
        let maps = MapFigure::all(group, measured.view(theme)).map(MapFigure::excerpt);
        for (index, map) in maps.enumerate() {
            if index == views.len() {
                let title = format!("{}, {}", map.path(), map.caption());
                views.push(MapView { title, looks: Vec::new() });
            }
            let art = Picture::of_canvas(&map.to_canvas()?)?;
            views[index].looks.push(Look { themes: themes.clone(), ground, art });
        }
    }
    Ok(views)
}

fn font_view(font: &Font) -> Result<(&str, String, Picture), TooLarge> {
    let specimen = Specimen::new(font, specimen::EXCERPT);
    let picture = Picture::of_canvas(&specimen.to_canvas()?)?;
    Ok((&font.name, specimen.caption, picture))
}

/// Sorts the themes by the inks that they give a skin, and returns the first theme of each sort.
fn looks<'t>(themes: &'t [Theme], group: &SpriteGroup, skin: usize) -> Vec<Look<&'t Theme>> {
    let mut looks: Vec<Look<&'t Theme>> = Vec::new();
    let mut indices: HashMap<Vec<Option<Rgb>>, usize> = HashMap::new();
    for theme in themes {
        // An icon of one tint can vanish on chequers, and is meant for the theme's own ground.
        let is_tinted = matches!(group.softness, Softness::Coverage(_));
        let ground = theme.backgrounds().next().filter(|_| is_tinted).map(|ground| ground.shown);
        let index = *indices.entry(theme.shown_inks(group, skin)).or_insert(looks.len());
        match looks.get_mut(index) {
            Some(look) => look.themes += &format!(", {}", theme.name),
            None => looks.push(Look { themes: theme.name.to_string(), ground, art: theme }),
        }
    }
    if let [only] = &mut looks[..] {
        only.themes.clear();
    }
    looks
}

/// Writes CSS keyframes that slide a strip along by one frame as each frame's time comes.
fn keyframes(times_ms: &[u16]) -> String {
    let duration: f64 = times_ms.iter().copied().map(f64::from).sum();
    let mut steps = String::new();
    let mut elapsed = 0.0;
    for (index, &ms) in times_ms.iter().enumerate() {
        let time = 100.0 * elapsed / duration;
        let shift = 100.0 * index as f64 / times_ms.len() as f64;
        steps += &format!("{time:.3}% {{ translate: -{shift:.6}% }} ");
        elapsed += f64::from(ms);
    }
    steps
}
