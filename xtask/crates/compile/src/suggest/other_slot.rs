//! Finds the nearest other slot that passes all of a failing colour's rules.

use std::collections::HashSet;

use gridsprite_model::palette::Slot;

use super::edit::Edit;
use super::fix::{Fix, NewValue};
use super::search::distance_from;
use crate::resolve::color::ResolvedColor;
use crate::resolve::pair::Pair;
use crate::resolve::project::Project;
use crate::resolve::theme::Theme;

/// Finds the nearest slot that `edit` can name so that none of the `pairs` that it reaches fails.
pub fn fix<'a>(project: &Project, pairs: &[Pair<'_>], edit: &Edit<'a>) -> Option<Fix<'a>> {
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
    /// Each two different grounds of a theme, of which the edit moves the first.
    grounds: Vec<[&'a ResolvedColor; 2]>,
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
        let mut grounds: Vec<[&ResolvedColor; 2]> = Vec::new();
        for theme in &project.themes {
            let mut seen = HashSet::new();
            let distinct = theme.backgrounds().filter(|it| seen.insert((it.shown, is_reached(it))));
            let (moved, fixed): (Vec<_>, Vec<_>) = distinct.partition(|it| is_reached(it));
            for one in moved {
                let others = fixed.iter().filter(|other| other.shown != one.shown);
                grounds.extend(others.map(|other| [one, *other]));
            }
        }
        Self { slots: lengths.min().unwrap_or(usize::MAX), inks: inks.collect(), grounds, pairs }
    }

    fn allows(&self, fix: &Fix<'_>, project: &Project) -> bool {
        // No rule need keep a page apart from its cards, but giving them one colour erases the cards.
        let merges = |[moved, other]: &[&ResolvedColor; 2]| {
            fix.shown(moved, &project.display) == other.shown
        };
        self.pairs.iter().all(|pair| fix.lets_pass(pair, &project.display))
            && !self.grounds.iter().any(merges)
            && !self.inks.iter().any(|ink| project.loses_ink(fix.shown(ink, &project.display)))
    }
}
