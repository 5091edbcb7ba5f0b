//! Describes what has changed in a sprite's art, timing or pivots.

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::color::Rgb;
use gridsprite_model::sprite::{Pivot, Pixels, Sprite};

use super::section::DiffSection;
use crate::changes::Versions;
use crate::comparison::{ComparisonImages, draw_versions};
use crate::render::figure::View;
use crate::render::strip::strip;

#[derive(Clone, Copy)]
pub(super) struct SpriteVersion<'a> {
    pub group: &'a SpriteGroup,
    pub sprite: &'a Sprite,
    /// The default theme.
    pub view: View<'a>,
}

impl SpriteVersion<'_> {
    pub fn path(&self) -> String {
        format!("{}/{}", self.group.name, self.sprite.name)
    }

    /// Returns the duration of each frame, or `None` for a still sprite.
    fn timing(&self) -> Option<Vec<u16>> {
        (self.sprite.frames.len() > 1).then(|| self.sprite.frame_ms().collect())
    }

    /// Lists each pivot, with the frame from which it applies.
    fn pivots(&self) -> Vec<(usize, Option<Pivot>)> {
        let mut pivots: Vec<(usize, Option<Pivot>)> =
            self.sprite.frames.iter().map(|frame| frame.pivot).enumerate().collect();
        pivots.dedup_by_key(|(_, pivot)| *pivot);
        pivots
    }

    fn own_inks(&self) -> Vec<Rgb> {
        self.group.own_palette().iter().flat_map(|palette| palette.colors()).collect()
    }

    /// Returns true if both versions are drawn with the same characters, whatever their values.
    pub fn has_art_of(&self, other: &Self) -> bool {
        // A group's own colours are part of its art.
        if self.group.own_palette().is_some() && self.own_inks() != other.own_inks() {
            return false;
        }
        let character =
            |version: &Self, value: u8| version.group.values.characters[usize::from(value)];
        self.agrees_with(other, |ours, theirs| match (ours, theirs) {
            (Pixels::Inks(ours), Pixels::Inks(theirs)) => {
                let mut values = ours.pixels().iter().zip(theirs.pixels());
                values.all(|(&a, &b)| character(self, a) == character(other, b))
            }
            _ => ours == theirs,
        })
    }

    /// Returns true if both versions look alike in every skin, as they do after a legend is
    /// renamed.
    fn looks_like(&self, other: &Self) -> bool {
        let skins = self.group.skins().len();
        let is_alike_in = |skin: usize| {
            let our_inks = self.view.theme.shown_inks(self.group, skin);
            let their_inks = other.view.theme.shown_inks(other.group, skin);
            self.agrees_with(other, |ours, theirs| {
                (0..ours.size().area())
                    .all(|at| ours.rgba(at, &our_inks) == theirs.rgba(at, &their_inks))
            })
        };
        skins == other.group.skins().len() && (0..skins).all(is_alike_in)
    }

    /// Returns true if the frames match in number and size, and each pair passes `test`.
    fn agrees_with(&self, other: &Self, test: impl Fn(&Pixels, &Pixels) -> bool) -> bool {
        let mut frames = self.sprite.frames.iter().zip(&other.sprite.frames);
        self.sprite.frames.len() == other.sprite.frames.len()
            && frames.all(|(ours, theirs)| {
                ours.size() == theirs.size() && test(&ours.pixels, &theirs.pixels)
            })
    }
}

/// Returns true if the art, timing or pivots changed. A change of colour alone shows under its
/// theme.
pub(super) fn has_changed(versions: &Versions<SpriteVersion<'_>>) -> bool {
    let [Some(old), Some(new)] = versions else { return true };
    old.timing() != new.timing()
        || old.pivots() != new.pivots()
        || !(old.has_art_of(new) || old.looks_like(new))
}

pub(super) fn section(
    versions: &Versions<SpriteVersion<'_>>,
    images: &mut ComparisonImages,
) -> Option<DiffSection> {
    let path = versions[1].or(versions[0])?.path();
    let mut section = DiffSection::new("Sprite", &path, versions);
    for (when, version) in ["before", "now"].into_iter().zip(versions) {
        let Some(version) = version else { continue };
        let timing =
            version.timing().map(|ms| format!(", frames of {ms:?} ms")).unwrap_or_default();
        let pivots: Vec<String> = version
            .pivots()
            .iter()
            .filter_map(|(_, pivot)| Some(pivot.as_ref()?.to_string()))
            .collect();
        let pivots = if pivots.is_empty() {
            String::new()
        } else {
            format!(", pivot {}", pivots.join(" then "))
        };
        section
            .lines
            .push(format!("Size {when}: {}{timing}{pivots}", version.sprite.frames[0].size()));
    }
    section.pictures = images.illustrate(&format!("sprite-{path}"), || {
        draw_versions(versions, |SpriteVersion { group, sprite, view }| {
            strip(&sprite.frames, group, 0..group.skins().len(), view)
        })
    });
    Some(section)
}
