//! Defines a resolved colour, which remembers the lines that decided it so that a diagnostic can
//! point at them.

use std::sync::Arc;
use std::{fmt, iter};

use gridsprite_model::color::Rgb;
use gridsprite_model::contrast::Sample;
use gridsprite_model::palette::{Palette, Slot};
use gridsprite_model::source::Span;

#[derive(Clone)]
pub struct ResolvedColor {
    pub label: Label,
    pub origin: ColorOrigin,
    /// The palette that holds the colour. `origin` says which kind of palette that is.
    pub palette: Arc<Palette>,
    pub slot: Slot,
    /// The slot's colour as the display shows it.
    pub shown: Rgb,
    /// The first step of the lookup: the name that asked for the colour.
    pub(super) asked: LookupStep,
    /// The remaining steps: the roles that led from that name to the slot, in order.
    pub(super) through: Vec<LookupStep>,
    /// The shown colour, in the form that contrast rules measure.
    pub sample: Sample,
}

/// Where a colour is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColorOrigin {
    /// In a slot of one of the project's palettes.
    Slot,
    /// In a role. The colour is held in a palette of one slot, named after the theme's palette.
    Literal,
    /// In a group's art, or in a skin that recolours it. No palette file can change it.
    Art,
}

/// What messages call a colour: its role, if it has one.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Label {
    Text(String),
    /// An entry of an image's own palette. There are many and few are printed, so the text is made
    /// only when needed.
    ImageColor(usize),
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::ImageColor(value) => write!(f, "colour {value}"),
        }
    }
}

/// A skin's colour for each pixel value; `None` for a value that is never drawn.
pub type Inks = Vec<Option<ResolvedColor>>;

/// One step in looking up a colour: a place where a role or a slot is named.
#[derive(Clone)]
pub struct LookupStep {
    pub span: Span,
    /// The palette in which a slot number written at this place is looked up.
    pub palette: Arc<Palette>,
    /// The role that this place defines or overrides, if any.
    pub role: Option<String>,
}

impl ResolvedColor {
    /// Returns the label without its backticks.
    pub fn name(&self) -> String {
        self.label.to_string().replace('`', "")
    }

    /// Returns the colour's slot in a palette file, or `None` for a colour that has no such slot.
    pub fn palette_slot(&self) -> Option<Slot> {
        (self.origin == ColorOrigin::Slot).then_some(self.slot)
    }

    pub fn is(&self, palette: &Palette, slot: Slot) -> bool {
        self.slot == slot && std::ptr::eq(&*self.palette, palette)
    }

    /// Returns the colour as the palette has it, before the display rounds it.
    pub fn typed(&self) -> Rgb {
        *self.palette.slot(self.slot).color
    }

    /// Returns the place where the slot's colour is written.
    pub fn defined_at(&self) -> &Span {
        &self.palette.slot(self.slot).color.span
    }

    /// Lists every step from the first name to the slot.
    pub fn lookup_steps(&self) -> impl DoubleEndedIterator<Item = &LookupStep> {
        iter::once(&self.asked).chain(&self.through)
    }

    /// Returns the step that names the slot.
    pub fn last_step(&self) -> &LookupStep {
        self.through.last().unwrap_or(&self.asked)
    }

    /// Returns the last step that `rival` does not share. Editing it changes this colour alone.
    pub fn last_step_apart_from(&self, rival: &Self) -> &LookupStep {
        self.lookup_steps().rfind(|step| !rival.goes_through(step)).unwrap_or(&self.asked)
    }

    pub fn goes_through(&self, step: &LookupStep) -> bool {
        self.lookup_steps().any(|own| own.span == step.span)
    }

    /// Returns true if one entry holds both colours, so that they can only change together.
    pub fn is_written_with(&self, other: &Self) -> bool {
        self.defined_at() == other.defined_at() && self.slot == other.slot
    }
}
