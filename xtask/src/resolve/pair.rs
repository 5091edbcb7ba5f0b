//! Two colours that a `[[contrast]]` rule holds apart.

use super::paint::Paint;
use crate::config::rule::Thresholds;
use crate::model::vision::Vision;

#[derive(Clone, Copy)]
pub(crate) struct Pair<'a> {
    pub subject: &'a Paint,
    pub other: &'a Paint,
    pub least: Thresholds,
}

impl<'a> Pair<'a> {
    pub fn both(&self) -> [&'a Paint; 2] {
        [self.subject, self.other]
    }

    /// The one that `paint` is held apart from.
    pub fn rival_of(&self, paint: &Paint) -> &'a Paint {
        if std::ptr::eq(paint, self.subject) { self.other } else { self.subject }
    }

    pub fn distance(&self) -> f64 {
        self.subject.shown.distance(self.other.shown)
    }

    /// The least CIEDE2000 in any vision, if the rule asks for it.
    pub fn delta_e(&self) -> Option<(f64, Vision)> {
        self.least
            .delta_e
            .map(|_| self.subject.appearance().least_difference(self.other.appearance()))
    }

    pub fn is_too_close(&self) -> bool {
        self.distance() < self.least.distance
    }

    pub fn looks_alike(&self) -> bool {
        self.delta_e()
            .zip(self.least.delta_e)
            .is_some_and(|((measured, _), least)| measured < least)
    }

    pub fn passes(&self) -> bool {
        !self.is_too_close() && !self.looks_alike()
    }

    /// The closest of some pairs. A failure outranks a closer pair that a laxer rule lets pass.
    #[cfg(feature = "cli")]
    pub fn weakest(pairs: impl IntoIterator<Item = Self>) -> Option<Self> {
        let ranked = pairs.into_iter().map(|pair| (pair.passes(), pair.distance(), pair));
        ranked.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., pair)| pair)
    }

    #[cfg(feature = "cli")]
    pub fn measures(&self) -> Measures {
        let delta_e = self.delta_e().map(|(least, vision)| format!("{least:.1} {}", vision.name()));
        Measures {
            distance: format!("{:.1}", self.distance()),
            min_distance: self.least.distance.to_string(),
            delta_e: delta_e.unwrap_or_default(),
            min_delta_e: self.least.delta_e.map(|least| least.to_string()).unwrap_or_default(),
            verdict: if self.passes() { "ok" } else { "FAILS" },
        }
    }
}

/// A pair's figures, as tables show them. Those that its rule does not ask for are empty.
#[cfg(feature = "cli")]
pub(crate) struct Measures {
    pub distance: String,
    pub min_distance: String,
    /// The least CIEDE2000, and the vision that has it.
    pub delta_e: String,
    pub min_delta_e: String,
    pub verdict: &'static str,
}
