//! A change to one line, and the colours that it reaches through inheritance and roles.

use gridsprite_model::adjust::Adjust;
use gridsprite_model::palette::{Palette, Slot};
use gridsprite_model::source::Span;

use crate::resolve::color::ResolvedColor;

#[derive(Clone, Copy)]
pub struct Edit<'a> {
    pub line: &'a Span,
    /// If set, the line stays, and this palette overrides it for itself and those that extend it.
    pub only_under: Option<&'a Palette>,
}

impl<'a> Edit<'a> {
    /// Changing the line itself comes first, then overriding it in `palette`, where that differs.
    pub(super) fn ways(line: &'a Span, palette: Option<&'a Palette>) -> Vec<Self> {
        let mut ways = vec![Self { line, only_under: None }];
        if palette
            .is_some_and(|palette| palette.file() != line.source.name && !palette.is_foreign())
        {
            ways.push(Self { line, only_under: palette });
        }
        ways
    }

    /// The ways to give a paint's slot another colour.
    pub fn recolorings(paint: &'a ResolvedColor) -> Vec<Self> {
        let mut ways = Self::ways(paint.defined_at(), Some(&paint.palette));
        // No line holds an adjusted colour, so it can only be overridden.
        if !paint.palette.slot(paint.slot).adjustments.is_empty() {
            ways.retain(|edit| edit.only_under.is_some());
        }
        ways
    }

    fn reaches(&self, line: &Span, palette: &Palette) -> bool {
        line == self.line && self.only_under.is_none_or(|base| palette.is_or_extends(base))
    }

    /// If a new colour reaches this slot, what it goes through on its way there.
    pub(super) fn adjustments<'p>(&self, palette: &'p Palette, slot: Slot) -> Option<&'p [Adjust]> {
        let entry = palette.slots.get(slot.index())?;
        if !self.reaches(&entry.color.span, palette) {
            return None;
        }
        let passed = self.only_under.map_or(0, |base| base.slot(slot).adjustments.len());
        entry.adjustments.get(passed..)
    }

    /// If a new slot number reaches this paint, the palette in which it is looked up.
    pub(super) fn palette_for<'p>(&self, paint: &'p ResolvedColor) -> Option<&'p Palette> {
        let choice = paint.choices().find(|choice| self.reaches(&choice.span, &choice.palette))?;
        Some(&choice.palette)
    }
}
