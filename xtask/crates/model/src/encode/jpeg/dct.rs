//! Computes the discrete cosine transform of a block, and its inverse, from their definitions.

use std::array;
use std::f32::consts::{FRAC_1_SQRT_2, PI};

/// 8 x 8 samples or coefficients, row by row.
pub(super) type Block = [f32; 64];

pub(super) struct Dct {
    /// The orthonormal basis, indexed `[frequency][position]`.
    basis: [[f32; 8]; 8],
}

impl Dct {
    pub fn new() -> Self {
        // `libm` gives the same bits on every system, which the system's own cosine does not.
        let wave = |frequency: usize, position: usize| match frequency {
            0 => FRAC_1_SQRT_2 / 2.0,
            _ => libm::cosf(((2 * position + 1) * frequency) as f32 * PI / 16.0) / 2.0,
        };
        Self { basis: array::from_fn(|frequency| array::from_fn(|at| wave(frequency, at))) }
    }

    pub fn forward(&self, samples: &Block) -> Block {
        both_ways(samples, |frequency, position| self.basis[frequency][position])
    }

    pub fn inverse(&self, coefficients: &Block) -> Block {
        both_ways(coefficients, |position, frequency| self.basis[frequency][position])
    }
}

/// Multiplies the rows by a matrix, which is indexed `(output, input)`, and then the columns.
fn both_ways(block: &Block, matrix: impl Fn(usize, usize) -> f32) -> Block {
    // Each pass also transposes the block, so two of them leave it upright.
    let pass = |block: &Block| -> Block {
        array::from_fn(|at| {
            (0..8).map(|input| matrix(at / 8, input) * block[at % 8 * 8 + input]).sum()
        })
    };
    pass(&pass(block))
}
