//! Finds the screens of a theme that look different than they did.

use gridsprite_compile::resolve::theme::Theme;

use super::section::{DiffSection, escape};
use crate::changes::{self, Versions};
use crate::comparison::{ComparisonImages, draw_versions};
use crate::measured::MeasuredProject;
use crate::render::screen::ScreenFigure;

pub(super) fn sections<'a>(
    versions: Versions<(&'a MeasuredProject<'a>, &'a Theme)>,
    images: &mut ComparisonImages,
) -> Vec<DiffSection> {
    // A removed theme has a section of its own, so its screens need none.
    let [_, Some((_, theme))] = versions else { return Vec::new() };
    let [old, new] = versions.map(|version| {
        let screens = version.into_iter().flat_map(|(measured, theme)| measured.screens(theme));
        screens.map(|screen| (screen.title(), screen))
    });
    let screens = changes::pair_up(old, new);
    screens.iter().filter_map(|versions| section(versions, theme, images)).collect()
}

fn section(
    versions: &Versions<ScreenFigure<'_>>,
    theme: &Theme,
    images: &mut ComparisonImages,
) -> Option<DiffSection> {
    let title = versions[1].or(versions[0])?.title();
    let pictures = draw_versions(versions, |screen| screen.draw());
    if pictures.as_ref().is_ok_and(|[before, after]| before == after) {
        return None;
    }
    let mut section = DiffSection::new("Screen", &title, versions);
    section.title += &format!(" in {}", escape(&theme.name));
    section.pictures = images.illustrate(&format!("screen-{title}-{}", theme.name), || pictures);
    Some(section)
}
