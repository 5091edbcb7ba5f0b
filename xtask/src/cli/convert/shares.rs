//! Splits the inputs of `convert` into shares, each of which one thread converts in order.

use std::fs;

use gridsprite_compile::files::Files;
use gridsprite_import::image;
use gridsprite_review::convert::Input;

/// Fewer small files than this are not worth a thread.
const LEAST_SHARE: usize = 32;
/// More threads for small files would only wait for the folder that they all write to.
const MOST_SHARES_OF_SMALL: usize = 4;
/// Each share keeps the output folder open, and a process may have only so many open files.
const MOST_SHARES: usize = 64;
/// Converting a small file takes about as long as decoding this many pixels.
const PIXELS_FOR_SMALL_FILE: usize = 4096;
/// From this many bytes up, the work on a file's pixels outweighs that on the file.
const LARGE_FILE_BYTES: u64 = 64 << 10;

pub(super) struct Share<'a> {
    pub inputs: &'a [Input],
    /// The size of the work. A share holds one image at a time, so only its largest counts.
    pub pixels: usize,
}

/// Makes as many shares as can be worked on at once. There must be an input.
pub(super) fn split<'a>(files: &dyn Files, inputs: &'a [Input]) -> Vec<Share<'a>> {
    // Looking at each of many small files would slow their conversion down.
    let has_large = inputs.len() > 1 && inputs.iter().take(MOST_SHARES).any(is_large);
    let count = match has_large {
        true => MOST_SHARES,
        false => (inputs.len() / LEAST_SHARE).clamp(1, MOST_SHARES_OF_SMALL),
    };
    let share = |inputs: &'a [Input]| {
        let large = inputs.iter().filter(|input| has_large && is_large(input));
        let largest: usize = large.filter_map(|input| pixels(files, input)).max().unwrap_or(0);
        Share { inputs, pixels: largest.max(inputs.len() * PIXELS_FOR_SMALL_FILE) }
    };
    inputs.chunks(inputs.len().div_ceil(count)).map(share).collect()
}

fn is_large(input: &Input) -> bool {
    fs::metadata(input.path()).is_ok_and(|file| file.len() >= LARGE_FILE_BYTES)
}

fn pixels(files: &dyn Files, input: &Input) -> Option<usize> {
    Some(image::measure(&files.read(input.path()).ok()?)?.pixels as usize)
}
