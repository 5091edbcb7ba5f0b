//! Any palette and a project in, and a theme of that palette's colours which keeps the project's
//! look and passes its rules out. Nothing is written here.

mod anneal;
mod cost;
mod demands;
mod look;
mod place;
mod puzzle;
mod site;
mod ties;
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

use self::site::Site;
use crate::autofix::{Mender, Stuck, Trial};

pub struct Request<'a> {
    pub files: Arc<dyn Files>,
    pub manifest: &'a Path,
    /// The file to adopt, and what it holds.
    pub file: &'a Path,
    pub source: &'a Palette,
    /// By default, the default palette.
    pub like: Option<Name>,
    pub name: Name,
    /// Whether colours may change, if they cannot pass as they are.
    pub may_nudge: bool,
}

pub struct Adoption {
    /// The new palette's file.
    pub path: PathBuf,
    /// The project with that file, whose theme is the trial's only one.
    pub trial: Trial,
    /// The theme whose look it keeps.
    pub like: Theme,
}

impl Request<'_> {
    pub fn adopt(
        &self,
        progress: &dyn Progress,
        diagnostics: &mut Diagnostics,
    ) -> Option<Adoption> {
        let site = Site::find(&*self.files, self.manifest, self.file, &self.name, diagnostics)?;
        let mut revision = site.revision(self.files.clone());
        // Other themes may be faulty, as the file itself is if it lies in the palette folder.
        let mut faults = Diagnostics::default();
        let project = revision.open(self.manifest, progress, &mut faults);
        let like = project.as_ref().and_then(|project| self.like(project, &mut faults));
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
        revision.overlay.edits.insert(&site.path, site.text(&palette).into_bytes());
        let mender = Mender { manifest: self.manifest, only: Some((&self.name, &like)), progress };
        let placed = mender
            .open(revision)
            .map_err(|faults| diagnostics.extend(faults.iter().cloned()))
            .ok()?;

        let mut refusals: Vec<Diagnostic> = self.refusals(&placed);
        let nudged = mender.mend(placed);
        if let Some(last) = refusals.pop().filter(|_| !self.may_nudge || nudged.is_err()) {
            diagnostics.extend(refusals);
            diagnostics.push(advice(nudged).into_iter().fold(last, Diagnostic::help));
            return None;
        }
        let mut trial = nudged.ok()?;
        diagnostics.ok(site.complete(&mut trial.revision))?;
        Some(Adoption { path: site.path, trial, like })
    }

    fn like(&self, project: &Project, diagnostics: &mut Diagnostics) -> Option<Theme> {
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

    /// An error for each failure of the best placing.
    fn refusals(&self, placed: &Trial) -> Vec<Diagnostic> {
        let mut refusals: Vec<Diagnostic> = Vec::new();
        for pair in placed.failures() {
            refusals.extend(faults(&pair).into_iter().take(1).map(|(code, fault)| {
                let message = format!("no placing of `{}` passes: in the best, {fault}", self.name);
                Diagnostic::error(code, pair.rule, message).label("this rule")
            }));
        }
        refusals
    }
}

/// What it would take for the best placing to pass.
fn advice(nudged: Result<Trial, Stuck>) -> Vec<String> {
    let revision = match nudged {
        Ok(trial) => trial.revision,
        Err(stuck) => {
            let why = format!("`--nudge` cannot help, since {stuck}");
            return vec![why, "loosen the rules, or take another palette".to_owned()];
        }
    };
    let nudges = revision.changes.iter();
    let nudges: Vec<String> =
        nudges.map(|it| format!("{} to {} in {}", it.was, it.now, it.what)).collect();
    vec![
        format!("the least change found that passes is {}", nudges.join(", ")),
        "`--nudge` makes that change".to_owned(),
    ]
}
