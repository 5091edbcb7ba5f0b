//! Describes a layer that scrolls at its own speed.
//!
//! Editors shift such a layer by how far the middle of the screen is from its place of rest. A
//! device knows only the camera, at the screen's top left corner.

use embedded_graphics::geometry::Point;
use gridsprite_runtime::plane::WITH_MAP;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Parallax {
    /// How far the layer moves as the camera moves by 256, across and down.
    pub factors: [i16; 2],
    /// Where the middle of the screen is on the map when the layer is not shifted.
    pub rest: Point,
}

impl Parallax {
    pub const NONE: Self = Self { factors: [WITH_MAP; 2], rest: Point::zero() };

    /// Returns `None` if a factor is too large to store.
    pub fn new(factors: [f64; 2], rest: Point) -> Option<Self> {
        let [across, down] =
            factors.map(|factor| i16::try_from((factor * f64::from(WITH_MAP)).round() as i64).ok());
        let factors = [across?, down?];
        Some(if factors == Self::NONE.factors { Self::NONE } else { Self { factors, rest } })
    }

    /// Returns how far the layer is shifted while this point of the map is in the screen's middle.
    pub fn shift(self, middle: Point) -> Point {
        let along = |axis: usize| {
            let lag = i64::from(WITH_MAP) - i64::from(self.factors[axis]);
            let distance = i64::from(middle[axis]) - i64::from(self.rest[axis]);
            let rounded = (lag * distance + i64::from(WITH_MAP / 2)).div_euclid(WITH_MAP.into());
            // No layer reaches this far, and sums of a few such distances cannot overflow.
            rounded.clamp(-(1 << 28), 1 << 28) as i32
        };
        Point::new(along(0), along(1))
    }
}
