//! Finds the placings that pass, one at a time. The first is the best. Each of the others is the
//! best that clearly differs from all before it, so none depends on how many are asked for.

use std::path::{Path, PathBuf};

use gridsprite_compile::pipeline::Progress;
use gridsprite_compile::resolve::screen::Item;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::diagnostic::Diagnostics;

use super::anneal::Finalists;
use super::destination::Destination;
use super::failure;
use super::place::Placer;
use super::placing::Placing;
use super::request::AdoptRequest;
use crate::autofix::{EditedProject, Fixer};
use crate::measured::MeasuredProject;
use crate::render::canvas::{Canvas, TooLarge};

/// The search for one palette's placings.
pub struct Choices<'a> {
    request: &'a AdoptRequest<'a>,
    destination: Destination,
    like: Theme,
    placer: Placer,
    /// How many choices have been found.
    found: usize,
}

/// One way to adopt the palette.
pub struct Choice {
    /// The project with the new palette's file added. Its `themes()` gives only the new theme.
    pub edited: EditedProject,
    /// True if some colours are not as the adopted file has them.
    pub is_nudged: bool,
    /// Describes the changes of colour with which `--nudge` would give a much better look. Only a
    /// first choice that was not allowed to nudge has them.
    pub missed_nudges: Option<String>,
}

impl Choice {
    fn new(edited: EditedProject) -> Self {
        Self { is_nudged: !edited.pending.changes.is_empty(), edited, missed_nudges: None }
    }

    pub fn theme(&self) -> &Theme {
        &self.edited.themes()[0]
    }

    /// Draws one picture to judge the choice by. If there is a board, the picture has it, since that
    /// is where choices differ.
    pub fn picture(&self) -> Result<Canvas, TooLarge> {
        let project = &self.edited.project;
        let pictures = MeasuredProject { project, sizes: Vec::new() };
        let mut items = project.screens.all.iter().take(1).flat_map(|screen| &screen.items);
        if !items.any(|item| matches!(item, Item::Board { .. }))
            && let Some(board) = pictures.board(self.theme())?
        {
            return Ok(board);
        }
        pictures.showcase(self.theme())
    }
}

impl<'a> Choices<'a> {
    /// Opens the project and prepares the search, or reports why the palette cannot be added.
    pub fn new(
        request: &'a AdoptRequest<'a>,
        progress: &dyn Progress,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let AdoptRequest { files, manifest, file, source, name, held, .. } = request;
        let destination = Destination::find(&**files, manifest, file, name, diagnostics)?;
        let (project, like) = request.open(&destination, progress, diagnostics)?;
        let placer = Placer::new(&project, &like, source, name, held, diagnostics)?;
        Some(Self { request, destination, like, placer, found: 0 })
    }

    /// Returns the path of the new palette's file.
    pub fn path(&self) -> &Path {
        &self.destination.path
    }

    /// Returns the theme whose look is kept.
    pub fn like(&self) -> &Theme {
        &self.like
    }

    /// Lists the files of the adopted palette and of the model, which must not be overwritten.
    pub fn inputs(&self) -> Vec<PathBuf> {
        [self.request.source.files(), self.like.palettes.background.files()].concat()
    }

    /// Counts the choices that have been found so far.
    pub fn found(&self) -> usize {
        self.found
    }

    /// Finds the next choice. Returns `None` if there are no more, and reports why if there was not
    /// even one. `wanted` is only for the progress line.
    pub fn find_next(
        &mut self,
        wanted: usize,
        progress: &dyn Progress,
        diagnostics: &mut Diagnostics,
    ) -> Option<Choice> {
        progress.at("Placing", self.found, if wanted > 1 { wanted } else { 0 });
        let (placing, mut choice) = match self.placer.search() {
            Finalists { passing: Some(passing), near_miss } => {
                self.keep_or_nudge(passing, near_miss, diagnostics)?
            }
            Finalists { passing: None, near_miss } => self.rescue(near_miss?, diagnostics)?,
        };
        diagnostics.ok(self.destination.complete(&mut choice.edited.pending))?;
        self.placer.exclude(&placing);
        self.found += 1;
        Some(choice)
    }

    /// Takes the placing that passes as it is, unless nudging the near miss is allowed and better.
    fn keep_or_nudge(
        &self,
        passing: Placing,
        near_miss: Option<Placing>,
        diagnostics: &mut Diagnostics,
    ) -> Option<(Placing, Choice)> {
        let mut missed_nudges = None;
        if let Some(near_miss) = near_miss.filter(|_| self.request.may_nudge || self.found == 0)
            && let Ok(nudged) = self.fixer().fix_all(self.open(&near_miss, diagnostics)?)
            && self.placer.is_worth_nudging(&nudged.themes()[0], &near_miss, &passing)
        {
            if self.request.may_nudge {
                return Some((near_miss, Choice::new(nudged)));
            }
            missed_nudges = Some(failure::nudges(&nudged.pending.changes));
        }
        let edited = self.open(&passing, diagnostics)?;
        Some((passing, Choice { missed_nudges, ..Choice::new(edited) }))
    }

    /// Nudges the best placing, given that none passes as it is.
    fn rescue(&self, best: Placing, diagnostics: &mut Diagnostics) -> Option<(Placing, Choice)> {
        let AdoptRequest { name, held, may_nudge, .. } = self.request;
        let is_first = self.found == 0;
        if !is_first && !may_nudge {
            return None;
        }
        let placed = self.open(&best, diagnostics)?;
        let failures = placed.failures();
        if let Some(error) = failure::conflicting_sets(&failures, held) {
            diagnostics.extend(is_first.then_some(error));
            return None;
        }
        // A placing can break no rule and still be refused, if an engine would lose an ink.
        let error = (!failures.is_empty()).then(|| failure::no_placing(name, &failures, held));
        let nudged = self.fixer().fix_all(placed);
        if let Some(error) = error.filter(|_| !may_nudge || nudged.is_err()) {
            diagnostics.extend(is_first.then(|| failure::advise(error, &nudged, held)));
            return None;
        }
        Some((best, Choice::new(nudged.ok()?)))
    }

    /// Opens the project as it would be with this placing's palette added.
    fn open(&self, placing: &Placing, diagnostics: &mut Diagnostics) -> Option<EditedProject> {
        let text = self.destination.text(&self.placer.palette(placing));
        let mut pending = self.destination.pending(self.request.files.clone());
        pending.overlay.edits.insert(self.path(), text.into_bytes());
        self.fixer().open(pending).map_err(|faults| diagnostics.extend(faults.iter().cloned())).ok()
    }

    fn fixer(&self) -> Fixer<'_> {
        let only = Some((&self.request.name, &self.like));
        Fixer { manifest: self.request.manifest, only, progress: &() }
    }
}
