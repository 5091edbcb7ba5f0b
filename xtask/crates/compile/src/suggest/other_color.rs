//! Finds the nearest new colour for a slot or a role that passes all of its rules.

use std::collections::{BTreeMap, HashMap};

use gridsprite_model::adjust::{Adjust, apply_all};
use gridsprite_model::color::Rgb;
use gridsprite_model::contrast::{Sample, Thresholds};
use gridsprite_model::display::Display;

use super::edit::Edit;
use super::fix::{Fix, NewValue};
use super::grounds::Grounds;
use super::search::Search;
use crate::resolve::color::ResolvedColor;
use crate::resolve::pair::Pair;
use crate::resolve::project::Project;
use crate::resolve::theme::Theme;

/// The colours that the new colour must differ from, after it has gone through `adjustments`.
struct Rivals<'a> {
    adjustments: &'a [Adjust],
    /// Each rival, with the strictest thresholds that any rule sets for it.
    samples: Vec<(Sample, Thresholds)>,
}

/// Finds the nearest colour that `edit` can write so that none of the `pairs` that it reaches
/// fails.
pub fn fix<'a>(
    project: &Project,
    pairs: &[Pair<'_>],
    edit: &Edit<'a>,
    search: &mut Search,
) -> Option<Fix<'a>> {
    let display = &project.display;
    let mut rivals = rivals(pairs, edit)?;
    let neighbours = neighbours(project, edit);
    let grounds = Grounds::reached_by(edit, &project.themes);
    let mut inks = project.themes.iter().flat_map(Theme::every_ink);
    let is_ink = inks.any(|ink| edit.adjustments_for(ink).is_some());
    // On a display with few colours, every passing colour may collide with another slot.
    let mut fallback = None;
    let found = search.nearest(edit.target.typed(), |color| {
        let shown = display.show(color);
        let shown_after = |ground: &ResolvedColor| {
            display.show(apply_all(edit.adjustments_for(ground).unwrap_or_default(), color))
        };
        if (is_ink && project.loses_ink(shown))
            || !rivals.iter_mut().all(|it| it.allow(color, display))
            || !grounds.stay_apart(shown_after)
        {
            return false;
        }
        fallback.get_or_insert(color);
        // Avoid a colour that the display shows like another slot's, which would trade the error
        // for a `collapse` warning. An exact repeat of that slot's colour is fine.
        neighbours.get(&shown).is_none_or(|alike| alike.iter().all(|other| *other == color))
    });
    Some(Fix { edit: edit.clone(), value: NewValue::Color(found.or(fallback)?) })
}

/// Collects the colours that the edited one is compared with. Returns `None` if the edit moves both
/// sides of a pair, and that pair may then fail.
fn rivals<'a>(pairs: &[Pair<'a>], edit: &Edit<'_>) -> Option<Vec<Rivals<'a>>> {
    let mut by_adjustments: Vec<(&[Adjust], BTreeMap<Rgb, Thresholds>)> = Vec::new();
    for pair in pairs {
        let reached = pair.both().map(|color| edit.adjustments_for(color));
        let (adjustments, rival) = match reached {
            [Some(adjustments), None] => (adjustments, pair.other.shown),
            [None, Some(adjustments)] => (adjustments, pair.subject.shown),
            [Some(one), Some(other)] if one != other || !pair.passes() => return None,
            _ => continue,
        };
        let known = by_adjustments.iter().position(|(known, _)| *known == adjustments);
        let index = known.unwrap_or_else(|| {
            by_adjustments.push((adjustments, BTreeMap::new()));
            by_adjustments.len() - 1
        });
        let least = by_adjustments[index].1.entry(rival).or_insert(pair.least);
        *least = least.strictest(pair.least);
    }
    let rivals = by_adjustments.into_iter().map(|(adjustments, strictest)| Rivals {
        adjustments,
        samples: strictest.into_iter().map(|(shown, least)| (Sample::new(shown), least)).collect(),
    });
    Some(rivals.collect())
}

impl Rivals<'_> {
    /// Returns true if `color` differs enough from every rival.
    fn allow(&mut self, color: Rgb, display: &Display) -> bool {
        let sample = Sample::new(display.show(apply_all(self.adjustments, color)));
        let first_against = |test: fn(&Sample, &Sample, Thresholds) -> bool| {
            self.samples.iter().position(|(rival, least)| !test(&sample, rival, *least))
        };
        // CIEDE2000 is by far the slowest test, so all the others come first.
        let too_close =
            first_against(Sample::has_contrast).or_else(|| first_against(Sample::stands_apart));
        let Some(position) = too_close else { return true };
        // The next candidate is much like this one, so the same rival is the likeliest to stop it.
        self.samples[..=position].rotate_right(1);
        false
    }
}

/// Groups the other colours of the palettes that the edit reaches by what the display shows for
/// them.
fn neighbours(project: &Project, edit: &Edit<'_>) -> HashMap<Rgb, Vec<Rgb>> {
    let target = edit.target;
    let mut by_shown: HashMap<Rgb, Vec<Rgb>> = HashMap::new();
    for palette in project.palettes.iter().filter(|it| edit.adjustments(it, target.slot).is_some())
    {
        for (_, entry) in palette.numbered().filter(|(slot, _)| *slot != target.slot) {
            by_shown.entry(project.display.show(*entry.color)).or_default().push(*entry.color);
        }
    }
    by_shown
}
