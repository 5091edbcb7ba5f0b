//! Decodes `compress = "rle"`, which is run-length encoding.
//!
//! Each token starts with a control byte. Below 128, it is the number of times that the next unit
//! repeats. Otherwise it is 128 plus the number of literal units that follow.

use core::cell::Cell;
use core::ops::Range;

use super::decoder::{CompressedPlane, Decoder};
use super::needs;

pub(super) fn decode(
    state: &mut Decoder,
    plane: CompressedPlane<'_>,
    window: &[Cell<u8>],
    range: Range<usize>,
) {
    let CompressedPlane { stream, unit, .. } = plane;
    let Decoder { mut read, mut left, mut distance } = *state;
    let mut out = &window[range];
    while !out.is_empty() {
        if left == 0 {
            let control = stream[read];
            left = usize::from(control & 127) * unit;
            distance = if control < 128 { unit } else { 0 };
            read += 1 + distance;
        }
        let count = left.min(out.len());
        let (now, later) = out.split_at(count);
        if distance == 0 {
            now.iter().zip(&stream[read..]).for_each(|(cell, &byte)| cell.set(byte));
            read += count;
        } else if unit == 1 {
            let byte = stream[read - 1];
            now.iter().for_each(|cell| cell.set(byte));
        } else if needs::SOFT && unit > 2 {
            (0..count).for_each(|at| now[at].set(stream[read - unit + at % unit]));
        } else {
            let pair = [stream[read - 2], stream[read - 1]];
            (0..count).for_each(|at| now[at].set(pair[at % 2]));
        }
        left -= count;
        out = later;
    }
    *state = Decoder { read, left, distance };
}
