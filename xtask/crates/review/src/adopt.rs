//! Turns any palette into a theme that keeps the project's look and passes its contrast rules.
//!
//! 1. `destination` decides where the new palette's file goes.
//! 2. `uses` numbers everything that takes a colour, and `constraints` restates the rules in those
//!    numbers.
//! 3. `cost_model` scores a *placing*: a new colour for each slot, and a slot for each role.
//!    `penalties` supplies the terms that involve two colours.
//! 4. `anneal` searches for the cheapest placing, and `place` makes a palette of it.
//! 5. If a rule still fails, [`crate::autofix`] looks for the smallest change of colour that
//!    passes. That change is made with `--nudge`, and otherwise only suggested.
//!
//! Nothing is written here. The caller gets the edits, and saves them.

mod anneal;
mod constraints;
mod cost;
mod cost_model;
mod destination;
mod penalties;
mod place;
#[cfg(test)]
mod tests;
mod uses;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridsprite_compile::check::contrast::faults;
use gridsprite_compile::files::Files;
use gridsprite_compile::pipeline::Progress;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_compile::resolve::theme_palettes::ThemePalettes;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::name::Name;
use gridsprite_model::palette::Palette;

use self::destination::Destination;
use crate::autofix::{EditedProject, FixError, Fixer};

pub struct AdoptRequest<'a> {
    pub files: Arc<dyn Files>,
    pub manifest: &'a Path,
    /// The path of the palette to adopt. `source` is its content.
    pub file: &'a Path,
    pub source: &'a Palette,
    /// The palette whose look to keep. `None` means the project's default palette.
    pub like: Option<Name>,
    pub name: Name,
    /// Allows colours to change, if they cannot pass as they are.
    pub may_nudge: bool,
}

pub struct Adoption {
    /// The new palette's file.
    pub path: PathBuf,
    /// The project with that file added. Its `themes()` gives only the new theme.
    pub edited: EditedProject,
    /// The theme whose look was kept.
    pub like: Theme,
}

impl AdoptRequest<'_> {
    /// Returns the edits that add the palette, or reports why it cannot be added.
    pub fn adopt(
        &self,
        progress: &dyn Progress,
        diagnostics: &mut Diagnostics,
    ) -> Option<Adoption> {
        let destination =
            Destination::find(&*self.files, self.manifest, self.file, &self.name, diagnostics)?;
        let mut pending = destination.pending(self.files.clone());
        // Errors in other themes are ignored. The adopted file often has some itself, if it is
        // already in the palette folder.
        let mut faults = Diagnostics::default();
        let project = pending.open(self.manifest, progress, &mut faults);
        let like = project.as_ref().and_then(|project| self.model_theme(project, &mut faults));
        let Some((project, like)) = project.filter(|it| it.can_be_shown(&faults)).zip(like) else {
            diagnostics.extend(faults.iter().cloned());
            return None;
        };

        progress.at("Placing", 0, 0);
        let palette = place::place(
            &project,
            &like.palettes.background,
            self.source,
            &self.name,
            diagnostics,
        )?;
        pending.overlay.edits.insert(&destination.path, destination.text(&palette).into_bytes());
        let fixer = Fixer { manifest: self.manifest, only: Some((&self.name, &like)), progress };
        let placed = fixer
            .open(pending)
            .map_err(|faults| diagnostics.extend(faults.iter().cloned()))
            .ok()?;

        let mut errors: Vec<Diagnostic> = self.rule_errors(&placed);
        let nudged = fixer.fix_all(placed);
        let is_rescued = self.may_nudge && nudged.is_ok();
        if !is_rescued && let Some(last) = errors.pop() {
            diagnostics.extend(errors);
            diagnostics.push(advice(nudged).into_iter().fold(last, Diagnostic::help));
            return None;
        }
        let mut edited = nudged.ok()?;
        diagnostics.ok(destination.complete(&mut edited.pending))?;
        Some(Adoption { path: destination.path, edited, like })
    }

    /// Resolves the theme whose look is to be kept.
    fn model_theme(&self, project: &Project, diagnostics: &mut Diagnostics) -> Option<Theme> {
        if !project.has_palettes {
            let message = "this project has no palette, so there is no look to keep";
            let help = "put the file in its palette folder as it is";
            diagnostics.push(Diagnostic::error(Code::Missing, &project.span, message).help(help));
            return None;
        }
        let palette: Arc<Palette> = match &self.like {
            Some(name) => project.palettes.find(name, diagnostics)?,
            None => project.default_palette.clone()?,
        };
        project.theme_of(ThemePalettes::single(&palette), diagnostics)
    }

    /// Makes an error for each pair that fails in the best placing.
    fn rule_errors(&self, placed: &EditedProject) -> Vec<Diagnostic> {
        let mut rule_errors: Vec<Diagnostic> = Vec::new();
        for pair in placed.failures() {
            rule_errors.extend(faults(&pair).into_iter().take(1).map(|(code, fault)| {
                let message = format!("no placing of `{}` passes: in the best, {fault}", self.name);
                Diagnostic::error(code, pair.rule, message).label("this rule")
            }));
        }
        rule_errors
    }
}

/// Words the help for a failing placing: what `--nudge` would change, or why it cannot help.
fn advice(nudged: Result<EditedProject, FixError>) -> Vec<String> {
    let pending = match nudged {
        Ok(edited) => edited.pending,
        Err(error) => {
            let why = format!("`--nudge` cannot help, since {error}");
            return vec![why, "loosen the rules, or take another palette".to_owned()];
        }
    };
    let nudges = pending.changes.iter();
    let nudges: Vec<String> =
        nudges.map(|it| format!("{} to {} in {}", it.was, it.now, it.what)).collect();
    vec![
        format!("the least change found that passes is {}", nudges.join(", ")),
        "`--nudge` makes that change".to_owned(),
    ]
}
