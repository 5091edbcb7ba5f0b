//! Finds the nearest other slot that passes all of a failing colour's rules.

use gridsprite_model::palette::Slot;

use super::edit::{Edit, EditKind};
use super::fix::{Fix, NewValue};
use super::grounds::Grounds;
use super::search::distance_from;
use crate::resolve::color::ResolvedColor;
use crate::resolve::pair::Pair;
use crate::resolve::project::Project;
use crate::resolve::theme::Theme;

/// Finds the nearest slot that `edit` can name so that none of the `pairs` that it reaches fails.
/// An edit that recolours a slot names none.
pub fn fix<'a>(project: &Project, pairs: &[Pair<'_>], edit: &Edit<'a>) -> Option<Fix<'a>> {
    if matches!(edit.kind, EditKind::Recolor) {
        return None;
    }
    let reach = Reach::new(project, pairs, edit);
    let redrawn = project.groups.iter().find_map(|group| group.slots_to_redraw(edit.line()));
    let away = distance_from(edit.target.typed());
    let held = edit.palette().numbered().take(reach.slots);
    let mut slots: Vec<(f32, Slot)> = held.map(|(slot, it)| (away(*it.color), slot)).collect();
    slots.retain(|(_, slot)| redrawn.is_none_or(|allowed| allowed.contains(&slot.0)));
    slots.sort_by(|a, b| a.0.total_cmp(&b.0));

    let mut trials =
        slots.into_iter().map(|(_, slot)| Fix { edit: edit.clone(), value: NewValue::Slot(slot) });
    trials.find(|fix| reach.allows(fix, project))
}

/// The pairs and inks that one edit affects. They are found once, however many slots are tried.
struct Reach<'a> {
    pairs: Vec<&'a Pair<'a>>,
    inks: Vec<&'a ResolvedColor>,
    grounds: Grounds<'a>,
    /// The length of the shortest palette that would have to hold the slot.
    slots: usize,
}

impl<'a> Reach<'a> {
    fn new(project: &'a Project, pairs: &'a [Pair<'a>], edit: &Edit<'_>) -> Self {
        let is_reached = |color: &ResolvedColor| edit.moves(color);
        let pairs: Vec<&Pair<'_>> =
            pairs.iter().filter(|pair| pair.both().into_iter().any(is_reached)).collect();
        let inks = project.themes.iter().flat_map(Theme::every_ink).filter(|ink| is_reached(ink));
        let colors = project
            .themes
            .iter()
            .flat_map(Theme::all_colors)
            .chain(pairs.iter().flat_map(|pair| pair.both()));
        let lengths = colors.filter_map(|color| Some(edit.palette_for(color)?.slots.len()));
        let grounds = Grounds::reached_by(edit, &project.themes);
        Self { slots: lengths.min().unwrap_or(usize::MAX), inks: inks.collect(), grounds, pairs }
    }

    fn allows(&self, fix: &Fix<'_>, project: &Project) -> bool {
        self.pairs.iter().all(|pair| fix.lets_pass(pair, &project.display))
            && self.grounds.stay_apart(|ground| fix.shown(ground, &project.display))
            && !self.inks.iter().any(|ink| project.loses_ink(fix.shown(ink, &project.display)))
    }
}
