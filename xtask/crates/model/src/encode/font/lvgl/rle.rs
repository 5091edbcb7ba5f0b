//! Compresses a glyph's alpha levels with the run-length code of LVGL's fonts.
//!
//! Levels are written in full until one equals the one before. Each further repeat is then a 1 bit,
//! and a 0 bit ends the run. After 11 such repeats, a 6-bit count gives the rest.

use crate::encode::bits::BitWriter;
use crate::encode::encoding::BitOrder;

const FLAGGED_REPEATS: usize = 11;
const COUNT_BITS: u8 = 6;
/// A count is one more than the repeats that it stands for.
const MOST_COUNTED: usize = (1 << COUNT_BITS) - 2;

/// XORs each row with the one above, which turns repeated rows into runs of zeros.
pub(super) fn prefilter(levels: &[u8], width: usize) -> Vec<u8> {
    let above = std::iter::repeat_n(&0, width).chain(levels);
    levels.iter().zip(above).map(|(level, above)| level ^ above).collect()
}

pub(super) fn compress(mut levels: &[u8], bpp: u8) -> Vec<u8> {
    let mut bits = BitWriter::new(BitOrder::Msb);
    // This is `None` after a run, because the level that follows one never starts another, even if
    // it is the same and the count merely ran out.
    let mut before: Option<u8> = None;
    while let Some(&level) = levels.split_off_first() {
        bits.put(level.into(), bpp);
        if before != Some(level) {
            before = Some(level);
            continue;
        }
        let same =
            levels.iter().take(FLAGGED_REPEATS + MOST_COUNTED).take_while(|&&next| next == level);
        let repeats = same.count();
        for _ in 0..repeats.min(FLAGGED_REPEATS) {
            bits.flag(true);
        }
        match repeats.checked_sub(FLAGGED_REPEATS) {
            Some(counted) => bits.put(counted as u32 + 1, COUNT_BITS),
            None if repeats < levels.len() => bits.flag(false),
            None => {}
        }
        levels = &levels[repeats..];
        before = None;
    }
    bits.finish()
}
