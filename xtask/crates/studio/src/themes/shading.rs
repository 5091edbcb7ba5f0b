//! Predicts which rule a new colour would break, in any theme that its edit reaches.
//!
//! The picker asks this of thousands of colours, which is too many to edit the project for. So the
//! rules are first boiled down to the constraints that the edit moves, each once. A colour is then
//! measured against those with the same functions as `check` uses.

use std::collections::HashMap;

use gridsprite_compile::check::rgb332::inks_at_risk;
use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_compile::resolve::pair::{Pair, Reason};
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_compile::suggest::edit::Edit;
use gridsprite_compile::suggest::fix::Fix;
use gridsprite_model::adjust::{Adjust, apply_all};
use gridsprite_model::color::Rgb;
use gridsprite_model::contrast::{Sample, Thresholds};
use serde::Serialize;

/// A rule as it applies to one pair of colours, worded for the picker.
#[derive(Serialize)]
pub(super) struct Breach {
    /// Names the two colours, as in "`check` on `dark_square`".
    pair: String,
    /// What the rule asks of them, as in "distance 60, CIEDE2000 8".
    needs: String,
    themes: Vec<String>,
    file: String,
    line: usize,
}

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
    /// The colours that the edit leaves alone, each once.
    fixed: Vec<Sample>,
    /// The lists of `[adjust]` tables that the new colour goes through on its way to some theme.
    routes: Vec<&'a [Adjust]>,
    /// The tests, each with the index of its breach.
    tests: Vec<(Test<'a>, usize)>,
    /// Every test again, with those that measure the same two colours in the same way only once.
    distinct: Vec<usize>,
    pub breaches: Vec<Breach>,
}

impl<'a> Shading<'a> {
    /// Gathers what an edit can break. The theme called `first` is the first to be blamed.
    pub fn new(project: &'a Project, edit: &Edit<'_>, first: &str) -> Self {
        let mut shading = Self {
            project,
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
    pub fn judge(&self, color: Rgb) -> Option<usize> {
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

    /// Does as [`Self::judge`] for any value, such as a slot, which differs from theme to theme.
    pub fn judge_fix(&self, fix: &Fix<'_>) -> Option<usize> {
        let display = &self.project.display;
        let passes = |test: &Test<'_>| match test {
            Test::Apart(pairs) => pairs.iter().any(|(pair, _)| fix.lets_pass(pair, display)),
            Test::Visible(ink, _) => !self.project.loses_ink(fix.shown(ink, display)),
        };
        self.tests.iter().find(|(test, _)| !passes(test)).map(|(_, breach)| *breach)
    }
}

/// Returns the index of the first item that passes a test, and adds `new` if none does.
fn place_in<T>(items: &mut Vec<T>, new: T, is_it: impl Fn(&T) -> bool) -> usize {
    items.iter().position(is_it).unwrap_or_else(|| {
        items.push(new);
        items.len() - 1
    })
}

impl Breach {
    fn of_pair(pair: &Pair<'_>, theme: &Theme) -> Self {
        let Thresholds { distance, ratio, delta_e } = pair.least;
        let needs = [
            distance.map(|least| format!("distance {least}")),
            ratio.map(|least| format!("ratio {least}:1")),
            delta_e.map(|least| format!("CIEDE2000 {least} to every eye")),
        ];
        Self {
            pair: match pair.reason {
                Reason::Skins(skins) => format!("Skins {skins}"),
                _ => format!("{} against {}", pair.subject.label, pair.other.label),
            },
            needs: Vec::from_iter(needs.into_iter().flatten()).join(", "),
            themes: vec![theme.name.value.clone()],
            file: pair.rule.source.name.clone(),
            line: pair.rule.position().0,
        }
    }

    fn of_ink(ink: &ResolvedColor, theme: &Theme) -> Self {
        Self {
            pair: format!("{} in PixelRoot32", ink.label),
            needs: "a byte other than 0 in RGB332, which is transparent".to_owned(),
            themes: vec![theme.name.value.clone()],
            file: ink.last_step().span.source.name.clone(),
            line: ink.last_step().span.position().0,
        }
    }
}
