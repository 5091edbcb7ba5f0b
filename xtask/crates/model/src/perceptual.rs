//! Maps colours into a perceptually uniform space, where Euclidean distance approximates CIEDE2000.
//!
//! CIEDE2000 itself is too slow for every pixel, and gives no coordinates to average. This space is
//! CIELAB, compressed where that formula discounts differences: in vivid, very dark and very light
//! colours. The cube roots come from libm, so the results are the same on every system.

use palette::Srgb;

use super::color::Rgb;
use super::nearest_color::Point;

/// Converts linear sRGB to XYZ, divided by the D65 white point.
const TO_XYZ: [[f32; 3]; 3] = [
    [0.433953, 0.376219, 0.189828],
    [0.212671, 0.715160, 0.072169],
    [0.017758, 0.109477, 0.872765],
];

/// The number of steps in the lookup table for CIELAB's cube-root curve. Taking a cube root for
/// each channel of each pixel would be most of the quantiser's time.
const STEPS: usize = 4096;

pub(crate) struct UniformSpace {
    linear: [f32; 256],
    curve: Vec<f32>,
}

/// Returns the linear light of each 8-bit sRGB level, from 0 to 1.
pub(crate) fn linear_levels() -> [f32; 256] {
    std::array::from_fn(|level| Srgb::new(level as u8, 0, 0).into_linear().red)
}

impl UniformSpace {
    pub fn new() -> Self {
        let curve = |step: usize| match step as f32 / STEPS as f32 {
            part if part > 0.008856 => libm::cbrtf(part),
            part => 7.787 * part + 16.0 / 116.0,
        };
        Self { linear: linear_levels(), curve: (0..STEPS + 2).map(curve).collect() }
    }

    pub fn point(&self, Rgb([red, green, blue]): Rgb) -> Point {
        let light = |level: u8| self.linear[usize::from(level)];
        let (red, green, blue) = (light(red), light(green), light(blue));
        let axis = |[r, g, b]: [f32; 3]| self.curve(r * red + g * green + b * blue);
        let (x, y, z) = (axis(TO_XYZ[0]), axis(TO_XYZ[1]), axis(TO_XYZ[2]));

        // CIEDE2000 stretches the red to green axis by up to a half, for colours near grey.
        let a = 1.35 * 500.0 * (x - y);
        let b = 200.0 * (y - z);
        // It divides differences in chroma by 1 + 0.045 C, and in hue by a third as much.
        let vividness = 1.0 / (1.0 + 0.045 * (a * a + b * b).sqrt()).sqrt();
        // It divides differences in lightness by up to 1.75, near black and near white.
        let from_middle = 116.0 * y - 66.0;
        [from_middle / (1.0 + 0.0065 * from_middle.abs()), a * vividness, b * vividness]
    }

    /// Interpolates in the table of CIELAB's curve.
    fn curve(&self, part: f32) -> f32 {
        let position = part * STEPS as f32;
        let step = position as usize;
        let (below, above) = (self.curve[step], self.curve[step + 1]);
        below + (above - below) * (position - step as f32)
    }
}
