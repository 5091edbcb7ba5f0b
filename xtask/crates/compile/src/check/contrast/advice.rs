//! Turns the fixes that [`crate::suggest`] finds for the failures of one cause into lines of help.

use std::cmp::Ordering;
use std::collections::HashMap;

use gridsprite_model::palette::Slot;
use gridsprite_model::source::Span;

use super::blame::Failure;
use super::wording::listed;
use crate::resolve::color::ColorOrigin;
use crate::suggest::cost::Costs;
use crate::suggest::edit::{Edit, EditKind};
use crate::suggest::fix::{Fix, NewValue};
use crate::suggest::policy::{Candidates, Obstacle, Policy};
use crate::suggest::rank::Rank;
use crate::suggest::search::Search;
use crate::suggest::text::{FixText, NewEntry, TextChange};
use crate::suggest::{other_color, other_slot};

/// Suggestions stop after this many pairs. More would be slow, and the palette needs a rethink.
const MOST_PAIRS: usize = 64;
/// They also stop once a run has tried this many colours. A search that finds none tries 65,536.
const MOST_TRIED: usize = 400_000;
/// An error gets no further pair's suggestions once it has this many, so that it fits on a screen.
const ENOUGH_HINTS: usize = 3;

/// What tells one colour search from another: its line, palette and slot, and whether it overrides.
type SearchKey<'a> = (&'a Span, &'a str, Slot, bool);

pub(super) struct Advisor<'a> {
    policy: Policy<'a>,
    costs: Costs<'a>,
    /// How many failing pairs have been searched for.
    advised: usize,
    colors: HashMap<SearchKey<'a>, Option<NewValue>>,
    search: Search,
}

impl<'a> Advisor<'a> {
    pub fn new(policy: Policy<'a>, costs: Costs<'a>) -> Self {
        Self { policy, costs, advised: 0, colors: HashMap::new(), search: Search::everywhere() }
    }

    /// Suggests fixes for the failures of one cause, or says why there are none.
    pub fn suggest(&mut self, failures: &[Failure<'a>]) -> Vec<String> {
        let display = self.policy.project.display;
        let colors = failures.iter().flat_map(|failure| failure.pair.both());
        let mut palettes = colors.filter(|it| it.origin == ColorOrigin::Slot).map(|it| &it.palette);
        let foreign = palettes.find(|palette| palette.is_foreign());
        let mut help: Vec<String> = foreign.iter().map(|it| it.adoption_advice()).collect();

        let mut fixes: Vec<Fix<'a>> = Vec::new();
        for failure in failures {
            let Failure { pair, culprit, .. } = failure;
            if fixes.len() >= ENOUGH_HINTS {
                break;
            }
            if fixes.iter().any(|fix| fix.lets_pass(pair, &display)) {
                continue;
            }
            if self.advised >= MOST_PAIRS || self.search.tried >= MOST_TRIED {
                help.push("mend the errors above to get suggestions for this one".to_owned());
                break;
            }
            self.advised += 1;
            let candidates = self.policy.candidates(pair, culprit.color);
            let found = self.best_fixes(&candidates);
            if found.is_empty() {
                help.extend(Self::why_none(failure, &candidates));
                break;
            }
            help.extend(found.iter().map(|(_, fix)| self.describe(fix)));
            // Say why a colour that the theme chose has to give way.
            if found[0].0 == Rank::OwnColor && fixes.is_empty() {
                help.extend(obstacles(&candidates));
            }
            fixes.extend(found.into_iter().map(|(_, fix)| fix));
        }
        help
    }

    /// Finds the best other slot, the best colour for a role and the best colour for a slot, and
    /// sorts them with the best first.
    fn best_fixes(&mut self, candidates: &Candidates<'a>) -> Vec<(Rank, Fix<'a>)> {
        let Costs { project, pairs, .. } = self.costs;
        let [mut slots, mut literals, mut colors]: [Vec<(Rank, Fix<'a>)>; 3] = Default::default();
        for (rank, edit) in &candidates.allowed {
            let slot = other_slot::fix(project, pairs, edit);
            let found = match edit.kind {
                EditKind::Repoint(_) => &mut literals,
                EditKind::Recolor => &mut colors,
            };
            // The edits are in order of rank, and a search for a colour is slow.
            let is_outranked = found.first().is_some_and(|(best, _)| best < rank);
            if !is_outranked && self.costs.wants_a_color(edit, slot.as_ref()) {
                found.extend(self.nearest_color(edit).map(|fix| (*rank, fix)));
            }
            slots.extend(slot.map(|fix| (*rank, fix)));
        }
        let best =
            |fixes: Vec<(Rank, Fix<'a>)>| fixes.into_iter().min_by(|a, b| self.compare(a, b));
        let mut found = Vec::from_iter([slots, literals, colors].into_iter().filter_map(best));
        found.sort_by(|a, b| self.compare(a, b));

        let Some(lowest) = found.first().map(|(rank, _)| *rank) else { return found };
        let has_a_color = found.iter().any(|(_, fix)| matches!(fix.edit.kind, EditKind::Recolor));
        let mut is_first = true;
        found.retain(|(rank, fix)| {
            let is_kept = match fix.edit.kind {
                // A colour outside the palette is worth naming only as the best fix.
                _ if fix.spells_a_role() => is_first,
                // Giving up a chosen colour altogether is worse than any change of colour.
                EditKind::Repoint(_) => *rank < Rank::OwnColor || !has_a_color,
                // A theme that extends another was written for the sake of its own colours. Changing
                // those is not suggested while there is another way.
                EditKind::Recolor => {
                    *rank < Rank::OwnColor || *rank == lowest || fix.edit.palette().bases.is_empty()
                }
            };
            is_first = false;
            is_kept
        });
        found
    }

    /// Orders fixes by rank, and then by cost.
    fn compare(&self, one: &(Rank, Fix<'_>), other: &(Rank, Fix<'_>)) -> Ordering {
        let by_cost = || self.costs.of(&one.1).total_cmp(&self.costs.of(&other.1));
        one.0.cmp(&other.0).then_with(by_cost)
    }

    fn nearest_color(&mut self, edit: &Edit<'a>) -> Option<Fix<'a>> {
        let key = (edit.line(), edit.palette().name.as_str(), edit.target.slot, edit.is_override);
        // The search may have been made for another role of the same slot.
        let value = *self.colors.entry(key).or_insert_with(|| {
            let Costs { project, pairs, .. } = self.costs;
            other_color::fix(project, pairs, edit, &mut self.search).map(|fix| fix.value)
        });
        Some(Fix { edit: edit.clone(), value: value? })
    }

    fn why_none(failure: &Failure<'_>, candidates: &Candidates<'_>) -> Vec<String> {
        let [subject, other] = failure.pair.both().map(|color| &color.label);
        let theme = &failure.theme.name;
        let mut reasons = vec![format!(
            "in {theme}, no other slot and no new colour, for {subject} or {other}, passes every rule"
        )];
        reasons.extend(obstacles(candidates));
        let is_held = |obstacle: &Obstacle| matches!(obstacle, Obstacle::Passes(_));
        if failure.theme.palettes.is_mixed() && candidates.obstacles.iter().any(is_held) {
            reasons
                .push(format!("give {theme} a palette of its own, which extends one of those two"));
        }
        reasons
    }

    /// Names the other roles that a fix changes along with its target, as "(also for `a` and `b`)".
    fn shared_with(&self, edit: &Edit<'_>) -> String {
        let roles = self.costs.themes.iter().flat_map(|theme| &theme.roles);
        let others = roles.filter(|role| edit.moves(role) && role.label != edit.target.label);
        let names = listed(others.map(|role| role.label.to_string()));
        if names.is_empty() { names } else { format!(" (also for {names})") }
    }

    fn describe(&self, fix: &Fix<'_>) -> String {
        let Fix { edit, value } = fix;
        let (label, palette) = (&edit.target.label, edit.palette());
        let text = FixText::of(fix, self.policy.project);
        let mut action = match &text.change {
            TextChange::Add(entry) => add(entry),
            TextChange::Replace(line, new) => self.replace(fix, line, new),
        };
        if let Some((_, packed)) = text.pin {
            action += &format!(" and pin it to `0x{packed:04X}`");
        }
        if !text.shields.is_empty() {
            let heirs = listed(text.shields.iter().map(|entry| entry.palette.name.to_string()));
            let entries: Vec<String> = text.shields.iter().map(add).collect();
            action += &format!("; to keep {heirs} unchanged, {}", entries.join(", and "));
        }
        let shared = self.shared_with(edit);
        match *value {
            NewValue::Slot(slot) => {
                let (name, color) = (palette.describe(slot), &palette.slot(slot).color);
                format!(
                    "the nearest slot that passes for {label} is {name}, {color}{shared}: {action}"
                )
            }
            NewValue::Color(color) => {
                let role = if fix.spells_a_role() { "the role " } else { "" };
                format!(
                    "the nearest colour that passes for {role}{label} is {color}{shared}: {action}"
                )
            }
        }
    }

    /// Says how to change a line, which may be in art or in another tool's palette file.
    fn replace(&self, fix: &Fix<'_>, line: &Span, new: &str) -> String {
        let groups = &self.policy.project.groups;
        let is_drawn = groups.iter().any(|group| group.slots_to_redraw(line).is_some());
        match fix.value {
            NewValue::Slot(_) if line.source.text.is_empty() => {
                format!("repaint those pixels, first in {line:?}")
            }
            NewValue::Slot(slot) if is_drawn => {
                format!("redraw the group's pixels like {line:?} with `{:x}`", slot.0)
            }
            NewValue::Color(_) if !line.source.is_toml() => {
                format!("set slot {} to it in {}", fix.edit.target.slot, line.source.name)
            }
            _ => format!("write `{new}` at {line:?}"),
        }
    }
}

/// Says what stands in the way of the edits that are not allowed, if anything does.
fn obstacles(candidates: &Candidates<'_>) -> Option<String> {
    let all: Vec<String> = candidates.obstacles.iter().map(Obstacle::to_string).collect();
    (!all.is_empty()).then(|| format!("a fix may not change {}", all.join(", or ")))
}

fn add(entry: &NewEntry<'_>) -> String {
    format!("add `{}` to [{}] in {}", entry.text, entry.table(), entry.palette.file())
}
