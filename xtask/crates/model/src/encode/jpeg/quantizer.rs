//! Rounds a block's coefficients to the steps that a quality allows, which is where JPEG loses detail.

use std::array;

use super::dct::Block;

/// The steps for luma at quality 50, from table K.1 of ITU-T T.81.
#[rustfmt::skip]
const LUMA: [u32; 64] = [
    16, 11, 10, 16,  24,  40,  51,  61,
    12, 12, 14, 19,  26,  58,  60,  55,
    14, 13, 16, 24,  40,  57,  69,  56,
    14, 17, 22, 29,  51,  87,  80,  62,
    18, 22, 37, 56,  68, 109, 103,  77,
    24, 35, 55, 64,  81, 104, 113,  92,
    49, 64, 78, 87, 103, 121, 120, 101,
    72, 92, 95, 98, 112, 100, 103,  99,
];

/// The top left corner of the steps for chroma, from table K.2. All the others are 99.
const CHROMA: [[u32; 4]; 4] =
    [[17, 18, 24, 47], [18, 21, 26, 66], [24, 26, 56, 99], [47, 66, 99, 99]];

/// Rounds detail up only from 0.6 of a step. Small levels are so much cheaper to store that this
/// *dead zone* gives a smaller file for the same error.
const DETAIL_ROUNDING: f32 = 0.4;

pub(super) struct Quantizer {
    /// The steps for luma and for chroma, row by row.
    pub tables: [[u8; 64]; 2],
}

impl Quantizer {
    /// Scales the standard's tables as libjpeg does, so that a quality means what it does elsewhere.
    pub fn new(quality: u8) -> Self {
        let quality = u32::from(quality);
        let percent = if quality < 50 { 5000 / quality } else { 200 - 2 * quality };
        let scaled = |step: u32| ((step * percent + 50) / 100).clamp(1, 255) as u8;
        let chroma =
            |at: usize| CHROMA.get(at / 8).and_then(|row| row.get(at % 8)).map_or(99, |it| *it);
        Self { tables: [LUMA.map(scaled), array::from_fn(|at| scaled(chroma(at)))] }
    }

    pub fn quantize(&self, coefficients: &Block, component: usize) -> [i16; 64] {
        let steps = &self.tables[component.min(1)];
        array::from_fn(|at| {
            let level = coefficients[at] / f32::from(steps[at]);
            // The first coefficient is the block's mean, and a bias there would shift its colour.
            let rounding = if at == 0 { 0.5 } else { DETAIL_ROUNDING };
            (level + rounding.copysign(level)) as i16
        })
    }

    pub fn restore(&self, levels: &[i16; 64], component: usize) -> Block {
        let steps = &self.tables[component.min(1)];
        array::from_fn(|at| f32::from(levels[at]) * f32::from(steps[at]))
    }
}
