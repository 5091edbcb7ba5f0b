//! Warns when the display shows different colours of a palette as the same colour.

use std::collections::BTreeMap;

use gridsprite_model::asset::ValueSource;
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use gridsprite_model::palette::Slot;
use gridsprite_model::source::Spanned;

use super::input::CheckInput;

pub(super) fn check(input: &CheckInput<'_>, diagnostics: &mut Diagnostics) {
    // An image's own palette is a by-product, and nobody is going to edit it.
    if input.project.groups.iter().any(|group| matches!(group.values.origin, ValueSource::Image(_)))
    {
        return;
    }
    let display = input.project.display;
    for palette in input.project.palettes_of(input.themes) {
        let mut by_shown: BTreeMap<Rgb, Vec<(Slot, &Spanned<Rgb>)>> = BTreeMap::new();
        for (slot, entry) in palette.numbered() {
            let alike = by_shown.entry(display.show(*entry.color)).or_default();
            // Repeating a colour exactly is deliberate.
            if alike.iter().all(|(_, color)| color.value != *entry.color) {
                alike.push((slot, &entry.color));
            }
        }
        for (shown, mut alike) in by_shown.into_iter().filter(|(_, alike)| alike.len() > 1) {
            // The message names no palette, so that palettes which inherit the fault share one
            // warning.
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
