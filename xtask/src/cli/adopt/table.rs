//! Lists where each colour of an adopted palette went.

use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::color::Rgb;
use gridsprite_model::display::Display;
use gridsprite_model::name::Name;
use gridsprite_model::palette::Slot;
use gridsprite_review::adopt::AdoptRequest;

use crate::cli::tables::{columns, with_swatches};

/// Makes a table with a row for each slot, and one for each role that is a colour. A row has the old
/// colour, the new one, the new one's index in the adopted file, and the roles that use the slot.
pub(super) fn placement(
    theme: &Theme,
    like: &Theme,
    request: &AdoptRequest<'_>,
    display: Display,
) -> String {
    let origin = |color: Rgb| match request.source.colors().position(|known| known == color) {
        Some(index) => index.to_string(),
        None if request.held.iter().any(|held| held.color == color) => "set".to_owned(),
        None => "nudged".to_owned(),
    };
    let roles = || theme.roles.iter().zip(&like.roles);
    let roles_in = |slot: Slot| {
        let in_slot = roles().filter(|(role, _)| role.palette_slot() == Some(slot));
        let name = |(role, was): (&ResolvedColor, &ResolvedColor)| match was.palette_slot() {
            Some(old) if old != slot => format!("{} (from {old})", role.name()),
            _ => role.name(),
        };
        in_slot.map(name).collect::<Vec<String>>().join(", ")
    };

    let mut rows: Vec<[String; 6]> = Vec::new();
    let mut swatches: Vec<Rgb> = Vec::new();
    let mut add_row = |slot: String, name: String, was: Rgb, now: Rgb, roles: String| {
        rows.push([slot, name, was.to_string(), now.to_string(), origin(now), roles]);
        swatches.push(display.show(now));
    };
    for (slot, entry) in theme.palettes.background.numbered() {
        let name = entry.name.as_ref().map_or(String::new(), Name::to_string);
        let was = *like.palettes.background.slot(slot).color;
        add_row(slot.to_string(), name, was, *entry.color, roles_in(slot));
    }
    for (role, was) in roles().filter(|(role, _)| role.palette_slot().is_none()) {
        add_row(String::new(), String::new(), was.typed(), role.typed(), role.name());
    }
    let table = columns([">slot", "name", "was", "now", ">in the file", "roles"], rows);
    with_swatches(&table, swatches.into_iter())
}
