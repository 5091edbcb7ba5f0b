//! Measures the contrast of two colours that a `[[contrast]]` rule compares, and formats the
//! figures.

use gridsprite_model::contrast::Thresholds;
use gridsprite_model::source::Span;
use gridsprite_model::vision::Vision;

use super::color::ResolvedColor;

#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub subject: &'a ResolvedColor,
    pub other: &'a ResolvedColor,
    pub least: Thresholds,
    /// The start of the rule's table in the manifest.
    pub rule: &'a Span,
    pub reason: &'a Reason,
}

/// Why two colours must differ.
pub enum Reason {
    /// A rule names them, or one is on the edge of a sprite.
    Named,
    /// A rule covers every ink of a group.
    EveryInk,
    /// The colours are one value's inks in two skins. The text names them, as "`a` and `b` of
    /// `group`".
    Skins(String),
}

impl<'a> Pair<'a> {
    pub fn both(&self) -> [&'a ResolvedColor; 2] {
        [self.subject, self.other]
    }

    /// Returns the colour of the pair that is not `color`.
    pub fn rival_of(&self, color: &ResolvedColor) -> &'a ResolvedColor {
        if std::ptr::eq(color, self.subject) { self.other } else { self.subject }
    }

    pub fn distance(&self) -> f64 {
        self.subject.sample.distance(&self.other.sample)
    }

    pub fn ratio(&self) -> f64 {
        self.subject.sample.ratio(&self.other.sample)
    }

    /// Returns the lowest CIEDE2000 over all kinds of colour vision, if the rule sets a minimum for
    /// it.
    pub fn delta_e(&self) -> Option<(f64, Vision)> {
        self.least.delta_e.map(|_| self.subject.sample.delta_e(&self.other.sample))
    }

    /// Returns how well the pair meets its thresholds. It passes at 1 or more.
    pub fn margin(&self) -> f64 {
        self.subject.sample.margin(&self.other.sample, self.least)
    }

    pub fn passes(&self) -> bool {
        self.subject.sample.stands_apart(&self.other.sample, self.least)
    }

    /// Lists the measures that fall below their thresholds.
    pub fn shortfalls(&self) -> Vec<FailedMeasure> {
        let Thresholds { distance, ratio, delta_e } = self.least;
        let measured = [
            distance.map(|least| (Measure::Distance, self.distance(), least)),
            ratio.map(|least| (Measure::Ratio, self.ratio(), least)),
            (self.delta_e().zip(delta_e))
                .map(|((figure, vision), least)| (Measure::DeltaE(vision), figure, least)),
        ];
        let failed = measured.into_iter().flatten().filter(|(_, figure, least)| figure < least);
        failed.map(|(measure, figure, least)| FailedMeasure { measure, figure, least }).collect()
    }

    /// Returns the pair with the least distance. A failing pair wins over a closer one that passes
    /// a laxer rule.
    pub fn weakest(pairs: impl IntoIterator<Item = Self>) -> Option<Self> {
        let ranked = pairs.into_iter().map(|pair| (pair.passes(), pair.distance(), pair));
        ranked.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., pair)| pair)
    }

    pub fn measures(&self) -> PairFigures {
        let delta_e = self.delta_e().map(|(least, vision)| format!("{least:.1} {}", vision.name()));
        let minimum = |least: Option<f64>| least.map(|least| least.to_string()).unwrap_or_default();
        PairFigures {
            distance: format!("{:.1}", self.distance()),
            min_distance: minimum(self.least.distance),
            ratio: ratio_text(self.ratio()),
            min_ratio: minimum(self.least.ratio),
            delta_e: delta_e.unwrap_or_default(),
            min_delta_e: minimum(self.least.delta_e),
            verdict: if self.passes() { "ok" } else { "FAILS" },
        }
    }
}

/// A measure that does not reach its threshold.
pub struct FailedMeasure {
    pub measure: Measure,
    pub figure: f64,
    pub least: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Distance,
    Ratio,
    /// CIEDE2000, in the kind of vision where it is lowest.
    DeltaE(Vision),
}

/// Formats a failing figure to one decimal, or to three if rounding would make it look like a pass.
pub fn below(figure: f64, minimum: f64) -> String {
    let decimals = if minimum - figure < 0.05 { 3 } else { 1 };
    format!("{figure:.decimals$}")
}

/// Formats a contrast ratio. It rounds down, as WCAG requires: 4.499 does not meet 4.5.
pub(crate) fn ratio_text(ratio: f64) -> String {
    format!("{:.2}:1", (ratio * 100.0).floor() / 100.0)
}

/// A pair's figures, formatted for a table. The distance and the ratio are always given. The rest
/// are empty unless the rule asks for them.
pub struct PairFigures {
    pub distance: String,
    pub min_distance: String,
    pub ratio: String,
    pub min_ratio: String,
    /// The least CIEDE2000, and the vision that has it.
    pub delta_e: String,
    pub min_delta_e: String,
    pub verdict: &'static str,
}
