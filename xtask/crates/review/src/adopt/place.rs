//! A palette to be like and some new colours in, and a palette of those colours out.

use std::collections::HashSet;
use std::sync::Arc;

use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme_palettes::ThemePalettes;
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::Diagnostics;
use gridsprite_model::name::Name;
use gridsprite_model::palette::{ColorName, Palette, Slot, SlotEntry};

use super::anneal;
use super::puzzle::{Placing, Puzzle};

/// It has the slots of `like`, and their names. It fails some rule if no placing was found that passes.
pub(super) fn place(
    project: &Project,
    like: &Palette,
    source: &Palette,
    name: &Name,
    diagnostics: &mut Diagnostics,
) -> Option<Palette> {
    // A group may keep `like` itself whatever the theme. A copy tells its colours from the theme's.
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
    let puzzle = Puzzle::new(project, &theme, &shown);

    let nearest =
        |slot: usize| (0..colors.len()).min_by_key(|&color| puzzle.alone[slot][color].look);
    let start = Placing {
        colors: (0..puzzle.slots).filter_map(nearest).collect(),
        slots: theme.roles.iter().map(|role| role.slot.index()).collect(),
    };
    let placing = anneal::solve(&puzzle, &start);

    let mut palette = copy();
    for (entry, &color) in palette.slots.iter_mut().zip(&placing.colors) {
        *entry = SlotEntry {
            name: entry.name.take(),
            ..SlotEntry::unnamed(name.span.with(colors[color]))
        };
    }
    for (index, role) in project.roles.iter().enumerate() {
        if puzzle.is_overridden(&placing, index) {
            let slot = ColorName::Slot(Slot(placing.slots[index] as u8));
            palette.overrides.retain(|(inherited, _)| !inherited.is(&role.name));
            palette.overrides.push((role.name.clone(), name.span.with(slot)));
        }
    }
    Some(palette)
}
