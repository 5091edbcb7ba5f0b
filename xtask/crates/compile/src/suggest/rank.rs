//! Ranks an edit by how much of a theme's own work it undoes. A fix of a higher rank is made only
//! if none of a lower rank will do.

use std::collections::HashSet;

use gridsprite_model::palette::Palette;

use super::edit::{Edit, EditKind, EntryKey};
use crate::resolve::color::{ColorOrigin, ResolvedColor};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// Changes only what the theme inherits, from its base or from the manifest.
    Inherited,
    /// Changes an entry of a palette's `[roles]`.
    OwnRole,
    /// Changes a colour that a palette wrote, or points a role away from the colour that was
    /// written for it.
    OwnColor,
}

impl Rank {
    pub const ALL: [Self; 3] = [Self::Inherited, Self::OwnRole, Self::OwnColor];
}

/// The overrides that earlier fixes of this run added, each with its palette's name. They are in
/// the themes' own files, but they are not the designer's.
#[derive(Clone, Default)]
pub struct AddedEntries(HashSet<(String, EntryKey)>);

impl AddedEntries {
    /// Remembers the override that an edit adds, unless it replaces a choice of the designer's.
    pub fn record(&mut self, edit: &Edit<'_>, rank: Rank) {
        if let Some(key) = edit.key().filter(|_| edit.is_override && rank == Rank::Inherited) {
            self.0.insert((edit.palette().name.value.clone(), key));
        }
    }

    fn has(&self, palette: &Palette, key: Option<EntryKey>) -> bool {
        key.is_some_and(|key| self.0.contains(&(palette.name.value.clone(), key)))
    }

    /// Ranks an edit by the entry that it sets.
    pub(super) fn rank(&self, edit: &Edit<'_>) -> Rank {
        let palette = edit.palette();
        if self.has(palette, edit.key()) {
            return Rank::Inherited;
        }
        match edit.kind {
            EditKind::Repoint(step) => {
                let is_in_a_palette = palette.overrides.iter().any(|it| it.color.span == step.span);
                if is_in_a_palette && !edit.is_override { Rank::OwnRole } else { Rank::Inherited }
            }
            EditKind::Recolor => {
                // The manifest's colours count as written by the palettes that extend no other.
                let is_inherited = !palette.bases.is_empty() && !edit.entry().is_derived;
                if is_inherited && edit.is_override { Rank::Inherited } else { Rank::OwnColor }
            }
        }
    }

    /// Lists the colours that were written for their roles, and that the edit points those roles
    /// away from. `moved` holds every colour that the edit changes.
    pub(super) fn displaced_choices<'a>(
        &self,
        edit: &Edit<'_>,
        moved: impl Iterator<Item = &'a ResolvedColor>,
    ) -> Vec<&'a ResolvedColor> {
        if matches!(edit.kind, EditKind::Recolor) || self.has(edit.palette(), edit.key()) {
            return Vec::new();
        }
        moved.filter(|color| self.is_written_for_its_role(color)).collect()
    }

    /// Returns true if the colour's palette wrote it for what it is used for. A palette that
    /// extends another writes a slot to change what is drawn with it. In any other palette, a slot
    /// is just one of the colours on offer, unless it has the name of the role that takes it.
    fn is_written_for_its_role(&self, color: &ResolvedColor) -> bool {
        let (palette, entry) = (&color.palette, color.palette.slot(color.slot));
        if self.has(palette, Some(EntryKey::holding(color))) {
            return false;
        }
        if !palette.bases.is_empty() {
            return palette.departs_at(color.defined_at()) || entry.is_derived;
        }
        let names = entry.name.as_ref().zip(color.last_step().role.as_ref());
        color.origin == ColorOrigin::Literal || names.is_some_and(|(slot, role)| slot.is(role))
    }
}
