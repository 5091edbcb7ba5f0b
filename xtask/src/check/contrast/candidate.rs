//! A colour on trial.

use std::cell::OnceCell;

use crate::config::rule::Thresholds;
use crate::model::color::Rgb;
use crate::model::vision::Appearance;

/// A displayed colour, whose appearance is worked out only if a rule asks for it.
pub(super) struct Candidate {
    pub shown: Rgb,
    appearance: OnceCell<Appearance>,
}

impl Candidate {
    pub fn new(shown: Rgb) -> Self {
        Self { shown, appearance: OnceCell::new() }
    }

    fn appearance(&self) -> &Appearance {
        self.appearance.get_or_init(|| Appearance::of(self.shown))
    }

    pub fn stands_apart(&self, other: &Self, least: Thresholds) -> bool {
        self.shown.distance(other.shown) >= least.distance
            && least.delta_e.is_none_or(|least| {
                self.appearance().least_difference(other.appearance()).0 >= least
            })
    }
}
