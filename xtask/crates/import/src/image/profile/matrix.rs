//! Multiplies colours by matrices, and makes the matrices that lead to and from CIE XYZ.

use std::array::from_fn;

/// Up to four channels of a colour at any stage of a conversion. As stored, each runs from 0 to 1.
pub(super) type Components = [f64; 4];

/// A colour space's white and primaries, each as CIE x and y.
#[derive(Clone, Copy)]
pub(crate) struct Primaries {
    pub white: [f64; 2],
    pub red: [f64; 2],
    pub green: [f64; 2],
    pub blue: [f64; 2],
}

pub(crate) const SRGB_PRIMARIES: Primaries = under_d65([0.64, 0.33], [0.30, 0.60], [0.15, 0.06]);

pub(super) const fn under_d65(red: [f64; 2], green: [f64; 2], blue: [f64; 2]) -> Primaries {
    Primaries { white: [0.3127, 0.3290], red, green, blue }
}

/// The white point of the XYZ space that ICC profiles convert to.
pub(super) const D50: [f64; 3] = [0.9642, 1.0, 0.8249];

/// The Bradford matrix, which converts XYZ to the cone responses in which a white point is adapted.
const BRADFORD: Matrix =
    Matrix::new([[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]]);

/// Multiplies three channels by `rows`, and then adds `offset`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Matrix {
    pub rows: [[f64; 3]; 3],
    pub offset: [f64; 3],
}

impl Matrix {
    pub const fn new(rows: [[f64; 3]; 3]) -> Self {
        Self { rows, offset: [0.0; 3] }
    }

    pub fn of_columns(columns: [[f64; 3]; 3]) -> Self {
        Self::new(from_fn(|row| columns.map(|column| column[row])))
    }

    pub fn scaling([x, y, z]: [f64; 3]) -> Self {
        Self::new([[x, 0.0, 0.0], [0.0, y, 0.0], [0.0, 0.0, z]])
    }

    /// Makes the matrix from linear RGB to XYZ, with its white adapted to D50. Returns `None` for
    /// primaries that enclose no colours.
    pub fn rgb_to_xyz(primaries: &Primaries) -> Option<Self> {
        let xyz = |[x, y]: [f64; 2]| [x, y, 1.0 - x - y];
        let white = xyz(primaries.white).map(|level| level / primaries.white[1]);
        let unscaled = Self::of_columns([primaries.red, primaries.green, primaries.blue].map(xyz));
        let to_xyz = Self::scaling(unscaled.inverse()?.times(white)).then(unscaled);

        let (from, to) = (BRADFORD.times(white), BRADFORD.times(D50));
        let adaptation = Self::scaling(from_fn(|cone| to[cone] / from[cone]));
        let adapted = to_xyz.then(BRADFORD).then(adaptation).then(BRADFORD.inverse()?);
        adapted.rows.as_flattened().iter().all(|value| value.is_finite()).then_some(adapted)
    }

    pub fn xyz_to_srgb() -> Self {
        let to_xyz = Self::rgb_to_xyz(&SRGB_PRIMARIES);
        to_xyz.and_then(Self::inverse).expect("sRGB's primaries enclose its colours")
    }

    /// Returns the matrix that applies this one and then `next`.
    pub fn then(self, next: Self) -> Self {
        let columns = from_fn(|column| next.times(self.rows.map(|row| row[column])));
        let moved = next.times(self.offset);
        Self { offset: from_fn(|nth| moved[nth] + next.offset[nth]), ..Self::of_columns(columns) }
    }

    pub fn apply(&self, [x, y, z, _]: Components) -> Components {
        let [x, y, z] = self.times([x, y, z]);
        [x + self.offset[0], y + self.offset[1], z + self.offset[2], 0.0]
    }

    fn times(&self, [x, y, z]: [f64; 3]) -> [f64; 3] {
        self.rows.map(|[a, b, c]| a * x + b * y + c * z)
    }

    /// Inverts a matrix that has no offset, by Cramer's rule.
    fn inverse(self) -> Option<Self> {
        let at = |row: usize, column: usize| self.rows[row % 3][column % 3];
        let cofactor = |row: usize, column: usize| {
            at(row + 1, column + 1) * at(row + 2, column + 2)
                - at(row + 1, column + 2) * at(row + 2, column + 1)
        };
        let determinant: f64 = (0..3).map(|column| at(0, column) * cofactor(0, column)).sum();
        let rows = from_fn(|row| from_fn(|column| cofactor(column, row) / determinant));
        (determinant.abs() > 1e-9).then_some(Self::new(rows))
    }
}
