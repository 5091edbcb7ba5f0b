//! A failing colour in, and advice on the nearest new value for its slot that passes out.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};

use super::candidate::Candidate;
use super::edit::{Edit, is_toml};
use super::search::nearest;
use crate::config::rule::Thresholds;
use crate::model::color::Rgb;
use crate::resolve::paint::Paint;
use crate::resolve::pair::Pair;
use crate::resolve::project::Project;

/// `pairs` are all that must still pass. `tried` counts the colours that the run has tried.
pub(super) fn suggest(
    project: &Project,
    pairs: &[Pair<'_>],
    paint: &Paint,
    tried: &Cell<usize>,
) -> Option<String> {
    Edit::ways(paint.defined_at(), Some(&paint.palette)).into_iter().find_map(|edit| {
        let color = search(project, rivals(pairs, edit)?, paint, edit, tried)?;
        Some(advice(paint, edit, color))
    })
}

/// Each colour that the edited one must stand apart from, with the most that any rule asks. Gives
/// nothing if the edit would move both sides of a failing pair.
fn rivals(pairs: &[Pair<'_>], edit: Edit<'_>) -> Option<Vec<(Candidate, Thresholds)>> {
    let mut strictest: BTreeMap<Rgb, Thresholds> = BTreeMap::new();
    for pair in pairs {
        let rival = match pair.both().map(|paint| edit.reaches(paint.defined_at(), &paint.palette))
        {
            [true, true] if !pair.passes() => return None,
            [true, false] => pair.other.shown,
            [false, true] => pair.subject.shown,
            _ => continue,
        };
        let least = strictest.entry(rival).or_insert(pair.least);
        least.distance = least.distance.max(pair.least.distance);
        least.delta_e = least.delta_e.into_iter().chain(pair.least.delta_e).reduce(f64::max);
    }
    Some(strictest.into_iter().map(|(shown, least)| (Candidate::new(shown), least)).collect())
}

fn search(
    project: &Project,
    mut rivals: Vec<(Candidate, Thresholds)>,
    paint: &Paint,
    edit: Edit<'_>,
    tried: &Cell<usize>,
) -> Option<Rgb> {
    let display = project.display;
    let neighbours = neighbours(project, paint, edit);
    // On a display with few colours, every one that passes may be taken.
    let mut fallback = None;
    let found = nearest(paint.typed(), |color| {
        tried.set(tried.get() + 1);
        let candidate = Candidate::new(display.show(color));
        if !stands_apart(&candidate, &mut rivals) {
            return false;
        }
        fallback.get_or_insert(color);
        // Landing on another slot's displayed colour would trade the error for a `collapse`, unless
        // it is that very colour.
        neighbours
            .get(&candidate.shown)
            .is_none_or(|alike| alike.iter().all(|other| *other == color))
    });
    found.or(fallback)
}

fn stands_apart(candidate: &Candidate, rivals: &mut [(Candidate, Thresholds)]) -> bool {
    // RGB distance is by far the cheaper test, so all of it comes first.
    let too_close = rivals
        .iter()
        .position(|(rival, least)| candidate.shown.distance(rival.shown) < least.distance)
        .or_else(|| {
            rivals.iter().position(|(rival, least)| !candidate.stands_apart(rival, *least))
        });
    let Some(position) = too_close else { return true };
    // The next candidate is much like this one, so the same rival is the likeliest to stop it.
    rivals[..=position].rotate_right(1);
    false
}

/// The other colours of the palettes that the edit reaches, by what the display shows for them.
fn neighbours(project: &Project, paint: &Paint, edit: Edit<'_>) -> HashMap<Rgb, Vec<Rgb>> {
    let mut by_shown: HashMap<Rgb, Vec<Rgb>> = HashMap::new();
    for palette in project.palettes.iter() {
        let entry = palette.slots.get(paint.slot.index());
        if !entry.is_some_and(|entry| edit.reaches(&entry.color.span, palette)) {
            continue;
        }
        for (_, entry) in palette.numbered().filter(|(slot, _)| *slot != paint.slot) {
            by_shown.entry(project.display.show(*entry.color)).or_default().push(*entry.color);
        }
    }
    by_shown
}

fn advice(paint: &Paint, edit: Edit<'_>, color: Rgb) -> String {
    let slot = paint.slot;
    let line = edit.line;
    let action = match (edit.only_under, &paint.palette.slot(slot).pin) {
        (Some(palette), _) => {
            format!("add `{slot} = \"{color}\"` to [slots] in {}", palette.file())
        }
        _ if !is_toml(&line.source.name) => {
            format!("set slot {slot} to it in {}", line.source.name)
        }
        (None, None) => format!("write `\"{color}\"` at {line:?}"),
        (None, Some(_)) => {
            format!("write `\"{color}\"` at {line:?} and pin it to `0x{:04X}`", color.to_rgb565())
        }
    };
    format!("the nearest colour that passes for {} is {color}: {action}", paint.label)
}
