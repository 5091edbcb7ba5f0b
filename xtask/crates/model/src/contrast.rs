//! Measures whether two displayed colours are far enough apart to satisfy a contrast rule.

use std::cell::OnceCell;

use super::color::Rgb;
use super::vision::{Appearance, Vision, luminance};

/// The minimum that a rule requires of each measure. A measure that is `None` is not tested.
#[derive(Clone, Copy, PartialEq)]
pub struct Thresholds {
    /// Euclidean distance in 8-bit RGB.
    pub distance: Option<f64>,
    /// WCAG 2's contrast ratio.
    pub ratio: Option<f64>,
    /// The CIEDE2000 difference, which must hold in every kind of colour vision.
    pub delta_e: Option<f64>,
}

/// A colour as the display shows it. Its appearance in each kind of vision is slow to compute, so
/// that is done on first use.
#[derive(Clone)]
pub struct Sample {
    pub shown: Rgb,
    appearance: OnceCell<Appearance>,
}

impl Thresholds {
    /// Combines two sets of thresholds, keeping the higher of each.
    pub fn strictest(self, other: Self) -> Self {
        let higher = |one: Option<f64>, other| one.into_iter().chain(other).reduce(f64::max);
        Self {
            distance: higher(self.distance, other.distance),
            ratio: higher(self.ratio, other.ratio),
            delta_e: higher(self.delta_e, other.delta_e),
        }
    }

    /// Scales the thresholds, so that a pair whose [`Sample::margin`] is `part` just meets them.
    pub fn scaled(self, part: f64) -> Self {
        Self {
            distance: self.distance.map(|least| least * part),
            ratio: self.ratio.map(|least| 1.0 + (least - 1.0) * part),
            delta_e: self.delta_e.map(|least| least * part),
        }
    }

    /// Returns the thresholds as integers, for use as a hash key.
    pub fn bits(self) -> [Option<u64>; 3] {
        [self.distance, self.ratio, self.delta_e].map(|least| least.map(f64::to_bits))
    }
}

impl Sample {
    pub fn new(shown: Rgb) -> Self {
        Self { shown, appearance: OnceCell::new() }
    }

    fn appearance(&self) -> &Appearance {
        self.appearance.get_or_init(|| Appearance::of(self.shown))
    }

    pub fn distance(&self, other: &Self) -> f64 {
        self.shown.distance(other.shown)
    }

    /// Returns WCAG's contrast ratio: from 1 for equally light colours, to 21 for black and white.
    pub fn ratio(&self, other: &Self) -> f64 {
        // WCAG adds 0.05 to each luminance for ambient light. Multiplying through by 20 keeps black
        // and white at exactly 21 in floating point.
        let [one, other] = [self, other].map(|sample| 20.0 * luminance(sample.shown) + 1.0);
        one.max(other) / one.min(other)
    }

    /// Returns the smallest CIEDE2000 difference in any kind of vision, and that kind of vision.
    pub fn delta_e(&self, other: &Self) -> (f64, Vision) {
        self.appearance().least_difference(other.appearance())
    }

    /// Tests only the distance and the ratio, which are quick to compute.
    pub fn has_contrast(&self, other: &Self, least: Thresholds) -> bool {
        least.distance.is_none_or(|least| self.distance(other) >= least)
            && least.ratio.is_none_or(|least| self.ratio(other) >= least)
    }

    /// Tests all three measures.
    pub fn stands_apart(&self, other: &Self, least: Thresholds) -> bool {
        self.has_contrast(other, least)
            && least
                .delta_e
                .is_none_or(|least| self.appearance().differs_by(other.appearance(), least))
    }

    /// Returns the weakest measure as a fraction of its threshold: 0 for equal colours, and 1 or
    /// more for a pair that passes.
    pub fn margin(&self, other: &Self, least: Thresholds) -> f64 {
        let part =
            |measured: f64, least: f64| if least > 0.0 { measured / least } else { f64::INFINITY };
        let parts = [
            least.distance.map(|least| part(self.distance(other), least)),
            least.ratio.map(|least| part(self.ratio(other) - 1.0, least - 1.0)),
            least.delta_e.map(|least| part(self.delta_e(other).0, least)),
        ];
        parts.into_iter().flatten().fold(f64::INFINITY, f64::min)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ratio(one: u32, other: u32) -> f64 {
        Sample::new(Rgb::from_hex(one)).ratio(&Sample::new(Rgb::from_hex(other)))
    }

    /// The greys are the lightest that pass WCAG's 4.5, 7 and 3 on white.
    #[test]
    fn ratios_are_wcags() {
        assert_eq!(ratio(0x000000, 0xFFFFFF), 21.0);
        assert_eq!(ratio(0x123456, 0x123456), 1.0);
        for (grey, least) in [(0x767676, 4.5), (0x595959, 7.0), (0x949494, 3.0)] {
            assert!(ratio(grey, 0xFFFFFF) >= least && ratio(0xFFFFFF, grey + 0x010101) < least);
        }
        assert!((ratio(0xFF0000, 0xFFFFFF) - 3.998).abs() < 0.001);
        assert!((ratio(0x0000FF, 0xFFFFFF) - 8.592).abs() < 0.001);
    }
}
