//! Evaluates a tone curve, which changes one channel on its own.

#[derive(Clone, PartialEq)]
pub(super) enum Curve {
    /// Two or more evenly spaced values, joined by straight lines.
    Sampled(Vec<f64>),
    /// ICC's most general formula: `(a x + b)^gamma + e` from `d` on, and `c x + f` below it.
    Formula { gamma: f64, a: f64, b: f64, c: f64, d: f64, e: f64, f: f64 },
}

impl Curve {
    pub const LINEAR: Self = Self::power(1.0);
    pub const SRGB: Self = Self::with_toe(2.4, 0.055, 12.92, 0.04045);
    pub const BT_709: Self = Self::with_toe(1.0 / 0.45, 0.099, 4.5, 0.081);

    pub const fn power(gamma: f64) -> Self {
        Self::Formula { gamma, a: 1.0, b: 0.0, c: 0.0, d: 0.0, e: 0.0, f: 0.0 }
    }

    /// Makes a power curve that is a straight line below `end`.
    const fn with_toe(gamma: f64, offset: f64, slope: f64, end: f64) -> Self {
        let (a, b) = (1.0 / (1.0 + offset), offset / (1.0 + offset));
        Self::Formula { gamma, a, b, c: 1.0 / slope, d: end, e: 0.0, f: 0.0 }
    }

    pub fn at(&self, x: f64) -> f64 {
        let x = x.clamp(0.0, 1.0);
        match *self {
            Self::Sampled(ref values) => {
                let (index, fraction) = locate(x, values.len());
                values[index] + fraction * (values[index + 1] - values[index])
            }
            Self::Formula { c, d, f, .. } if x < d => c * x + f,
            Self::Formula { gamma, a, b, e, .. } => libm::pow((a * x + b).max(0.0), gamma) + e,
        }
    }
}

/// Locates `x`, from 0 to 1, among two or more evenly spaced points. Returns the index of the point
/// before it, and the fraction of the way from there to the next.
pub(super) fn locate(x: f64, points: usize) -> (usize, f64) {
    let position = x.clamp(0.0, 1.0) * (points - 1) as f64;
    let index = (position as usize).min(points - 2);
    (index, position - index as f64)
}
