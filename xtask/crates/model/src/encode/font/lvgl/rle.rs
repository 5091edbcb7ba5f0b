//! Compresses a glyph's levels with the run-length code of LVGL's fonts.
//!
//! Levels are written in full until one equals the one before. Then a bit for each says whether
//! the run goes on, and after some of those a count gives the rest.

use crate::encode::encoding::BitOrder;
use crate::encode::font::bit_writer::BitWriter;

const FLAGGED_REPEATS: usize = 11;
const COUNT_BITS: u8 = 6;
/// A count is one more than the repeats that it stands for.
const MOST_COUNTED: usize = (1 << COUNT_BITS) - 2;

pub(super) fn prefilter(levels: &[u8], width: usize) -> Vec<u8> {
    let above = std::iter::repeat_n(&0, width).chain(levels);
    levels.iter().zip(above).map(|(level, above)| level ^ above).collect()
}

pub(super) fn compress(mut levels: &[u8], bpp: u8) -> Vec<u8> {
    let mut bits = BitWriter::new(BitOrder::Msb);
    // The level that ends a run starts none, even if a count ran out before it changed.
    let mut before: Option<u8> = None;
    while let Some(&level) = levels.split_off_first() {
        bits.put(level.into(), bpp);
        if before.replace(level) != Some(level) {
            continue;
        }
        let same =
            levels.iter().take(FLAGGED_REPEATS + MOST_COUNTED).take_while(|&&next| next == level);
        let repeats = same.count();
        (0..repeats.min(FLAGGED_REPEATS)).for_each(|_| bits.flag(true));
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
