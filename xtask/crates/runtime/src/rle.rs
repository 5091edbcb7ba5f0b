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
            // A stream that is cut short leaves the rest of the window as it is.
            let Some(&control) = stream.get(read) else { break };
            distance = if control < 128 { unit } else { 0 };
            read += 1 + distance;
            if read > stream.len() {
                break;
            }
            left = usize::from(control & 127) * unit;
        }
        let count = left.min(out.len());
        let (now, later) = out.split_at(count);
        if distance == 0 {
            let literals = stream.get(read..).unwrap_or_default();
            now.iter().zip(literals).for_each(|(cell, &byte)| cell.set(byte));
            read += count;
        } else if unit == 1 {
            let byte = stream[read - 1];
            now.iter().for_each(|cell| cell.set(byte));
        } else if needs::WIDE_RUNS && unit > 2 {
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
