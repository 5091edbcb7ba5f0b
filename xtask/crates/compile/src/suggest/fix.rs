//! Defines a fix, which is an edit with its new value, and predicts its effect.

use gridsprite_model::adjust::apply_all;
use gridsprite_model::color::Rgb;
use gridsprite_model::contrast::Sample;
use gridsprite_model::display::Display;
use gridsprite_model::palette::Slot;

use super::edit::Edit;
use crate::resolve::color::{LookupStep, ResolvedColor};
use crate::resolve::pair::Pair;

#[derive(Clone, Copy)]
pub struct Fix<'a> {
    /// The failing colour that the fix is for.
    pub target: &'a ResolvedColor,
    pub edit: Edit<'a>,
    pub change: Change<'a>,
}

#[derive(Clone, Copy)]
pub enum Change<'a> {
    /// Makes this step of the lookup name another slot.
    Slot(&'a LookupStep, Slot),
    /// Gives the slot another colour.
    Color(Rgb),
}

impl Fix<'_> {
    /// Returns what the display would show for any colour after the fix.
    pub fn shown(&self, color: &ResolvedColor, display: &Display) -> Rgb {
        let typed: Option<Rgb> = match self.change {
            Change::Slot(_, slot) => self.edit.palette_for(color).map(|it| *it.slot(slot).color),
            Change::Color(new) => {
                self.edit.adjustments(&color.palette, color.slot).map(|it| apply_all(it, new))
            }
        };
        typed.map_or(color.shown, |typed| display.show(typed))
    }

    pub fn lets_pass(&self, pair: &Pair<'_>, display: &Display) -> bool {
        let [subject, other] = pair.both().map(|color| Sample::new(self.shown(color, display)));
        subject.stands_apart(&other, pair.least)
    }
}
