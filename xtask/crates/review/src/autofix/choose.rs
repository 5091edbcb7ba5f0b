//! Lists the fixes that may be made for a failing pair, the least visible first.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use gridsprite_compile::resolve::color::{Choice, ResolvedColor};
use gridsprite_compile::resolve::pair::Pair;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_compile::suggest::edit::Edit;
use gridsprite_compile::suggest::fix::Fix;
use gridsprite_compile::suggest::search::Search;
use gridsprite_compile::suggest::{other_color, other_slot};
use gridsprite_model::vision::{oklab, oklab_distance_from};

/// What an override costs beside its look, since it is one more line to keep. It settles ties.
const OVERRIDE_COST: f32 = 0.001;
/// Two colours that are closer than this in Oklab lightness have no lighter one.
const EQUALLY_LIGHT: f32 = 0.02;
/// A pair with this much of its margin is not moved by halves, which would never end.
const NEARLY_THERE: f64 = 0.98;

#[derive(Clone, Copy)]
pub(super) struct Chooser<'a> {
    pub project: &'a Project,
    pub themes: &'a [Theme],
    /// The pairs of all the themes.
    pub pairs: &'a [Pair<'a>],
    /// If set, only the colours in this file may change.
    pub only_colors_in: Option<&'a str>,
    /// A theme of the same project, which says which of two equally light colours is to be the lighter.
    pub like: Option<&'a Theme>,
}

impl<'a> Chooser<'a> {
    /// Those that make the pair pass, and no passing one fail.
    pub fn cures(&self, failure: &Pair<'a>) -> Vec<Fix<'a>> {
        let mut kept: Vec<Pair<'a>> = self.pairs.iter().copied().filter(Pair::passes).collect();
        let failures = self.pairs.len() - kept.len();
        kept.push(*failure);
        let mut fixes = self.fixes(failure, &kept, f32::INFINITY);

        // One larger step may mend all of a colour's failures, for less than a step for each.
        if let (Some(best), 2..) = (fixes.first(), failures) {
            let reach = self.cost(best) * failures as f32;
            fixes.extend(self.fixes(failure, self.pairs, reach));
        }
        self.sorted(fixes)
    }

    /// Those that take it half of the way, for a pair of which both colours have to give.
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

    /// For either colour of the pair, those after which all the `goals` that they touch are met.
    fn fixes(&self, failure: &Pair<'a>, goals: &[Pair<'a>], reach: f32) -> Vec<Fix<'a>> {
        let mut fixes: Vec<Fix<'a>> = Vec::new();
        // A group's own colours are in its art, where no line can change them.
        for paint in
            failure.both().into_iter().filter(|it| self.project.palettes.holds(&it.palette))
        {
            for edit in Edit::recolorings(paint).into_iter().filter(|edit| self.may_recolor(edit)) {
                let lightness = self.lightness(paint, failure.rival_of(paint));
                let mut search = Search { reach, lightness, tried: 0 };
                fixes.extend(other_color::fix(self.project, goals, paint, edit, &mut search));
            }
            let choice = paint.choice_apart_from(failure.rival_of(paint));
            if self.may_point(choice) {
                fixes.extend(other_slot::fixes(self.project, goals, paint, choice));
            }
        }
        self.sorted(fixes)
    }

    /// What a paint may become, so that it is not parted from its rival the wrong way round.
    fn lightness(
        &self,
        paint: &ResolvedColor,
        rival: &ResolvedColor,
    ) -> Option<RangeInclusive<f32>> {
        let of = |paint: &ResolvedColor| oklab(paint.shown).l;
        let in_model =
            |paint: &ResolvedColor| self.like?.paints().find(|it| it.label == paint.label).map(of);
        let was_lighter_by = in_model(paint)? - in_model(rival)?;
        if (of(paint) - of(rival)).abs() >= EQUALLY_LIGHT || was_lighter_by.abs() <= EQUALLY_LIGHT {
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

    /// A role or a skin may take another slot. Art is not redrawn, and a rule that was made to
    /// look at another colour would pass with nothing mended.
    fn may_point(&self, choice: &Choice) -> bool {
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

    /// How far it moves all the themes' colours, in Oklab, for each failure that it mends.
    fn cost(&self, fix: &Fix<'_>) -> f32 {
        let display = &self.project.display;
        let moved =
            |paint: &ResolvedColor| oklab_distance_from(paint.shown)(fix.shown(paint, display));
        let mut total = if fix.edit.only_under.is_some() { OVERRIDE_COST } else { 0.0 };
        for theme in self.themes {
            let mut seen = HashSet::new();
            total +=
                theme.paints().filter(|paint| seen.insert(&paint.label)).map(moved).sum::<f32>();
        }
        let mended =
            self.pairs.iter().filter(|pair| !pair.passes() && fix.lets_pass(pair, display));
        total / mended.count().max(1) as f32
    }
}
