//! Turns the fixes that [`crate::suggest`] finds for a failing pair into lines of help.

use std::collections::HashMap;

use gridsprite_model::color::Rgb;
use gridsprite_model::palette::{Palette, Slot};
use gridsprite_model::source::Span;

use crate::config::syntax::toml_key;
use crate::resolve::color::{LookupStep, ResolvedColor};
use crate::resolve::pair::Pair;
use crate::resolve::project::Project;
use crate::resolve::theme::Theme;
use crate::suggest::edit::Edit;
use crate::suggest::fix::{Change, Fix};
use crate::suggest::search::Search;
use crate::suggest::{other_color, other_slot};

/// Suggestions stop after this many colours. More would be slow, and the palette needs a rethink.
const MOST_SEARCHES: usize = 64;
/// No new colour search starts once a run has tried this many colours.
const MOST_TRIED: usize = 200_000;

/// Lines of help.
type Help = Vec<String>;

pub(super) struct Advisor<'a> {
    project: &'a Project,
    pairs: Vec<Pair<'a>>,
    /// Caches each search, by the line that it would change and the name of the palette.
    searched: HashMap<(&'a Span, &'a str), Option<Help>>,
    search: Search,
}

impl<'a> Advisor<'a> {
    /// Collects the pairs that a fix must not break: those of the project's themes, and of any
    /// others in `themes`.
    pub fn new(project: &'a Project, themes: &'a [Theme]) -> Self {
        let unlisted = themes
            .iter()
            .filter(|theme| !project.themes.iter().any(|listed| listed.name.is(&theme.name)));
        let pairs = project.themes.iter().chain(unlisted).flat_map(Theme::pairs).collect();
        Self { project, pairs, searched: HashMap::new(), search: Search::everywhere() }
    }

    /// Suggests another slot and another colour that would make the pair pass. It prefers to change
    /// `culprit`, and falls back on the pair's other colour.
    pub fn suggest(&mut self, pair: &Pair<'a>, culprit: &'a ResolvedColor) -> Help {
        let rival = pair.rival_of(culprit);
        let mut sides = vec![(culprit, rival), (rival, culprit)];
        // A group's own colours are in its art, where no line can change them.
        sides.retain(|(target, _)| self.project.palettes.holds(&target.palette));
        let foreign = sides.iter().map(|(target, _)| &target.palette).find(|it| it.is_foreign());
        let mut help: Help = foreign.iter().map(|palette| palette.adoption_advice()).collect();
        if self.searched.len() >= 2 * MOST_SEARCHES {
            let label = &culprit.label;
            help.push(format!(
                "change {label} or its slot; mend the errors above to get suggestions"
            ));
            return help;
        }
        let slot = sides.iter().find_map(|(target, rival)| {
            let step = target.last_step_apart_from(rival);
            self.cached(&step.span, &step.palette, |advisor| advisor.slots(target, step))
        });
        let color = sides.iter().find_map(|(target, _)| {
            self.cached(target.defined_at(), &target.palette, |advisor| advisor.color(target))
        });
        let or = |found: Option<Help>, none: &str| found.unwrap_or_else(|| vec![none.to_owned()]);
        help.extend(or(
            slot,
            "no other slot, for either colour, passes all of that colour's rules",
        ));
        help.extend(or(color, "no new colour, for either slot, passes all of that slot's rules"));
        help
    }

    /// Runs `search`, unless its result for this line and palette is cached.
    fn cached(
        &mut self,
        line: &'a Span,
        palette: &'a Palette,
        search: impl FnOnce(&mut Self) -> Option<Help>,
    ) -> Option<Help> {
        let key = (line, palette.name.as_str());
        if !self.searched.contains_key(&key) {
            let found = search(self);
            self.searched.insert(key, found);
        }
        self.searched[&key].clone()
    }

    fn slots(&self, target: &ResolvedColor, step: &LookupStep) -> Option<Help> {
        let mut fixes = other_slot::fixes(self.project, &self.pairs, target, step);
        // An override has fewer themes to satisfy, so it is worth naming too if it gets nearer.
        fixes.dedup_by_key(|fix| fix.shown(target, &self.project.display));
        (!fixes.is_empty()).then(|| fixes.iter().map(|fix| self.describe(fix)).collect())
    }

    fn color(&mut self, target: &ResolvedColor) -> Option<Help> {
        if self.search.tried >= MOST_TRIED {
            return Some(vec!["mend the errors above to get a colour for this one too".to_owned()]);
        }
        let fix = Edit::recolorings(target).into_iter().find_map(|edit| {
            other_color::fix(self.project, &self.pairs, target, edit, &mut self.search)
        })?;
        Some(vec![self.describe(&fix)])
    }

    fn describe(&self, fix: &Fix<'_>) -> String {
        match fix.change {
            Change::Slot(step, slot) => self.describe_slot(fix, step, slot),
            Change::Color(color) => describe_color(fix, color),
        }
    }

    fn describe_slot(
        &self,
        Fix { target, edit, .. }: &Fix<'_>,
        step: &LookupStep,
        slot: Slot,
    ) -> String {
        let line = edit.line;
        let is_drawn =
            self.project.groups.iter().any(|group| group.slots_to_redraw(line).is_some());
        let action = match (edit.only_under, &step.role) {
            (Some(palette), Some(role)) => {
                format!("add `{} = {slot}` to [roles] in {}", toml_key(role), palette.file())
            }
            _ if line.source.text.is_empty() => format!("repaint those pixels, first in {line:?}"),
            _ if is_drawn => format!("redraw the group's pixels like {line:?} with `{:x}`", slot.0),
            _ => format!("write `{slot}` at {line:?}"),
        };
        let scope =
            edit.only_under.map(|palette| format!(" under {}", palette.name)).unwrap_or_default();
        format!(
            "the nearest slot that passes for {}{scope} is {}, {}: {action}",
            target.label,
            step.palette.describe(slot),
            step.palette.slot(slot).color
        )
    }
}

fn describe_color(Fix { target, edit, .. }: &Fix<'_>, color: Rgb) -> String {
    let slot = target.slot;
    let line = edit.line;
    let action = match (edit.only_under, &target.palette.slot(slot).pin) {
        (Some(palette), _) => {
            format!("add `{slot} = \"{color}\"` to [slots] in {}", palette.file())
        }
        _ if !line.source.is_toml() => format!("set slot {slot} to it in {}", line.source.name),
        (None, None) => format!("write `\"{color}\"` at {line:?}"),
        (None, Some(_)) => {
            format!("write `\"{color}\"` at {line:?} and pin it to `0x{:04X}`", color.to_rgb565())
        }
    };
    format!("the nearest colour that passes for {} is {color}: {action}", target.label)
}
