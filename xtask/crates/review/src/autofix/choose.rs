//! Lists the fixes that may be made for a failing pair, the least visible first.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use gridsprite_compile::resolve::color::{LookupStep, ResolvedColor};
use gridsprite_compile::resolve::pair::Pair;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_compile::suggest::edit::Edit;
use gridsprite_compile::suggest::fix::Fix;
use gridsprite_compile::suggest::search::Search;
use gridsprite_compile::suggest::{other_color, other_slot};
use gridsprite_model::vision::{oklab, oklab_distance_from};

/// A small extra cost for an override, which is one more line to maintain. It breaks ties.
const OVERRIDE_COST: f32 = 0.001;
/// Two colours that are closer than this in Oklab lightness count as equally light.
const EQUALLY_LIGHT: f32 = 0.02;
/// A pair that reaches this fraction of its threshold gets no more half steps, which would never
/// end.
const NEARLY_THERE: f64 = 0.98;

/// Finds and ranks the fixes for one state of a project.
#[derive(Clone, Copy)]
pub(super) struct FixFinder<'a> {
    pub project: &'a Project,
    pub themes: &'a [Theme],
    /// The pairs of all the themes.
    pub pairs: &'a [Pair<'a>],
    /// If set, only the colours in this file may change.
    pub only_colors_in: Option<&'a str>,
    /// A theme of the same project, which says which of two equally light colours is to be the lighter.
    pub like: Option<&'a Theme>,
}

impl<'a> FixFinder<'a> {
    /// Lists the fixes that make the pair pass, and make no passing pair fail.
    pub fn full_fixes(&self, failure: &Pair<'a>) -> Vec<Fix<'a>> {
        let mut kept: Vec<Pair<'a>> = self.pairs.iter().copied().filter(Pair::passes).collect();
        let failures = self.pairs.len() - kept.len();
        kept.push(*failure);
        let mut fixes = self.fixes(failure, &kept, f32::INFINITY);

        // One larger change may fix all of a colour's failures, for less than a change for each.
        if let (Some(best), 2..) = (fixes.first(), failures) {
            let reach = self.cost(best) * failures as f32;
            fixes.extend(self.fixes(failure, self.pairs, reach));
        }
        self.sorted(fixes)
    }

    /// Lists the fixes that take the pair half of the way, for when both of its colours must move.
    pub fn half_steps(&self, failure: &Pair<'a>) -> Vec<Fix<'a>> {
        if failure.margin() >= NEARLY_THERE {
            return Vec::new();
        }
        let asking = |pair: &Pair<'a>, part: f64| Pair { least: pair.least.scaled(part), ..*pair };
        let no_worse = self.pairs.iter().map(|pair| match pair.passes() {
            true => *pair,
            false => asking(pair, pair.margin() * NEARLY_THERE),
        });
        let goals: Vec<Pair<'a>> =
            no_worse.chain([asking(failure, failure.margin().midpoint(1.0))]).collect();
        self.fixes(failure, &goals, f32::INFINITY)
    }

    /// Lists the fixes to either colour of the pair that meet all the `goals` that they affect. A
    /// new colour may be at most `reach` away, in Oklab.
    fn fixes(&self, failure: &Pair<'a>, goals: &[Pair<'a>], reach: f32) -> Vec<Fix<'a>> {
        let mut fixes: Vec<Fix<'a>> = Vec::new();
        // A group's own colours are in its art, where no line can change them.
        for resolved in
            failure.both().into_iter().filter(|it| self.project.palettes.holds(&it.palette))
        {
            for edit in
                Edit::recolorings(resolved).into_iter().filter(|edit| self.may_recolor(edit))
            {
                let lightness = self.lightness(resolved, failure.rival_of(resolved));
                let mut search = Search { reach, lightness, tried: 0 };
                fixes.extend(other_color::fix(self.project, goals, resolved, edit, &mut search));
            }
            let choice = resolved.last_step_apart_from(failure.rival_of(resolved));
            if self.may_repoint(choice) {
                fixes.extend(other_slot::fixes(self.project, goals, resolved, choice));
            }
        }
        self.sorted(fixes)
    }

    /// Returns the range of lightness that keeps a colour on the same side of its rival as in the
    /// model theme. There is a range only if the two are equally light now, and were not in the
    /// model.
    fn lightness(
        &self,
        resolved: &ResolvedColor,
        rival: &ResolvedColor,
    ) -> Option<RangeInclusive<f32>> {
        let of = |resolved: &ResolvedColor| oklab(resolved.shown).l;
        let in_model = |resolved: &ResolvedColor| {
            self.like?.all_colors().find(|it| it.label == resolved.label).map(of)
        };
        let was_lighter_by = in_model(resolved)? - in_model(rival)?;
        if (of(resolved) - of(rival)).abs() >= EQUALLY_LIGHT
            || was_lighter_by.abs() <= EQUALLY_LIGHT
        {
            None
        } else if was_lighter_by > 0.0 {
            Some(of(rival) + EQUALLY_LIGHT..=f32::MAX)
        } else {
            Some(f32::MIN..=of(rival) - EQUALLY_LIGHT)
        }
    }

    fn may_recolor(&self, edit: &Edit<'_>) -> bool {
        let source = edit.only_under.map_or(&edit.line.source, |palette| &palette.name.span.source);
        source.is_toml() && self.only_colors_in.is_none_or(|file| file == source.name)
    }

    /// Returns true if this name may be pointed at another slot, as a role or a skin's ink may. Art
    /// is never redrawn. Nor is a rule edited, since it would then pass with nothing fixed.
    fn may_repoint(&self, choice: &LookupStep) -> bool {
        let is_in_a_skin = self.project.groups.iter().any(|group| {
            group.names_ink_at(&choice.span) && group.slots_to_redraw(&choice.span).is_none()
        });
        self.only_colors_in.is_none() && (choice.role.is_some() || is_in_a_skin)
    }

    fn sorted(&self, fixes: Vec<Fix<'a>>) -> Vec<Fix<'a>> {
        let mut costed: Vec<(f32, Fix<'a>)> =
            fixes.into_iter().map(|fix| (self.cost(&fix), fix)).collect();
        costed.sort_by(|a, b| a.0.total_cmp(&b.0));
        costed.into_iter().map(|(_, fix)| fix).collect()
    }

    /// Measures how far a fix moves all the themes' colours in Oklab, per failure that it fixes.
    fn cost(&self, fix: &Fix<'_>) -> f32 {
        let display = &self.project.display;
        let moved = |resolved: &ResolvedColor| {
            oklab_distance_from(resolved.shown)(fix.shown(resolved, display))
        };
        let mut total = if fix.edit.only_under.is_some() { OVERRIDE_COST } else { 0.0 };
        for theme in self.themes {
            let mut seen = HashSet::new();
            total += theme
                .all_colors()
                .filter(|resolved| seen.insert(&resolved.label))
                .map(moved)
                .sum::<f32>();
        }
        let fixed = self.pairs.iter().filter(|pair| !pair.passes() && fix.lets_pass(pair, display));
        total / fixed.count().max(1) as f32
    }
}
