//! Lists the fixes that may be made for a failing pair, the least visible first.

use std::ops::RangeInclusive;

use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_compile::resolve::pair::Pair;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_compile::suggest::cost::Costs;
use gridsprite_compile::suggest::edit::Edit;
use gridsprite_compile::suggest::fix::Fix;
use gridsprite_compile::suggest::search::Search;
use gridsprite_compile::suggest::{other_color, other_slot};
use gridsprite_model::vision::oklab;

/// Two colours that are closer than this in Oklab lightness count as equally light.
const EQUALLY_LIGHT: f32 = 0.02;
/// A pair that reaches this fraction of its threshold gets no more half steps, which would never
/// end.
const NEARLY_THERE: f64 = 0.98;

/// Finds and ranks the fixes for one state of a project.
#[derive(Clone, Copy)]
pub(super) struct FixFinder<'a> {
    pub costs: Costs<'a>,
    /// The edits to choose from.
    pub edits: &'a [Edit<'a>],
    /// A theme of the same project, which says which of two equally light colours is to be the lighter.
    pub like: Option<&'a Theme>,
}

impl<'a> FixFinder<'a> {
    /// Lists the fixes that make the pair pass, and make no passing pair fail.
    pub fn full_fixes(&self, failure: &Pair<'a>) -> Vec<Fix<'a>> {
        let mut kept: Vec<Pair<'a>> =
            self.costs.pairs.iter().copied().filter(Pair::passes).collect();
        let failures = self.costs.pairs.len() - kept.len();
        kept.push(*failure);
        let mut fixes = self.fixes(failure, &kept, f32::INFINITY);

        // One larger change may fix all of a colour's failures, for less than a change for each.
        if let (Some(best), 2..) = (fixes.first(), failures) {
            let reach = (self.costs.of(best) * failures as f32).sqrt();
            fixes.extend(self.fixes(failure, self.costs.pairs, reach));
        }
        self.sorted(fixes)
    }

    /// Lists the fixes that take the pair half of the way, for when both of its colours must move.
    pub fn half_steps(&self, failure: &Pair<'a>) -> Vec<Fix<'a>> {
        if failure.margin() >= NEARLY_THERE {
            return Vec::new();
        }
        let asking = |pair: &Pair<'a>, part: f64| Pair { least: pair.least.scaled(part), ..*pair };
        let no_worse = self.costs.pairs.iter().map(|pair| match pair.passes() {
            true => *pair,
            false => asking(pair, pair.margin() * NEARLY_THERE),
        });
        let goals: Vec<Pair<'a>> =
            no_worse.chain([asking(failure, failure.margin().midpoint(1.0))]).collect();
        self.fixes(failure, &goals, f32::INFINITY)
    }

    /// Lists the fixes to either colour of the pair that meet all the `goals` that they affect. A
    /// new colour may be at most `reach` away.
    fn fixes(&self, failure: &Pair<'a>, goals: &[Pair<'a>], reach: f32) -> Vec<Fix<'a>> {
        let project = self.costs.project;
        let mut fixes: Vec<Fix<'a>> = Vec::new();
        for edit in self.edits {
            let slot = other_slot::fix(project, goals, edit);
            let wants_a_color = self.costs.wants_a_color(edit, slot.as_ref());
            fixes.extend(slot);
            if wants_a_color {
                let lightness = self.lightness(edit.target, failure.rival_of(edit.target));
                let mut search = Search { reach, lightness, tried: 0 };
                fixes.extend(other_color::fix(project, goals, edit, &mut search));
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

    fn sorted(&self, fixes: Vec<Fix<'a>>) -> Vec<Fix<'a>> {
        let mut costed: Vec<(f32, Fix<'a>)> =
            fixes.into_iter().map(|fix| (self.costs.of(&fix), fix)).collect();
        costed.sort_by(|a, b| a.0.total_cmp(&b.0));
        costed.into_iter().map(|(_, fix)| fix).collect()
    }
}
