//! Different colours of a palette become one on the display.

use std::collections::BTreeMap;

use gridsprite_model::asset::Origin;
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use gridsprite_model::palette::Slot;
use gridsprite_model::source::Spanned;

use super::subject::Subject;

pub(super) fn check(subject: &Subject<'_>, diagnostics: &mut Diagnostics) {
    // An image's own palette is a by-product, and nobody is going to edit it.
    if subject.project.groups.iter().any(|group| matches!(group.values.origin, Origin::Image(_))) {
        return;
    }
    let display = subject.project.display;
    for palette in subject.project.palettes_of(subject.themes) {
        let mut by_shown: BTreeMap<Rgb, Vec<(Slot, &Spanned<Rgb>)>> = BTreeMap::new();
        for (slot, entry) in palette.numbered() {
            let alike = by_shown.entry(display.show(*entry.color)).or_default();
            // Repeating a colour exactly is deliberate.
            if alike.iter().all(|(_, color)| color.value != *entry.color) {
                alike.push((slot, &entry.color));
            }
        }
        for (shown, mut alike) in by_shown.into_iter().filter(|(_, alike)| alike.len() > 1) {
            // The message names no palette, so one that inherits the fault does not repeat it.
            let listed: Vec<String> =
                alike.iter().map(|(slot, color)| format!("{color} (slot {slot})")).collect();
            let message =
                format!("{} become one colour, {shown}, in {}", listed.join(" and "), display.name);
            alike.sort_by_key(|(_, color)| palette.departs_at(&color.span));
            let Some(((_, last), others)) = alike.split_last() else { continue };
            let warning = Diagnostic::error(Code::Collapse, &last.span, message)
                .at_level(Level::Warning)
                .help("move them further apart, or make them the same colour");
            diagnostics.push(others.iter().fold(warning, |warning, (_, color)| {
                warning.also(&color.span, format!("also shown as {shown}"))
            }));
        }
    }
}
