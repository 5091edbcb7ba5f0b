//! Finds edits to a project's files that make it pass its contrast rules.
//!
//! The search is greedy. It takes one failing pair, and the edits of the lowest [`Rank`] that
//! the policy allows for it. It lists their fixes with the least visible first (`choose`), and
//! keeps the first that leaves the project better off. If no single fix makes the pair pass, it
//! moves one colour half of the way. Only then does it try the next rank. It never backtracks, so
//! it can give up on a project that has a solution.
//!
//! Each fix is made in memory (`pending`, `rewrite`, `splice`), and the project is then opened
//! again. Side effects, such as an image no longer matching its palette, are thus seen at once.

mod choose;
pub mod pending;
pub mod rewrite;
pub mod splice;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::fmt;
use std::path::Path;

use gridsprite_compile::pipeline::Progress;
use gridsprite_compile::resolve::pair::Pair;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_compile::suggest::cost::Costs;
use gridsprite_compile::suggest::edit::{Edit, EditKind};
use gridsprite_compile::suggest::fix::Fix;
use gridsprite_compile::suggest::policy::{Baseline, Policy};
use gridsprite_compile::suggest::rank::Rank;
use gridsprite_model::diagnostic::Diagnostics;
use gridsprite_model::name::Name;

use self::choose::FixFinder;
use self::pending::PendingEdits;

/// The most failing pairs that are attempted. More call for new rules or palettes, and are slow.
const MOST_FAILURES: usize = 500;

/// How many failures are compared, to pick the one to fix next.
const LOOK_AHEAD: usize = 12;

/// Why the search gave up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FixError {
    TooManyFailures,
    NoFix,
}

/// Runs the search for one project.
pub struct Fixer<'a> {
    pub manifest: &'a Path,
    /// Limits the search to the theme of this name, and to the colours in its own file. The second
    /// item is a model theme, which says which of two equally light colours should become the
    /// lighter.
    pub only: Option<(&'a Name, &'a Theme)>,
    pub progress: &'a dyn Progress,
}

/// A project as it would be with some edits saved.
pub struct EditedProject {
    pub pending: PendingEdits,
    pub project: Project,
    /// The diagnostics from opening it.
    pub findings: Diagnostics,
    /// The one theme that is being fixed. `None` means all of them.
    only: Option<Theme>,
}

impl Fixer<'_> {
    /// Opens the project with these edits. Fails if it has errors that no change of colour could
    /// fix.
    pub fn open(&self, pending: PendingEdits) -> Result<EditedProject, Diagnostics> {
        let mut faults = Diagnostics::default();
        let Some(project) = pending.open(self.manifest, &(), &mut faults) else {
            return Err(faults);
        };
        let only = self.only.and_then(|(name, _)| project.find_theme(Some(name), &mut faults));
        let is_whole = match self.only {
            Some(_) => only.is_some() && project.can_be_shown(&faults),
            None => faults.errors() == 0,
        };
        if is_whole {
            Ok(EditedProject { pending, project, findings: faults, only })
        } else {
            Err(faults)
        }
    }

    /// Updates each `rgb565` pin that no longer matches its colour.
    pub fn update_pins(&self, edited: EditedProject) -> Result<EditedProject, FixError> {
        let mut pending = edited.pending.clone();
        pending.update_pins(&edited.project).map_err(|_| FixError::NoFix)?;
        if pending.changes.is_empty() {
            Ok(edited)
        } else {
            self.open(pending).map_err(|_| FixError::NoFix)
        }
    }

    /// Makes fixes until every pair passes. A project that passes already is returned unchanged.
    pub fn fix_all(&self, mut edited: EditedProject) -> Result<EditedProject, FixError> {
        let total = edited.failures().len();
        if total > MOST_FAILURES {
            return Err(FixError::TooManyFailures);
        }
        let mut baseline = Baseline::of(edited.themes().iter().chain(&edited.unlisted_themes()));
        loop {
            let left = edited.failures().len();
            if left == 0 {
                return Ok(edited);
            }
            self.progress.at("Mending", total.saturating_sub(left), total);
            (edited, baseline) = self.step(&edited, &baseline).ok_or(FixError::NoFix)?;
        }
    }

    /// Makes one fix, which makes a failing pair pass or brings it closer to passing.
    fn step(
        &self,
        edited: &EditedProject,
        baseline: &Baseline,
    ) -> Option<(EditedProject, Baseline)> {
        let project = &edited.project;
        let pairs = edited.pairs();
        let themes: Vec<&Theme> = edited.themes().iter().collect();
        let unlisted = edited.unlisted_themes();
        let all: Vec<&Theme> = edited.themes().iter().chain(&unlisted).collect();
        let policy = Policy { project, themes: &all, baseline };
        let costs = Costs { project, themes: &themes, pairs: &pairs };
        let (index, allowed) = edited.most_constrained(&pairs, policy)?;

        Rank::ALL.into_iter().find_map(|rank| {
            let of_rank = allowed.iter().filter(|(its_rank, _)| *its_rank == rank);
            let edits: Vec<Edit<'_>> = of_rank.map(|(_, edit)| edit.clone()).collect();
            let like = self.only.map(|(_, like)| like);
            let finder = FixFinder { costs, edits: &edits, like };
            // The model's order of lightness is only a preference. Drop it if nothing else works.
            let unordered = like.map(|_| FixFinder { like: None, ..finder });
            let mut finders = [finder].into_iter().chain(unordered);
            let (fix, next) = finders.find_map(|finder| self.improve(edited, &finder, index))?;
            let mut baseline = baseline.clone();
            baseline.added.record(&fix.edit, rank);
            Some((next, baseline))
        })
    }

    /// Makes the first of the finder's fixes for the pair at `index` that leaves the project better
    /// off.
    fn improve<'a>(
        &self,
        edited: &EditedProject,
        finder: &FixFinder<'a>,
        index: usize,
    ) -> Option<(Fix<'a>, EditedProject)> {
        let (failure, badness) = (&finder.costs.pairs[index], edited.badness(index));
        let tried = |fix: Fix<'a>| {
            let mut pending = edited.pending.clone();
            pending.apply(&fix, &edited.project).ok()?;
            let next = self.open(pending).ok().filter(|next| next.badness(index) < badness)?;
            Some((fix, next))
        };
        let fixed = finder.full_fixes(failure).into_iter().find_map(tried);
        fixed.or_else(|| finder.half_steps(failure).into_iter().find_map(tried))
    }
}

impl EditedProject {
    /// Returns the themes that are being fixed.
    pub fn themes(&self) -> &[Theme] {
        self.only.as_ref().map_or(&self.project.themes, std::slice::from_ref)
    }

    /// Returns the themes that are not being fixed, and that a fix must still respect.
    fn unlisted_themes(&self) -> Vec<Theme> {
        if self.only.is_some() { Vec::new() } else { self.project.unlisted_themes() }
    }

    /// Lists the themes' pairs in the order in which to fix them. Mixed themes come first, since
    /// they leave the least choice. A base comes before its heirs, since fixing it may fix them too.
    fn pairs(&self) -> Vec<Pair<'_>> {
        let mut themes: Vec<&Theme> = self.themes().iter().collect();
        themes.sort_by_key(|theme| (!theme.palettes.is_mixed(), theme.palettes.depth()));
        themes.into_iter().flat_map(Theme::every_pair).collect()
    }

    /// Returns true if the search may write this edit, rather than only suggest it. It never
    /// redraws art or edits another tool's file.
    fn may_make(&self, edit: &Edit<'_>) -> bool {
        let own_file = self.only.as_ref().map(|theme| theme.palettes.background.file());
        match edit.kind {
            EditKind::Recolor => {
                (edit.is_override || edit.line().source.is_toml())
                    && own_file.is_none_or(|file| file == edit.file())
            }
            EditKind::Repoint(step) => {
                let mut groups = self.project.groups.iter();
                own_file.is_none() && groups.all(|it| it.slots_to_redraw(&step.span).is_none())
            }
        }
    }

    /// Picks the failure to fix next, and returns its index in `pairs` with the edits for it. Of the
    /// first few failures, it is the one whose best edit has the highest rank. That edit has to be
    /// made anyway, and it may spare the others theirs.
    fn most_constrained<'a>(
        &self,
        pairs: &[Pair<'a>],
        policy: Policy<'a>,
    ) -> Option<(usize, Vec<(Rank, Edit<'a>)>)> {
        let failures = pairs.iter().enumerate().filter(|(_, pair)| !pair.passes());
        let with_edits = failures.take(LOOK_AHEAD).map(|(index, pair)| {
            let mut allowed = policy.candidates(pair, pair.subject).allowed;
            allowed.retain(|(_, edit)| self.may_make(edit));
            (index, allowed)
        });
        with_edits.min_by_key(|(_, allowed)| Reverse(allowed.first().map(|(rank, _)| *rank)))
    }

    pub fn failures(&self) -> Vec<Pair<'_>> {
        self.themes().iter().flat_map(Theme::pairs).filter(|pair| !pair.passes()).collect()
    }

    /// Returns how many pairs fail, and by how much the one at `index` does. Every step must lower
    /// this, which is why the search ends.
    fn badness(&self, index: usize) -> (usize, f64) {
        let pairs = self.pairs();
        let failures = pairs.iter().filter(|pair| !pair.passes()).count();
        (failures, pairs.get(index).map_or(0.0, |pair| (1.0 - pair.margin()).max(0.0)))
    }
}

impl fmt::Display for FixError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManyFailures => {
                write!(f, "over {MOST_FAILURES} pairs fail, which is too many to mend")
            }
            Self::NoFix => f.write_str("no edits were found that pass"),
        }
    }
}
