//! A failing colour in, and advice on the nearest other slot that passes all its rules out.

use super::candidate::Candidate;
use super::edit::Edit;
use crate::config::syntax::toml_key;
use crate::model::palette::{Palette, Slot};
use crate::model::vision::oklab_distance_from;
use crate::resolve::paint::{Choice, Paint};
use crate::resolve::pair::Pair;
use crate::resolve::project::Project;
use crate::resolve::theme::Theme;

/// `choice` is the line to edit, and `pairs` are all that must still pass.
pub(super) fn suggest(
    project: &Project,
    pairs: &[Pair<'_>],
    paint: &Paint,
    choice: &Choice,
) -> Option<Vec<String>> {
    let palette = &*choice.palette;
    let redrawn = project.groups.iter().find_map(|group| group.slots_to_redraw(&choice.span));
    let away = oklab_distance_from(paint.typed());
    let mut slots: Vec<(f32, Slot)> =
        palette.numbered().map(|(slot, entry)| (away(*entry.color), slot)).collect();
    slots.retain(|(_, slot)| redrawn.is_none_or(|allowed| allowed.contains(&slot.0)));
    slots.sort_by(|a, b| a.0.total_cmp(&b.0));

    let mut fixes: Vec<(Edit<'_>, Slot)> = Vec::new();
    for edit in Edit::ways(&choice.span, choice.role.as_ref().map(|_| palette)) {
        let trial = Trial::new(project, pairs, edit);
        let nearest = slots.iter().find(|(_, slot)| trial.passes(*slot));
        fixes.extend(nearest.map(|(_, slot)| (edit, *slot)));
    }
    // An override has fewer themes to satisfy, so it is worth naming too if it gets nearer.
    fixes.dedup_by_key(|(_, slot)| *slot);
    let worded =
        fixes.iter().map(|&(edit, slot)| advice(paint, choice, edit, slot, redrawn.is_some()));
    (!fixes.is_empty()).then(|| worded.collect())
}

/// What one edit reaches. That is found once, however many slots are tried.
struct Trial<'a> {
    project: &'a Project,
    edit: Edit<'a>,
    pairs: Vec<&'a Pair<'a>>,
    /// The length of the shortest palette that would have to hold the slot.
    slots: usize,
}

impl<'a> Trial<'a> {
    fn new(project: &'a Project, pairs: &'a [Pair<'a>], edit: Edit<'a>) -> Self {
        let is_reached = |pair: &&Pair<'_>| {
            pair.both().into_iter().any(|paint| palette_after(edit, paint).is_some())
        };
        let pairs: Vec<&Pair<'_>> = pairs.iter().filter(is_reached).collect();
        let paints = project
            .themes
            .iter()
            .flat_map(Theme::paints)
            .chain(pairs.iter().flat_map(|pair| pair.both()));
        let lengths = paints.filter_map(|paint| Some(palette_after(edit, paint)?.slots.len()));
        let slots = lengths.min().unwrap_or(usize::MAX);
        Self { project, edit, pairs, slots }
    }

    fn passes(&self, slot: Slot) -> bool {
        let after = |paint: &Paint| match palette_after(self.edit, paint) {
            Some(palette) => Candidate::new(self.project.display.show(*palette.slot(slot).color)),
            None => Candidate::new(paint.shown),
        };
        slot.index() < self.slots
            && self
                .pairs
                .iter()
                .all(|pair| after(pair.subject).stands_apart(&after(pair.other), pair.least))
    }
}

/// The palette in which a paint would look the new slot up, if the edit reaches it.
fn palette_after<'a>(edit: Edit<'_>, paint: &'a Paint) -> Option<&'a Palette> {
    let choice = paint.choices().find(|choice| edit.reaches(&choice.span, &choice.palette))?;
    Some(&choice.palette)
}

fn advice(paint: &Paint, choice: &Choice, edit: Edit<'_>, slot: Slot, is_drawn: bool) -> String {
    let line = edit.line;
    let action = match (edit.only_under, &choice.role) {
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
        paint.label,
        choice.palette.describe(slot),
        choice.palette.slot(slot).color
    )
}
