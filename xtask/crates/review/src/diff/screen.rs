//! Finds the screens of a theme that look different than they did.

use gridsprite_compile::resolve::theme::Theme;

use super::markdown::text;
use super::section::Section;
use crate::album::{Album, both};
use crate::changes::{self, Versions};
use crate::render::screen::ScreenFigure;
use crate::subject::Subject;

pub(super) fn sections<'a>(
    versions: Versions<(&'a Subject<'a>, &'a Theme)>,
    album: &mut Album,
) -> Vec<Section> {
    // A theme that has gone has a section of its own, which is enough.
    let [_, Some((_, theme))] = versions else { return Vec::new() };
    let [old, new] = versions.map(|version| {
        let screens = version.into_iter().flat_map(|(subject, theme)| subject.screens(theme));
        screens.map(|screen| (screen.title(), screen))
    });
    let screens = changes::pair_up(old, new);
    screens.iter().filter_map(|versions| section(versions, theme, album)).collect()
}

fn section(
    versions: &Versions<ScreenFigure<'_>>,
    theme: &Theme,
    album: &mut Album,
) -> Option<Section> {
    let title = versions[1].or(versions[0])?.title();
    let pictures = both(versions, |screen| screen.draw());
    if pictures.as_ref().is_ok_and(|[before, after]| before == after) {
        return None;
    }
    let mut section = Section::new("Screen", &title, versions);
    section.title += &format!(" in {}", text(&theme.name));
    section.pictures = album.illustrate(&format!("screen-{title}-{}", theme.name), || pictures);
    Some(section)
}
