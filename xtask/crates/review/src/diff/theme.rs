//! Describes what has changed in a theme's colours.

use std::collections::HashSet;

use gridsprite_compile::resolve::pair::{Measure, Pair, PairFigures};
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::color::Rgb;

use super::excerpt;
use super::section::{ColorRow, DiffSection, escape};
use super::sprite::SpriteVersion;
use crate::changes::{ColorChange, Versions};
use crate::comparison::{ComparisonImages, draw_versions};
use crate::measured::MeasuredProject;
use crate::render::figure::View;

/// A theme that both versions of the project have.
pub(super) struct KeptTheme<'a> {
    pub views: [View<'a>; 2],
    /// Each colour before and after, for the changes that the theme's own section lists.
    listed: HashSet<Versions<Rgb>>,
}

impl<'a> KeptTheme<'a> {
    pub fn new(views: [View<'a>; 2], colors: &[ColorChange]) -> Self {
        Self { views, listed: colors.iter().map(|change| change.shown).collect() }
    }

    /// Returns true if an ink is as it was, or has changed as a colour in the theme's table has.
    pub fn explains(&self, ink: Versions<Rgb>) -> bool {
        ink[0] == ink[1] || (ink.iter().all(Option::is_some) && self.listed.contains(&ink))
    }
}

/// Describes a theme that was added or removed, or in which these `colors` changed.
pub(super) fn section<'a>(
    versions: Versions<(&MeasuredProject<'a>, &'a Theme)>,
    colors: &[ColorChange],
    sprites: &[Versions<SpriteVersion<'a>>],
    images: &mut ComparisonImages,
) -> Option<DiffSection> {
    let (_, latest) = versions[1].or(versions[0])?;
    let mut section = DiffSection::new("Theme", &latest.name, &versions);
    // Every colour of an added or removed theme has changed, and a table of them says nothing.
    if versions.iter().all(Option::is_some) {
        section.colors = colors.iter().map(color_row).collect();
    }
    for (when, version) in ["before", "now"].into_iter().zip(versions) {
        section.lines.extend(version.and_then(|(_, theme)| weakest_pair(when, theme)));
    }
    section.pictures = images.illustrate(&format!("theme-{}", latest.name), || {
        let scenes = draw_versions(&versions, |(measured, theme)| measured.scene(theme))?
            .map(Option::flatten);
        if scenes[0] != scenes[1] {
            return Ok(scenes);
        }
        let views = versions.map(|version| version.map(|(measured, theme)| measured.view(theme)));
        excerpt::draw(views, colors, sprites)
    });
    Some(section)
}

fn weakest_pair(when: &str, theme: &Theme) -> Option<String> {
    let pair = Pair::weakest(theme.pairs())?;
    let [a, b] = pair.both().map(|resolved| escape(&resolved.name()));
    let PairFigures { distance, min_distance, ratio, min_ratio, delta_e, min_delta_e, .. } =
        pair.measures();
    let verdict = match pair.shortfalls().first().map(|shortfall| shortfall.measure) {
        Some(Measure::Distance) => format!(", which **fails** the minimum of {min_distance}"),
        Some(Measure::Ratio) => {
            format!(", whose ratio of {ratio} **fails** the minimum of {min_ratio}")
        }
        Some(Measure::DeltaE(_)) => {
            format!(", whose CIEDE2000 of {delta_e} **fails** the minimum of {min_delta_e}")
        }
        None => String::new(),
    };
    Some(format!("Weakest pair {when}: {a} and {b}, {distance} apart{verdict}"))
}

fn color_row(change: &ColorChange) -> ColorRow {
    let or_none = |text: Option<String>| text.unwrap_or_else(|| "none".to_owned());
    let [before, after] = [0, 1].map(|side| {
        let name = change.names[side].as_ref().map(|name| format!("{}, ", escape(name)));
        name.unwrap_or_default() + &or_none(change.value[side].clone())
    });
    let contrast = match change.weakest {
        [None, None] => "in no rule".to_owned(),
        sides => sides
            .map(|weakest| or_none(weakest.map(|distance| format!("{distance:.1}"))))
            .join(" → "),
    };
    ColorRow { what: escape(&change.what), before, after, contrast }
}
