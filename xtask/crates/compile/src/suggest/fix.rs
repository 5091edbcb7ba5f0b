//! One edit, and what it writes.

use gridsprite_model::adjust::apply_all;
use gridsprite_model::color::Rgb;
use gridsprite_model::contrast::Sample;
use gridsprite_model::display::Display;
use gridsprite_model::palette::Slot;

use super::edit::Edit;
use crate::resolve::color::{Choice, ResolvedColor};
use crate::resolve::pair::Pair;

#[derive(Clone, Copy)]
pub struct Fix<'a> {
    /// The colour that it is for.
    pub paint: &'a ResolvedColor,
    pub edit: Edit<'a>,
    pub change: Change<'a>,
}

#[derive(Clone, Copy)]
pub enum Change<'a> {
    /// This place names another slot.
    Slot(&'a Choice, Slot),
    /// The paint's slot holds another colour.
    Color(Rgb),
}

impl Fix<'_> {
    /// What the display shows for any paint, once it is made.
    pub fn shown(&self, paint: &ResolvedColor, display: &Display) -> Rgb {
        let typed: Option<Rgb> = match self.change {
            Change::Slot(_, slot) => self.edit.palette_for(paint).map(|it| *it.slot(slot).color),
            Change::Color(color) => {
                self.edit.adjustments(&paint.palette, paint.slot).map(|it| apply_all(it, color))
            }
        };
        typed.map_or(paint.shown, |typed| display.show(typed))
    }

    pub fn lets_pass(&self, pair: &Pair<'_>, display: &Display) -> bool {
        let [subject, other] = pair.both().map(|paint| Sample::new(self.shown(paint, display)));
        subject.stands_apart(&other, pair.least)
    }
}
