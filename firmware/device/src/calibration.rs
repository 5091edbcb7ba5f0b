//! Converts the touch controller's readings to pixels, by a three-point affine calibration.

pub(crate) mod record;
pub(crate) mod routine;

use embedded_graphics::prelude::*;
use game::SCREEN;

use crate::touch::RawPoint;

/// The points that a calibration measures. Stored records depend on them, so they cannot change
/// without a new record version.
pub(crate) const TARGETS: [Point; 3] =
    [Point::new(24, 32), Point::new(216, 32), Point::new(24, 288)];

/// The least area, in converter units squared, that the targets' rectangle may cover. A real
/// panel gives about eight times this; three taps on one spot or in a line give far less.
const MIN_AREA: i32 = 1_000_000;

/// The controller's reading at each of the [`TARGETS`]. Three points fix scale, offset, mirroring,
/// rotation and exchanged axes all at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Calibration([RawPoint; 3]);

impl Calibration {
    /// The CYD's usual panel: 320 to 3820 on both axes, with X falling from left to right.
    ///
    /// Drivers that call channel 0x90 "X", against the data sheet, describe this as swapped axes.
    pub const DEFAULT: Self = Self([
        RawPoint(Point::new(3470, 670)),
        RawPoint(Point::new(670, 670)),
        RawPoint(Point::new(3470, 3470)),
    ]);

    pub fn new(readings: [RawPoint; 3]) -> Option<Self> {
        let [origin, across, down] = readings.map(|raw| raw.0);
        let in_range = readings.iter().all(|raw| (raw.0.x | raw.0.y) >> 12 == 0);
        (in_range && cross(across - origin, down - origin).abs() >= MIN_AREA)
            .then_some(Self(readings))
    }

    /// Returns the pixel under a reading. The touch film extends past the picture, and a touch on
    /// that margin is clamped to the edge.
    pub fn apply(&self, RawPoint(reading): RawPoint) -> Point {
        let [origin, across, down] = self.0.map(|raw| raw.0);
        let (offset, across, down) = (reading - origin, across - origin, down - origin);
        let span = (TARGETS[1] - TARGETS[0]) + (TARGETS[2] - TARGETS[0]);
        let whole = i64::from(cross(across, down));
        let pixels = |share: i32, span: i32| (i64::from(share) * i64::from(span) / whole) as i32;
        let point = TARGETS[0]
            + Point::new(
                pixels(cross(offset, down), span.x),
                pixels(cross(across, offset), span.y),
            );
        point.component_max(Point::zero()).component_min(Point::new_equal(-1) + SCREEN.size)
    }
}

fn cross(a: Point, b: Point) -> i32 {
    a.x * b.y - a.y * b.x
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_spans_320_to_3820_with_x_mirrored() {
        let pixel = |x, y| Calibration::DEFAULT.apply(RawPoint(Point::new(x, y)));
        assert_eq!(pixel(3820, 320), Point::new(0, 0));
        assert_eq!(pixel(2070, 2070), Point::new(120, 160));
        assert_eq!(pixel(320, 3820), Point::new(239, 319));
        assert_eq!(pixel(4095, 4095), Point::new(0, 319));
    }

    #[test]
    fn the_most_extreme_readings_do_not_overflow() {
        let corners = [(0, 0), (4095, 0), (0, 4095), (4095, 4095)].map(|at| RawPoint(at.into()));
        let calibration = Calibration::new([corners[3], corners[2], corners[1]]).unwrap();
        assert_eq!(calibration.apply(corners[0]), Point::new(216, 288));
    }
}
