//! Names colours in the project's own words.

use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_model::palette::{Palette, Slot};

/// Names a colour by the role that it was asked for by, or else by its slot.
pub(super) fn color_name(color: &ResolvedColor) -> String {
    let role = color.lookup_steps().find_map(|step| step.role.clone());
    role.unwrap_or_else(|| slot_name(&color.palette, color.slot))
}

pub(super) fn slot_name(palette: &Palette, Slot(slot): Slot) -> String {
    let name = palette.slots.get(usize::from(slot)).and_then(|entry| entry.name.as_ref());
    name.map_or_else(|| format!("slot {slot}"), |name| name.value.clone())
}
