//! Builds the adopted palette: sets up the cost model, runs the search and applies its result.

use std::collections::HashSet;
use std::sync::Arc;

use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme_palettes::ThemePalettes;
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::Diagnostics;
use gridsprite_model::name::Name;
use gridsprite_model::palette::{AnyColor, ColorName, Palette, RoleOverride, Slot, SlotEntry};

use super::anneal;
use super::cost_model::{CostModel, Placing};

/// Returns a palette with the slots and slot names of `like`, and the colours of `source`. If no
/// passing placing was found, the palette fails some rule.
pub(super) fn place(
    project: &Project,
    like: &Palette,
    source: &Palette,
    name: &Name,
    diagnostics: &mut Diagnostics,
) -> Option<Palette> {
    // A group may be fixed to `like` whatever the theme. Working on a copy tells that group's
    // colours apart from the theme's.
    let copy = || Palette {
        overrides: like.overrides.clone(),
        ..Palette::new(name.clone(), like.slots.clone())
    };
    let theme = project.theme_of(ThemePalettes::single(&Arc::new(copy())), diagnostics)?;

    // Colours that the display cannot tell apart are one choice.
    let mut seen = HashSet::new();
    let colors: Vec<Rgb> =
        source.colors().filter(|&color| seen.insert(project.display.show(color))).collect();
    let shown: Vec<Rgb> = colors.iter().map(|&color| project.display.show(color)).collect();
    let model = CostModel::new(project, &theme, &shown);

    // The search starts with each slot at its nearest new colour, and each role where it was.
    let nearest =
        |slot: usize| (0..colors.len()).min_by_key(|&color| model.use_costs[slot][color].look);
    let start = Placing {
        colors: (0..model.slots).filter_map(nearest).collect(),
        slots: theme.roles.iter().map(|role| role.slot.index()).collect(),
    };
    let placing = anneal::solve(&model, &start);

    let mut palette = copy();
    for (entry, &color) in palette.slots.iter_mut().zip(&placing.colors) {
        *entry = SlotEntry {
            name: entry.name.take(),
            ..SlotEntry::unnamed(name.span.with(colors[color]))
        };
    }
    for (index, role) in project.roles.iter().enumerate() {
        if model.is_overridden(&placing, index) {
            let slot = ColorName::Slot(Slot(placing.slots[index] as u8));
            palette.overrides.retain(|inherited| !inherited.role.is(&role.name));
            let color = name.span.with(AnyColor::Named(slot));
            palette.overrides.push(RoleOverride::new(role.name.clone(), color));
        }
    }
    Some(palette)
}
