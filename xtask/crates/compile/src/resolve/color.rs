//! A colour in use, with the lines that decided it.

use std::sync::Arc;
use std::{fmt, iter};

use gridsprite_model::color::Rgb;
use gridsprite_model::contrast::Sample;
use gridsprite_model::palette::{Palette, Slot};
use gridsprite_model::source::Span;

#[derive(Clone)]
pub struct ResolvedColor {
    pub label: Label,
    pub palette: Arc<Palette>,
    pub slot: Slot,
    /// The slot's colour as the display shows it.
    pub shown: Rgb,
    /// The name that asked for it.
    pub(super) asked: Choice,
    /// The roles that led from that name to the slot, in order.
    pub(super) through: Vec<Choice>,
    /// What rules measure of it.
    pub sample: Sample,
}

/// What messages call a colour: its role, if it has one.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Label {
    Text(String),
    /// An entry of an image's own palette. There is one for each colour of each image, and hardly
    /// any is printed, so it is not spelt out before then.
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

/// A place where a colour is named.
#[derive(Clone)]
pub struct Choice {
    pub span: Span,
    /// The palette that a slot number written there would mean.
    pub palette: Arc<Palette>,
    /// The role that it defines or overrides, if any.
    pub role: Option<String>,
}

impl ResolvedColor {
    /// Its label, without the marks that messages put around names.
    pub fn name(&self) -> String {
        self.label.to_string().replace('`', "")
    }

    pub fn is(&self, palette: &Palette, slot: Slot) -> bool {
        self.slot == slot && std::ptr::eq(&*self.palette, palette)
    }

    pub fn typed(&self) -> Rgb {
        *self.palette.slot(self.slot).color
    }

    /// Where its slot's colour is written.
    pub fn defined_at(&self) -> &Span {
        &self.palette.slot(self.slot).color.span
    }

    /// Every name on the way to its slot, in order.
    pub fn choices(&self) -> impl DoubleEndedIterator<Item = &Choice> {
        iter::once(&self.asked).chain(&self.through)
    }

    /// The place that names its slot.
    pub fn last_choice(&self) -> &Choice {
        self.through.last().unwrap_or(&self.asked)
    }

    /// The last of its choices that does not also decide `rival`.
    pub fn choice_apart_from(&self, rival: &Self) -> &Choice {
        let is_own = |choice: &&Choice| rival.choices().all(|theirs| theirs.span != choice.span);
        self.choices().rfind(is_own).unwrap_or(&self.asked)
    }
}
