//! Counts in, and the sum of their weights out.

use super::terms::{ROWS, Tally};
use super::weights::WEIGHTS;
use crate::score::Score;

/// A score for the middle game, plus 65536 times one for the ending, so that one addition does both.
#[derive(Clone, Copy, Default)]
pub(super) struct Sum(pub i32);

static PAIRED_WEIGHTS: [i32; ROWS] = {
    let mut paired = [0; ROWS];
    let mut row = 0;
    while row < ROWS {
        paired[row] = WEIGHTS[row][0] as i32 + ((WEIGHTS[row][1] as i32) << 16);
        row += 1;
    }
    paired
};

impl Sum {
    /// For the middle game, and for the ending.
    pub fn scores(self) -> [Score; 2] {
        let middle = Score::from(self.0 as i16);
        [middle, (self.0 - middle) >> 16]
    }
}

impl Tally for Sum {
    fn add(&mut self, row: usize, times: i32) {
        self.0 += PAIRED_WEIGHTS[row] * times;
    }
}
