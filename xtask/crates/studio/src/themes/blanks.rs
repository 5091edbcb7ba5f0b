//! Predicts whether a new colour would leave some art blank, on a panel of few colours.

use std::collections::HashSet;

use gridsprite_compile::check::blank;
use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_compile::suggest::edit::Edit;
use gridsprite_compile::suggest::fix::Fix;
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Diagnostic, Diagnostics, Level};
use gridsprite_model::display::Display;
use gridsprite_model::source::Span;

use super::breach::Breach;

pub(super) struct Blanks<'a> {
    project: &'a Project,
    displays: Vec<Display>,
    /// The themes in which the edit moves an ink, each with the art that is blank there already.
    themes: Vec<(&'a Theme, HashSet<Span>)>,
    /// The colours that the check tells apart from others which look the same: those of the inks,
    /// and of a blank panel.
    exact: HashSet<Rgb>,
}

impl<'a> Blanks<'a> {
    /// Returns `None` if the edit cannot blank anything, as on an RGB565 panel.
    pub fn new(project: &'a Project, edit: &Edit<'_>) -> Option<Self> {
        let displays = blank::displays_at_risk(project);
        if displays.is_empty() {
            return None;
        }
        let mut exact: HashSet<Rgb> = displays.iter().map(Display::blank).collect();
        let mut themes = Vec::new();
        for theme in project.themes.iter().filter(|it| it.every_ink().any(|ink| edit.moves(ink))) {
            exact.extend(theme.every_ink().map(ResolvedColor::typed));
            let errors = errors(project, theme, &ResolvedColor::typed);
            themes.push((theme, errors.iter().map(|error| error.span().clone()).collect()));
        }
        Some(Self { project, displays, themes, exact })
    }

    /// Returns all that the check can tell of a colour. It reads every sprite, so it is run only
    /// once for all the colours that look the same to it.
    pub fn look_of(&self, color: Rgb) -> impl Iterator<Item = Option<Rgb>> {
        let shown = self.displays.iter().map(move |display| Some(display.show(color)));
        shown.chain([self.exact.get(&color).copied()])
    }

    /// Names the first art that a fix would leave blank.
    pub fn judge(&self, fix: &Fix<'_>) -> Option<Breach> {
        let typed = |ink: &ResolvedColor| fix.typed(ink).unwrap_or_else(|| ink.typed());
        self.themes.iter().find_map(|(theme, already)| {
            let errors = errors(self.project, theme, &typed);
            let new = errors.iter().find(|error| !already.contains(error.span()))?;
            Some(Breach::of_blank(new, theme))
        })
    }
}

fn errors(
    project: &Project,
    theme: &Theme,
    typed: &dyn Fn(&ResolvedColor) -> Rgb,
) -> Vec<Diagnostic> {
    let mut findings = Diagnostics::default();
    blank::check_as_if(project, std::slice::from_ref(theme), typed, &mut findings);
    findings.iter().filter(|finding| finding.level() == Level::Error).cloned().collect()
}
