//! Predicts which rule a new colour would break, in any theme that its edit reaches.
//!
//! The picker asks this of thousands of colours, which is too many to edit the project for. So the
//! rules are first boiled down to the constraints that the edit moves, each once. A colour is then
//! measured against those with the same functions as `check` uses.

use std::collections::HashMap;

use gridsprite_compile::check::rgb332::inks_at_risk;
use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_compile::resolve::pair::Pair;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_compile::suggest::edit::Edit;
use gridsprite_compile::suggest::fix::{Fix, NewValue};
use gridsprite_model::adjust::{Adjust, apply_all};
use gridsprite_model::color::Rgb;
use gridsprite_model::contrast::Sample;
use gridsprite_model::palette::Slot;

use super::blanks::Blanks;
use super::breach::Breach;

/// One colour of a pair.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Side {
    /// The edit leaves it as this entry of [`Shading::fixed`].
    Fixed(usize),
    /// It becomes the new colour, after this entry of [`Shading::routes`].
    Moved(usize),
}

enum Test<'a> {
    /// At least one of these pairs must pass.
    Apart(Vec<(Pair<'a>, [Side; 2])>),
    /// An output's engine must not take this ink for transparent.
    Visible(&'a ResolvedColor, usize),
}

pub(super) struct Shading<'a> {
    project: &'a Project,
    edit: Edit<'a>,
    /// The colours that the edit leaves alone, each once.
    fixed: Vec<Sample>,
    /// The lists of `[adjust]` tables that the new colour goes through on its way to some theme.
    routes: Vec<&'a [Adjust]>,
    /// The tests, each with the index of its breach.
    tests: Vec<(Test<'a>, usize)>,
    /// The indices of the tests, less those that measure the same colours as an earlier one does.
    distinct: Vec<usize>,
    blanks: Option<Blanks<'a>>,
    /// The breach that `blanks` has found for each look of the new colour.
    blank_by_look: HashMap<Vec<Option<Rgb>>, Option<usize>>,
    pub breaches: Vec<Breach>,
}

impl<'a> Shading<'a> {
    /// Gathers what an edit can break. The theme called `first` is the first to be blamed.
    pub fn new(project: &'a Project, edit: &Edit<'a>, first: &str) -> Self {
        let mut shading = Self {
            project,
            edit: edit.clone(),
            blanks: Blanks::new(project, edit),
            blank_by_look: HashMap::new(),
            fixed: Vec::new(),
            routes: Vec::new(),
            tests: Vec::new(),
            distinct: Vec::new(),
            breaches: Vec::new(),
        };
        let mut themes: Vec<&Theme> = project.themes.iter().collect();
        themes.sort_by_key(|theme| !theme.name.is(first));
        let mut known = HashMap::new();
        for theme in themes {
            for constraint in theme.constraints() {
                let pairs = constraint.pairs();
                if !pairs.iter().flat_map(Pair::both).any(|color| edit.moves(color)) {
                    continue;
                }
                let with_sides =
                    |pair: &Pair<'a>| (*pair, pair.both().map(|it| shading.side(it, edit)));
                let pairs: Vec<(Pair<'a>, [Side; 2])> = pairs.iter().map(with_sides).collect();
                let key = Vec::from_iter(pairs.iter().map(|(it, sides)| (*sides, it.least.bits())));
                let breach = Breach::of_pair(&pairs[0].0, theme);
                let first_alike = *known.entry(key).or_insert(shading.tests.len());
                shading.add(Test::Apart(pairs), breach, first_alike);
            }
            // An ink that no rule covers can still leave its art blank, by a route of its own.
            for route in theme.every_ink().filter_map(|ink| edit.adjustments_for(ink)) {
                place_in(&mut shading.routes, route, |it| *it == route);
            }
            for ink in inks_at_risk(project, theme) {
                if let Side::Moved(route) = shading.side(ink, edit) {
                    let index = shading.tests.len();
                    shading.add(Test::Visible(ink, route), Breach::of_ink(ink, theme), index);
                }
            }
        }
        shading
    }

    fn side(&mut self, color: &'a ResolvedColor, edit: &Edit<'_>) -> Side {
        match edit.adjustments_for(color) {
            Some(route) => Side::Moved(place_in(&mut self.routes, route, |it| *it == route)),
            None => {
                let is_it = |sample: &Sample| sample.shown == color.shown;
                Side::Fixed(place_in(&mut self.fixed, color.sample.clone(), is_it))
            }
        }
    }

    /// Adds a test. `first_alike` is the index of the first that always has the same result.
    fn add(&mut self, test: Test<'a>, breach: Breach, first_alike: usize) {
        if first_alike == self.tests.len() {
            self.distinct.push(first_alike);
        } else {
            let first = &mut self.breaches[self.tests[first_alike].1];
            if first.pair == breach.pair && !first.themes.contains(&breach.themes[0]) {
                first.themes.extend_from_slice(&breach.themes);
            }
        }
        self.tests.push((test, self.breaches.len()));
        self.breaches.push(breach);
    }

    /// Returns the index of the first breach that writing this colour would cause.
    pub fn judge(&mut self, color: Rgb) -> Option<usize> {
        self.failed_test(color).or_else(|| self.blank(color))
    }

    fn blank(&mut self, color: Rgb) -> Option<usize> {
        let blanks = self.blanks.as_ref()?;
        let moved = self.routes.iter().map(|route| apply_all(route, color));
        let look = moved.flat_map(|color| blanks.look_of(color)).collect();
        *self.blank_by_look.entry(look).or_insert_with(|| {
            let fix = Fix { edit: self.edit.clone(), value: NewValue::Color(color) };
            self.breaches.push(blanks.judge(&fix)?);
            Some(self.breaches.len() - 1)
        })
    }

    fn failed_test(&self, color: Rgb) -> Option<usize> {
        let show = |route: &&[Adjust]| self.project.display.show(apply_all(route, color));
        let moved: Vec<Sample> = self.routes.iter().map(show).map(Sample::new).collect();
        let sample = |side: Side| match side {
            Side::Fixed(index) => &self.fixed[index],
            Side::Moved(route) => &moved[route],
        };
        let passes = |test: &Test<'_>| match test {
            Test::Apart(pairs) => pairs
                .iter()
                .any(|&(pair, [one, other])| sample(one).stands_apart(sample(other), pair.least)),
            Test::Visible(_, route) => !self.project.loses_ink(moved[*route].shown),
        };
        let mut tests = self.distinct.iter().map(|&index| &self.tests[index]);
        tests.find(|(test, _)| !passes(test)).map(|(_, breach)| *breach)
    }

    /// Returns the first breach that pointing a role at a slot would cause. A slot's colour differs
    /// from theme to theme, so no test can stand for another.
    pub fn judge_slot(&self, slot: Slot) -> Option<Breach> {
        let fix = &Fix { edit: self.edit.clone(), value: NewValue::Slot(slot) };
        let display = &self.project.display;
        let passes = |test: &Test<'_>| match test {
            Test::Apart(pairs) => pairs.iter().any(|(pair, _)| fix.lets_pass(pair, display)),
            Test::Visible(ink, _) => !self.project.loses_ink(fix.shown(ink, display)),
        };
        let failed = self.tests.iter().find(|(test, _)| !passes(test));
        let Some((_, breach)) = failed else { return self.blanks.as_ref()?.judge(fix) };
        let mut breach = self.breaches[*breach].clone();
        breach.themes.truncate(1);
        Some(breach)
    }
}

/// Returns the index of the first item that passes a test, and adds `new` if none does.
fn place_in<T>(items: &mut Vec<T>, new: T, is_it: impl Fn(&T) -> bool) -> usize {
    items.iter().position(is_it).unwrap_or_else(|| {
        items.push(new);
        items.len() - 1
    })
}
