//! Defines a fix, which is an edit with its new value, and predicts its effect.

use gridsprite_model::adjust::apply_all;
use gridsprite_model::color::Rgb;
use gridsprite_model::contrast::Sample;
use gridsprite_model::display::Display;
use gridsprite_model::palette::Slot;

use super::edit::{Edit, EditKind};
use crate::resolve::color::ResolvedColor;
use crate::resolve::pair::Pair;

#[derive(Clone)]
pub struct Fix<'a> {
    pub edit: Edit<'a>,
    pub value: NewValue,
}

/// What an edit writes. Only one that repoints can write a slot.
#[derive(Clone, Copy)]
pub enum NewValue {
    Slot(Slot),
    Color(Rgb),
}

impl Fix<'_> {
    /// Returns what the display would show for any colour after the fix.
    pub fn shown(&self, color: &ResolvedColor, display: &Display) -> Rgb {
        self.typed(color).map_or(color.shown, |typed| display.show(typed))
    }

    /// Returns the value that the fix gives a colour, or `None` if it leaves that alone.
    pub fn typed(&self, color: &ResolvedColor) -> Option<Rgb> {
        match self.value {
            NewValue::Slot(slot) => self.edit.palette_for(color).map(|it| *it.slot(slot).color),
            NewValue::Color(new) => self.edit.adjustments_for(color).map(|it| apply_all(it, new)),
        }
    }

    /// Returns true if the fix gives a role a colour in place of its slot.
    pub fn spells_a_role(&self) -> bool {
        matches!((self.edit.kind, self.value), (EditKind::Repoint(_), NewValue::Color(_)))
    }

    pub fn lets_pass(&self, pair: &Pair<'_>, display: &Display) -> bool {
        let [subject, other] = pair.both().map(|color| Sample::new(self.shown(color, display)));
        subject.stands_apart(&other, pair.least)
    }
}
