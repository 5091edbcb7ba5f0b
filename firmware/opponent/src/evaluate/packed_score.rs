//! Adds up the weights of counted terms, for the middle game and the ending at once.

use super::terms::{ROWS, Tally};
use super::weights::WEIGHTS;
use crate::score::Score;

/// Two scores in one integer, so that one addition updates both: the middle game's score plus 65536
/// times the ending's.
#[derive(Clone, Copy, Default)]
pub(super) struct PackedScore(pub i32);

static PAIRED_WEIGHTS: [i32; ROWS] = {
    let mut paired = [0; ROWS];
    let mut row = 0;
    while row < ROWS {
        paired[row] = WEIGHTS[row][0] as i32 + ((WEIGHTS[row][1] as i32) << 16);
        row += 1;
    }
    paired
};

impl PackedScore {
    /// Unpacks the middle game's score and the ending's.
    pub fn scores(self) -> [Score; 2] {
        let middle = Score::from(self.0 as i16);
        [middle, (self.0 - middle) >> 16]
    }
}

impl Tally for PackedScore {
    fn add(&mut self, row: usize, times: i32) {
        self.0 += PAIRED_WEIGHTS[row] * times;
    }
}
