//! Finds edits to its files with which a project passes its contrast rules.
//!
//! It makes one fix at a time, in memory, and opens the project again after each. So whatever else
//! a fix does, such as parting an image from the palette that it was drawn in, is seen at once.

mod choose;
pub mod originals;
pub mod revision;
pub mod rewrite;
mod splice;

use std::fmt;
use std::path::Path;

use gridsprite_compile::pipeline::Progress;
use gridsprite_compile::resolve::pair::Pair;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_compile::suggest::fix::Fix;
use gridsprite_model::diagnostic::Diagnostics;
use gridsprite_model::name::Name;

use self::choose::Chooser;
use self::revision::Revision;

/// With more failing pairs, the rules or the palettes need a rethink, and each step is slow.
const MOST_FAILURES: usize = 500;

/// Why a project was not mended.
#[derive(Clone, Copy)]
pub enum Stuck {
    TooManyFailures,
    NoFix,
}

pub struct Mender<'a> {
    pub manifest: &'a Path,
    /// If set, only the theme of this name is mended, and only by changing the colours in its own
    /// file. The other theme says which of two equally light colours should end up the lighter.
    pub only: Option<(&'a Name, &'a Theme)>,
    pub progress: &'a dyn Progress,
}

/// A project, as it is with some edits.
pub struct Trial {
    pub revision: Revision,
    pub project: Project,
    /// What opening it found.
    pub findings: Diagnostics,
    /// The one theme that is being mended, if it is not all of them.
    only: Option<Theme>,
}

impl Mender<'_> {
    /// Gives nothing, and the reasons, if the project has faults that no colour would mend.
    pub fn open(&self, revision: Revision) -> Result<Trial, Diagnostics> {
        let mut faults = Diagnostics::default();
        let Some(project) = revision.open(self.manifest, &(), &mut faults) else {
            return Err(faults);
        };
        let only = self.only.and_then(|(name, _)| project.find_theme(Some(name), &mut faults));
        let is_whole = match self.only {
            Some(_) => only.is_some() && project.can_be_shown(&faults),
            None => faults.errors() == 0,
        };
        if is_whole { Ok(Trial { revision, project, findings: faults, only }) } else { Err(faults) }
    }

    /// Gives each pin that is out of date its colour's value.
    pub fn update_pins(&self, trial: Trial) -> Result<Trial, Stuck> {
        let mut revision = trial.revision.clone();
        revision.update_pins(&trial.project).map_err(|_| Stuck::NoFix)?;
        if revision.changes.is_empty() {
            Ok(trial)
        } else {
            self.open(revision).map_err(|_| Stuck::NoFix)
        }
    }

    pub fn mend(&self, mut trial: Trial) -> Result<Trial, Stuck> {
        let total = trial.failures().len();
        if total > MOST_FAILURES {
            return Err(Stuck::TooManyFailures);
        }
        loop {
            let left = trial.failures().len();
            if left == 0 {
                return Ok(trial);
            }
            self.progress.at("Mending", total - left, total);
            trial = self.step(&trial).ok_or(Stuck::NoFix)?;
        }
    }

    /// Mends the first failure, or else comes nearer to it.
    fn step(&self, trial: &Trial) -> Option<Trial> {
        let pairs = trial.pairs();
        let failure = pairs.iter().find(|pair| !pair.passes())?;
        let standing = trial.standing();
        let chooser = Chooser {
            project: &trial.project,
            themes: trial.themes(),
            pairs: &pairs,
            like: self.only.map(|(_, like)| like),
            only_colors_in: trial.only.as_ref().map(|theme| theme.palettes.background.file()),
        };
        let tried = |fix: Fix<'_>| {
            let mut revision = trial.revision.clone();
            revision.apply(&fix).ok()?;
            self.open(revision).ok().filter(|next| next.standing() < standing)
        };
        let attempt = |chooser: Chooser<'_>| {
            let cured = chooser.cures(failure).into_iter().find_map(tried);
            cured.or_else(|| chooser.half_steps(failure).into_iter().find_map(tried))
        };
        let in_any_order = chooser.like.map(|_| Chooser { like: None, ..chooser });
        [chooser].into_iter().chain(in_any_order).find_map(attempt)
    }
}

impl Trial {
    pub fn themes(&self) -> &[Theme] {
        self.only.as_ref().map_or(&self.project.themes, std::slice::from_ref)
    }

    fn pairs(&self) -> Vec<Pair<'_>> {
        self.themes().iter().flat_map(Theme::pairs).collect()
    }

    pub fn failures(&self) -> Vec<Pair<'_>> {
        self.pairs().into_iter().filter(|pair| !pair.passes()).collect()
    }

    /// How many pairs fail, and by how much the first does. Every step lowers it, so they end.
    fn standing(&self) -> (usize, f64) {
        let failures = self.failures();
        (failures.len(), failures.first().map_or(0.0, |pair| 1.0 - pair.margin()))
    }
}

impl fmt::Display for Stuck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManyFailures => {
                write!(f, "over {MOST_FAILURES} pairs fail, which is too many to mend")
            }
            Self::NoFix => f.write_str("no edits were found that pass"),
        }
    }
}
