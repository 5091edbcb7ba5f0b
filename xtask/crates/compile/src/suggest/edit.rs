//! Describes an edit to one line, and finds the colours that it reaches through inheritance and
//! roles.

use gridsprite_model::adjust::Adjust;
use gridsprite_model::palette::{Palette, Slot, SlotEntry};
use gridsprite_model::source::Span;

use crate::resolve::color::{ColorOrigin, LookupStep, ResolvedColor};
use crate::resolve::project::Project;

/// A place where a fix can be made. It has no value yet.
#[derive(Clone)]
pub struct Edit<'a> {
    /// The failing colour that the edit is for.
    pub target: &'a ResolvedColor,
    pub kind: EditKind<'a>,
    /// If true, the line is left alone, and an override is added to [`Self::palette`]. That affects
    /// the palette and those that extend it.
    pub is_override: bool,
    /// The overrides that keep other palettes from inheriting the edit.
    pub shields: Vec<Shield<'a>>,
}

#[derive(Clone, Copy)]
pub enum EditKind<'a> {
    /// Makes this step of the target's lookup name another slot, or a colour.
    Repoint(&'a LookupStep),
    /// Gives the target's slot, or its role if that is a colour, another colour.
    Recolor,
}

/// An override that gives a palette the value that it inherits now, so that it stays as it is.
#[derive(Clone)]
pub struct Shield<'a> {
    pub palette: &'a Palette,
    pub key: EntryKey,
}

/// What an entry of a palette file sets.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum EntryKey {
    Slot(Slot),
    Role(String),
}

impl EntryKey {
    /// Returns the entry that holds a colour's value.
    pub fn holding(color: &ResolvedColor) -> Self {
        match (color.origin, &color.last_step().role) {
            (ColorOrigin::Literal, Some(role)) => Self::Role(role.clone()),
            _ => Self::Slot(color.slot),
        }
    }
}

impl<'a> Edit<'a> {
    /// Lists the ways to make one kind of change: in the line that decides it now, and as an
    /// override in the target's palette.
    pub(super) fn ways(target: &'a ResolvedColor, kind: EditKind<'a>) -> Vec<Self> {
        let in_place = Self { target, kind, is_override: false, shields: Vec::new() };
        let palette = in_place.palette();
        let is_inherited = palette.file() != in_place.line().source.name;
        let (is_in_the_line, can_be_overridden) = match kind {
            EditKind::Repoint(step) => (true, is_inherited && step.role.is_some()),
            EditKind::Recolor => {
                let SlotEntry { adjustments, is_derived, .. } = in_place.entry();
                (adjustments.is_empty() && !is_derived, is_inherited || *is_derived)
            }
        };
        let mut ways: Vec<Self> = Vec::new();
        if is_in_the_line {
            ways.push(in_place.clone());
        }
        if can_be_overridden && !palette.is_foreign() {
            ways.push(Self { is_override: true, ..in_place });
        }
        ways
    }

    /// Returns the way to make a change in the file of the target's own palette, which leaves its
    /// bases as they are. Returns `None` if that file is in another tool's format.
    pub fn in_own_palette(target: &'a ResolvedColor, kind: EditKind<'a>) -> Option<Self> {
        let is_own = |edit: &Self| edit.file() == edit.palette().file();
        Self::ways(target, kind).into_iter().rfind(is_own).filter(|it| !it.palette().is_foreign())
    }

    /// Returns the line that decides the value now.
    pub fn line(&self) -> &'a Span {
        match self.kind {
            EditKind::Repoint(step) => &step.span,
            EditKind::Recolor => self.target.defined_at(),
        }
    }

    /// Returns the palette under which the target fails.
    pub fn palette(&self) -> &'a Palette {
        match self.kind {
            EditKind::Repoint(step) => &step.palette,
            EditKind::Recolor => &self.target.palette,
        }
    }

    /// Returns the name of the file that is changed.
    pub fn file(&self) -> &'a str {
        if self.is_override { self.palette().file() } else { &self.line().source.name }
    }

    /// Returns the palette entry that the edit sets, or `None` if it repoints something other than
    /// a role.
    pub fn key(&self) -> Option<EntryKey> {
        match self.kind {
            EditKind::Repoint(step) => step.role.clone().map(EntryKey::Role),
            EditKind::Recolor => Some(EntryKey::holding(self.target)),
        }
    }

    pub(super) fn entry(&self) -> &'a SlotEntry {
        self.target.palette.slot(self.target.slot)
    }

    fn reaches(&self, line: &Span, palette: &Palette) -> bool {
        line == self.line()
            && (!self.is_override || palette.is_or_extends(self.palette()))
            && !self.shields.iter().any(|shield| palette.is_or_extends(shield.palette))
    }

    pub fn moves(&self, color: &ResolvedColor) -> bool {
        self.palette_for(color).is_some()
    }

    /// Returns the palette under which the edit changes a colour, or `None` if it does not.
    pub(super) fn palette_for<'p>(&self, color: &'p ResolvedColor) -> Option<&'p Palette> {
        match self.kind {
            EditKind::Repoint(_) => {
                let mut steps = color.lookup_steps();
                Some(&steps.find(|step| self.reaches(&step.span, &step.palette))?.palette)
            }
            EditKind::Recolor => {
                self.adjustments(&color.palette, color.slot).and(Some(&color.palette))
            }
        }
    }

    /// Returns the adjustments that a new colour goes through on its way to `color`, or `None` if
    /// the edit does not change that.
    pub fn adjustments_for<'p>(&self, color: &'p ResolvedColor) -> Option<&'p [Adjust]> {
        match self.kind {
            EditKind::Repoint(step) => {
                self.palette_for(color)?.adjustments.get(step.palette.adjustments.len()..)
            }
            EditKind::Recolor => self.adjustments(&color.palette, color.slot),
        }
    }

    /// Returns true if the edit repoints a role, and may give it a colour in place of a slot.
    pub(super) fn can_spell_a_color(&self, project: &Project) -> bool {
        let is_a_role = matches!(self.kind, EditKind::Repoint(step) if step.role.is_some());
        let palette = self.palette();
        let shows_as_written = self.file() == palette.file() || palette.adjustments.is_empty();
        is_a_role && shows_as_written && !project.draws_only_slots()
    }

    /// Returns the adjustments that a new colour goes through on its way to this slot, or `None` if
    /// the edit does not recolour the slot.
    pub(super) fn adjustments<'p>(&self, palette: &'p Palette, slot: Slot) -> Option<&'p [Adjust]> {
        let entry = palette.slots.get(slot.index())?;
        // All the steps of a ramp have one line.
        let is_another_step = self.entry().is_derived && slot != self.target.slot;
        let is_recolored = matches!(self.kind, EditKind::Recolor) && !is_another_step;
        if !is_recolored || !self.reaches(&entry.color.span, palette) {
            return None;
        }
        entry.adjustments.get(self.entry().adjustments.len()..)
    }
}
