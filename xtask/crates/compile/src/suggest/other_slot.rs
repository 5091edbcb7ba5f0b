//! Finds the nearest other slot that passes all of a failing colour's rules.

use gridsprite_model::palette::Slot;
use gridsprite_model::vision::oklab_distance_from;

use super::edit::Edit;
use super::fix::{Change, Fix};
use crate::resolve::color::{LookupStep, ResolvedColor};
use crate::resolve::pair::Pair;
use crate::resolve::project::Project;
use crate::resolve::theme::Theme;

/// Finds the nearest passing slot for each way to edit a step. None of the `pairs` that a fix
/// reaches may fail.
pub fn fixes<'a>(
    project: &Project,
    pairs: &[Pair<'_>],
    target: &'a ResolvedColor,
    step: &'a LookupStep,
) -> Vec<Fix<'a>> {
    let palette = &*step.palette;
    let redrawn = project.groups.iter().find_map(|group| group.slots_to_redraw(&step.span));
    let away = oklab_distance_from(target.typed());
    let mut slots: Vec<(f32, Slot)> =
        palette.numbered().map(|(slot, entry)| (away(*entry.color), slot)).collect();
    slots.retain(|(_, slot)| redrawn.is_none_or(|allowed| allowed.contains(&slot.0)));
    slots.sort_by(|a, b| a.0.total_cmp(&b.0));

    let mut fixes: Vec<Fix<'a>> = Vec::new();
    for edit in Edit::ways(&step.span, step.role.as_ref().map(|_| palette)) {
        let reach = Reach::new(project, pairs, edit);
        let held = slots.iter().filter(|(_, slot)| slot.index() < reach.slots);
        let mut trials =
            held.map(|&(_, slot)| Fix { target, edit, change: Change::Slot(step, slot) });
        fixes.extend(trials.find(|fix| reach.allows(fix, project)));
    }
    fixes
}

/// The pairs and inks that one edit affects. They are found once, however many slots are tried.
struct Reach<'a> {
    pairs: Vec<&'a Pair<'a>>,
    inks: Vec<&'a ResolvedColor>,
    /// The length of the shortest palette that would have to hold the slot.
    slots: usize,
}

impl<'a> Reach<'a> {
    fn new(project: &'a Project, pairs: &'a [Pair<'a>], edit: Edit<'_>) -> Self {
        let is_reached = |color: &ResolvedColor| edit.palette_for(color).is_some();
        let pairs: Vec<&Pair<'_>> =
            pairs.iter().filter(|pair| pair.both().into_iter().any(is_reached)).collect();
        let inks = project.themes.iter().flat_map(Theme::every_ink).filter(|ink| is_reached(ink));
        let colors = project
            .themes
            .iter()
            .flat_map(Theme::all_colors)
            .chain(pairs.iter().flat_map(|pair| pair.both()));
        let lengths = colors.filter_map(|color| Some(edit.palette_for(color)?.slots.len()));
        Self { slots: lengths.min().unwrap_or(usize::MAX), inks: inks.collect(), pairs }
    }

    fn allows(&self, fix: &Fix<'_>, project: &Project) -> bool {
        self.pairs.iter().all(|pair| fix.lets_pass(pair, &project.display))
            && !self.inks.iter().any(|ink| project.loses_ink(fix.shown(ink, &project.display)))
    }
}
