//! A colour in use, with the lines that decided it.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::model::color::Rgb;
use crate::model::palette::{Palette, Slot};
use crate::model::vision::Appearance;
use crate::source::Span;

#[derive(Clone)]
pub(crate) struct Paint {
    /// What messages call it: its role, if it has one.
    pub label: String,
    pub palette: Arc<Palette>,
    pub slot: Slot,
    /// The slot's colour as the display shows it.
    pub shown: Rgb,
    /// The names that led to the slot: the one that asked for it, then each role's. Never empty.
    pub choices: Vec<Choice>,
    pub(super) appearance: OnceCell<Appearance>,
}

/// A place where a colour is named.
#[derive(Clone)]
pub(crate) struct Choice {
    pub span: Span,
    /// The palette that a slot number written there would mean.
    pub palette: Arc<Palette>,
    /// The role that it defines or overrides, if any.
    pub role: Option<String>,
}

impl Paint {
    /// Its label, without the marks that messages put around names.
    #[cfg(feature = "cli")]
    pub fn name(&self) -> String {
        self.label.replace('`', "")
    }

    #[cfg(feature = "cli")]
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

    /// The place that names its slot.
    pub fn last_choice(&self) -> &Choice {
        &self.choices[self.choices.len() - 1]
    }

    /// The last of its choices that does not also decide `rival`.
    pub fn choice_apart_from(&self, rival: &Self) -> &Choice {
        let is_own =
            |choice: &&Choice| rival.choices.iter().all(|theirs| theirs.span != choice.span);
        self.choices.iter().rfind(is_own).unwrap_or(&self.choices[0])
    }

    pub fn appearance(&self) -> &Appearance {
        self.appearance.get_or_init(|| Appearance::of(self.shown))
    }
}
