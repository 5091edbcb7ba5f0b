//! Two colours that a `[[contrast]]` rule holds apart.

use super::Paint;
use crate::load::manifest::Thresholds;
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
    pub fn weakest(pairs: impl IntoIterator<Item = Self>) -> Option<Self> {
        let ranked = pairs.into_iter().map(|pair| (pair.passes(), pair.distance(), pair));
        ranked.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., pair)| pair)
    }

    /// Its distance, least distance, CIEDE2000, least CIEDE2000 and verdict, for a table.
    pub fn measures(&self) -> [String; 5] {
        [
            format!("{:.1}", self.distance()),
            self.least.distance.to_string(),
            self.delta_e().map_or(String::new(), |(measured, vision)| {
                format!("{measured:.1} {}", vision.name())
            }),
            self.least.delta_e.map_or(String::new(), |least| least.to_string()),
            if self.passes() { "ok" } else { "FAILS" }.to_owned(),
        ]
    }
}
