//! Describes an edit to one line, and finds the colours that it reaches through inheritance and
//! roles.

use gridsprite_model::adjust::Adjust;
use gridsprite_model::palette::{Palette, Slot};
use gridsprite_model::source::Span;

use crate::resolve::color::ResolvedColor;

#[derive(Clone, Copy)]
pub struct Edit<'a> {
    pub line: &'a Span,
    /// If set, the line is left alone, and an override is added to this palette. That affects the
    /// palette and those that extend it.
    pub only_under: Option<&'a Palette>,
}

impl<'a> Edit<'a> {
    /// Lists the ways to edit a line: changing it, and then overriding it in `palette` if that is
    /// another file that can be edited.
    pub(super) fn ways(line: &'a Span, palette: Option<&'a Palette>) -> Vec<Self> {
        let mut ways = vec![Self { line, only_under: None }];
        if palette
            .is_some_and(|palette| palette.file() != line.source.name && !palette.is_foreign())
        {
            ways.push(Self { line, only_under: palette });
        }
        ways
    }

    /// Lists the ways to give a slot another colour.
    pub fn recolorings(target: &'a ResolvedColor) -> Vec<Self> {
        let mut ways = Self::ways(target.defined_at(), Some(&target.palette));
        // No line holds an adjusted colour, so it can only be overridden.
        if !target.palette.slot(target.slot).adjustments.is_empty() {
            ways.retain(|edit| edit.only_under.is_some());
        }
        ways
    }

    fn reaches(&self, line: &Span, palette: &Palette) -> bool {
        line == self.line && self.only_under.is_none_or(|base| palette.is_or_extends(base))
    }

    /// Returns the adjustments that a new colour goes through on its way to this slot, or `None` if
    /// the edit does not reach the slot.
    pub(super) fn adjustments<'p>(&self, palette: &'p Palette, slot: Slot) -> Option<&'p [Adjust]> {
        let entry = palette.slots.get(slot.index())?;
        if !self.reaches(&entry.color.span, palette) {
            return None;
        }
        let passed = self.only_under.map_or(0, |base| base.slot(slot).adjustments.len());
        entry.adjustments.get(passed..)
    }

    /// Returns the palette in which a new slot number is looked up for this colour, or `None` if
    /// the edit does not reach the colour.
    pub(super) fn palette_for<'p>(&self, target: &'p ResolvedColor) -> Option<&'p Palette> {
        let step = target.lookup_steps().find(|step| self.reaches(&step.span, &step.palette))?;
        Some(&step.palette)
    }
}
