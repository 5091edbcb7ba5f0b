//! Turns the fixes that [`crate::suggest`] finds for the failures of one cause into lines of help.

use std::cmp::Ordering;
use std::collections::HashMap;

use gridsprite_model::palette::Slot;
use gridsprite_model::source::Span;

use super::blame::Failure;
use super::wording::listed;
use crate::resolve::color::ColorOrigin;
use crate::resolve::pair::Pair;
use crate::suggest::edit::{Edit, EditKind};
use crate::suggest::fix::{Fix, NewValue};
use crate::suggest::policy::{Candidates, Policy};
use crate::suggest::rank::Rank;
use crate::suggest::search::{Search, distance_from};
use crate::suggest::text::{FixText, NewEntry, TextChange};
use crate::suggest::{other_color, other_slot};

/// Suggestions stop after this many pairs. More would be slow, and the palette needs a rethink.
const MOST_PAIRS: usize = 64;
/// No new colour search starts once a run has tried this many colours.
const MOST_TRIED: usize = 200_000;
/// An error gets no further pair's suggestions once it has this many, so that it fits on a screen.
const ENOUGH_HINTS: usize = 3;

/// What tells one colour search from another: its line, palette and slot, and whether it overrides.
type SearchKey<'a> = (&'a Span, &'a str, Slot, bool);

pub(super) struct Advisor<'a> {
    policy: Policy<'a>,
    /// The pairs of every theme, none of which a fix may break.
    pairs: Vec<Pair<'a>>,
    /// How many failing pairs have been searched for.
    advised: usize,
    colors: HashMap<SearchKey<'a>, Option<Fix<'a>>>,
    search: Search,
}

impl<'a> Advisor<'a> {
    pub fn new(policy: Policy<'a>) -> Self {
        let pairs = policy.themes.iter().flat_map(|theme| theme.pairs()).collect();
        Self { policy, pairs, advised: 0, colors: HashMap::new(), search: Search::everywhere() }
    }

    /// Suggests fixes for the failures of one cause, or says why there are none.
    pub fn suggest(&mut self, failures: &[Failure<'a>]) -> Vec<String> {
        let display = self.policy.project.display;
        let colors = failures.iter().flat_map(|failure| failure.pair.both());
        let mut palettes = colors.filter(|it| it.origin == ColorOrigin::Slot).map(|it| &it.palette);
        let foreign = palettes.find(|palette| palette.is_foreign());
        let mut help: Vec<String> = foreign.iter().map(|it| it.adoption_advice()).collect();

        let mut fixes: Vec<Fix<'a>> = Vec::new();
        for Failure { pair, culprit, .. } in failures {
            if fixes.len() >= ENOUGH_HINTS {
                break;
            }
            if fixes.iter().any(|fix| fix.lets_pass(pair, &display)) {
                continue;
            }
            if self.advised >= MOST_PAIRS {
                help.push("mend the errors above to get suggestions for this one".to_owned());
                break;
            }
            self.advised += 1;
            let candidates = self.policy.candidates(pair, culprit.color);
            let found = self.best_fixes(&candidates);
            if found.is_empty() {
                help.extend(self.why_none(pair, &candidates));
                break;
            }
            help.extend(found.iter().map(|fix| self.describe(fix)));
            fixes.extend(found);
        }
        help
    }

    /// Finds the best other slot and the best new colour, with the better one first.
    fn best_fixes(&mut self, candidates: &Candidates<'a>) -> Vec<Fix<'a>> {
        let (repointings, recolorings): (Vec<_>, Vec<_>) =
            candidates.allowed.iter().partition(|(_, it)| matches!(it.kind, EditKind::Repoint(_)));
        let slot = self.best_slot(&repointings);
        // A theme that extends another was written for the sake of its own colours. Changing those
        // is not suggested while there is another way.
        let has_another_way = slot.as_ref().is_some_and(|(rank, _)| *rank < Rank::OwnColor);
        let is_needless = |rank: Rank, edit: &Edit<'_>| {
            rank == Rank::OwnColor && has_another_way && !edit.palette().bases.is_empty()
        };
        let color = (recolorings.into_iter())
            .filter(|(rank, edit)| !is_needless(*rank, edit))
            .find_map(|(rank, edit)| Some((*rank, self.nearest_color(edit)?)));
        // Giving up a chosen colour altogether is worse than any change of colour.
        let slot = slot.filter(|_| has_another_way || color.is_none());

        // If the best fix would be a far slot, offer the role a near colour too.
        let is_best = |rank: Rank| color.as_ref().is_none_or(|(of_color, _)| rank < *of_color);
        let literal = (slot.as_ref())
            .filter(|(rank, fix)| is_best(*rank) && self.moved(fix) > other_slot::FAR)
            .filter(|(_, fix)| fix.edit.can_spell_a_color(self.policy.project))
            .and_then(|(rank, fix)| Some((*rank, self.nearest_color(&fix.edit)?)));

        let mut found: Vec<(Rank, Fix<'a>)> =
            [slot, literal, color].into_iter().flatten().collect();
        found.sort_by(|a, b| self.compare(a, b));
        found.into_iter().map(|(_, fix)| fix).collect()
    }

    /// Finds the repointing of the lowest rank that moves its colour least.
    fn best_slot(&self, edits: &[&(Rank, Edit<'a>)]) -> Option<(Rank, Fix<'a>)> {
        let project = self.policy.project;
        let fixes = edits
            .iter()
            .filter_map(|(rank, edit)| Some((*rank, other_slot::fix(project, &self.pairs, edit)?)));
        fixes.min_by(|a, b| self.compare(a, b))
    }

    /// Orders fixes by rank, and then by how far they move their colours.
    fn compare(&self, one: &(Rank, Fix<'_>), other: &(Rank, Fix<'_>)) -> Ordering {
        one.0.cmp(&other.0).then(self.moved(&one.1).total_cmp(&self.moved(&other.1)))
    }

    /// Measures how far a fix moves the colour that it is for.
    fn moved(&self, fix: &Fix<'_>) -> f32 {
        let target = fix.edit.target;
        distance_from(target.shown)(fix.shown(target, &self.policy.project.display))
    }

    fn nearest_color(&mut self, edit: &Edit<'a>) -> Option<Fix<'a>> {
        let key = (edit.line(), edit.palette().name.as_str(), edit.target.slot, edit.is_override);
        if !self.colors.contains_key(&key) && self.search.tried < MOST_TRIED {
            let found = other_color::fix(self.policy.project, &self.pairs, edit, &mut self.search);
            self.colors.insert(key, found);
        }
        // The search may have been made for another role of the same slot.
        let value = self.colors.get(&key)?.as_ref()?.value;
        Some(Fix { edit: edit.clone(), value })
    }

    fn why_none(&self, pair: &Pair<'_>, candidates: &Candidates<'_>) -> Vec<String> {
        let [subject, other] = pair.both().map(|color| &color.label);
        let mut reasons = vec![if self.search.tried >= MOST_TRIED {
            format!(
                "no other slot passes for {subject} or {other}; mend the errors above to get a \
                 new colour"
            )
        } else {
            format!("no other slot and no new colour, for {subject} or {other}, passes every rule")
        }];
        if !candidates.obstacles.is_empty() {
            let obstacles: Vec<String> =
                candidates.obstacles.iter().map(|it| it.to_string()).collect();
            reasons.push(format!("a fix may not change {}", obstacles.join(", or ")));
        }
        reasons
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
        match *value {
            NewValue::Slot(slot) => {
                let (name, color) = (palette.describe(slot), &palette.slot(slot).color);
                format!("the nearest slot that passes for {label} is {name}, {color}: {action}")
            }
            NewValue::Color(color) => {
                format!("the nearest colour that passes for {label} is {color}: {action}")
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

fn add(entry: &NewEntry<'_>) -> String {
    format!("add `{}` to [{}] in {}", entry.text, entry.table(), entry.palette.file())
}
