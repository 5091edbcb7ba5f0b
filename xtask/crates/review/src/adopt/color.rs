//! Measures the differences between colours that the cost model is made of.
//!
//! Only `libm` and the operations that IEEE 754 defines exactly are used. A system's own `cbrt` may
//! differ in its last bit, and one such bit can send the search down another path.

use gridsprite_model::color::Rgb;
use palette::{LinSrgb, Srgb};

/// Weighs lost chroma. The square roots of chroma are compared, so the same loss costs more in a
/// pale colour, which turns grey, than in a vivid one. A loss counts for less in a dark colour,
/// whose tint hardly shows.
const FADING_WEIGHT: f32 = 2.5;
/// Gained chroma is measured linearly, which is more lenient, because few palettes have true greys.
const TINTING_WEIGHT: f32 = 2.0;
/// Hue counts most, because an orange does not pass for a red at any lightness or chroma.
const HUE_WEIGHT: f32 = 4.0;

/// The chroma from which a colour has a hue that people would name.
const NEUTRAL: f32 = 0.065;
/// How much yellow a white may have and still pass for paper. A darker colour may have much less.
const CREAM: f32 = 0.08;

/// Björn Ottosson's matrices for Oklab: from linear sRGB to cone responses, and from their cube
/// roots to lightness, a and b.
const TO_CONES: [[f64; 3]; 3] = [
    [0.4122214708, 0.5363325363, 0.0514459929],
    [0.2119034982, 0.6806995451, 0.1073969566],
    [0.0883024619, 0.2817188376, 0.6299787005],
];
const TO_OKLAB: [[f64; 3]; 3] = [
    [0.2104542553, 0.7936177850, -0.0040720468],
    [1.9779984951, -2.4285922050, 0.4505937099],
    [0.0259040371, 0.7827717662, -0.8086757660],
];

/// A colour in Oklab, where distances match what the eye sees.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct OklabColor {
    /// Ottosson's Lr, from 0 to 1. It puts dark colours as close as they look on a screen.
    pub lightness: f32,
    /// From 0 for a grey to about 0.3.
    pub chroma: f32,
    a: f32,
    b: f32,
}

impl OklabColor {
    pub fn of(color: Rgb) -> Self {
        let linear: LinSrgb<f64> = Srgb::<u8>::from(color.0).into_linear();
        let cones = multiply(TO_CONES, linear.into());
        let [lightness, a, b] = multiply(TO_OKLAB, cones.map(libm::cbrt)).map(|it| it as f32);
        Self { lightness: toe(lightness), chroma: (square(a) + square(b)).sqrt(), a, b }
    }

    /// Returns the colour of the same lightness and hue, with no more chroma than `most`.
    pub fn muted(self, most: f32) -> Self {
        if self.chroma <= most {
            return self;
        }
        let part = most / self.chroma;
        Self { chroma: most, a: self.a * part, b: self.b * part, ..self }
    }

    /// Returns the colour with a little of its yellow taken out, so that cream comes out as grey.
    pub fn without_cream(self) -> Self {
        let b = self.b - self.b.clamp(0.0, CREAM * square(square(self.lightness)));
        Self { b, chroma: (square(self.a) + square(b)).sqrt(), ..self }
    }

    /// Returns true for a colour that passes for black, grey or white, as a very dark navy does.
    pub fn is_neutral(self) -> bool {
        self.chroma < NEUTRAL
    }

    /// Returns true for a dark yellow, which looks muddy over a large area. Its hue is within 20
    /// degrees of 105.
    pub fn is_olive(self) -> bool {
        let (cos_105, sin_105, cos_20) = (-0.259, 0.966, 0.94);
        self.lightness < 0.65 && cos_105 * self.a + sin_105 * self.b > cos_20 * self.chroma
    }

    /// Measures how much of its look this colour loses by becoming `other`. The result is a
    /// weighted squared distance, so several small losses cost less than one large one.
    pub fn loss(self, other: Self) -> f32 {
        let chroma = if other.chroma < self.chroma {
            FADING_WEIGHT * square(self.lightness * (self.chroma.sqrt() - other.chroma.sqrt()))
        } else {
            TINTING_WEIGHT * square(other.chroma - self.chroma)
        };
        square(self.lightness - other.lightness) + chroma + HUE_WEIGHT * square(self.hue_gap(other))
    }

    /// Returns the distance between two colours, leaving their lightness out.
    pub fn tint_gap(self, other: Self) -> f32 {
        (square(self.a - other.a) + square(self.b - other.b)).sqrt()
    }

    /// Returns the part of the tint gap that is due to hue. It is 0 if either colour is a grey.
    pub fn hue_gap(self, other: Self) -> f32 {
        (2.0 * (self.chroma * other.chroma - self.along(other))).max(0.0).sqrt()
    }

    /// Returns how much of this colour's chroma is in the hue of `other`, which must not be a grey.
    pub fn chroma_in_hue_of(self, other: Self) -> f32 {
        (self.along(other) / other.chroma).max(0.0)
    }

    /// Returns true if the hues are within 45 degrees of each other.
    pub fn shares_hue_with(self, other: Self) -> bool {
        self.along(other) > std::f32::consts::FRAC_1_SQRT_2 * self.chroma * other.chroma
    }

    /// Returns the dot product of the tints: both chromas, times the cosine of the angle between the
    /// hues.
    fn along(self, other: Self) -> f32 {
        self.a * other.a + self.b * other.b
    }

    /// Measures how different two colours look side by side. Tint counts double, since two calm
    /// colours of unlike hue are close in Oklab, and yet nobody would take one for the other.
    pub fn difference(self, other: Self) -> f32 {
        (square(self.lightness - other.lightness) + square(2.0 * self.tint_gap(other))).sqrt()
    }
}

pub(super) fn square(number: f32) -> f32 {
    number * number
}

/// Returns the square of how far `number` exceeds `limit`, or 0 if it does not.
pub(super) fn excess(number: f32, limit: f32) -> f32 {
    square((number - limit).max(0.0))
}

fn multiply(matrix: [[f64; 3]; 3], [x, y, z]: [f64; 3]) -> [f64; 3] {
    matrix.map(|row| row[0] * x + row[1] * y + row[2] * z)
}

/// Converts Oklab's lightness to Lr.
fn toe(lightness: f32) -> f32 {
    const K1: f32 = 0.206;
    const K2: f32 = 0.03;
    const K3: f32 = (1.0 + K1) / (1.0 + K2);
    let shifted = K3 * lightness - K1;
    (shifted + (square(shifted) + 4.0 * K2 * K3 * lightness).sqrt()) / 2.0
}
