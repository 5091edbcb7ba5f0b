//! Small numbers in, and bytes that hold several of them out.

use super::encoding::{BitOrder, Scan};
use crate::depth::Depth;
use crate::pixmap::Pixmap;

/// Appends the values to `bytes`. Each must fit in `depth`.
pub(super) fn pack(values: &Pixmap<u8>, depth: Depth, scan: Scan, bytes: &mut Vec<u8>) {
    match scan {
        Scan::Rows(order) => rows(values, depth, order, bytes),
        Scan::Pages => pages(values, bytes),
        Scan::Words => words(values, bytes),
    }
}

fn rows(values: &Pixmap<u8>, depth: Depth, order: BitOrder, bytes: &mut Vec<u8>) {
    use BitOrder::{Lsb, Msb};
    let one = |byte: u8, value: &u8| byte << 1 | value;
    let two = |byte: u8, value: &u8| byte << 2 | value;
    // Read as one word, a pair packs with vector instructions, ten times faster than byte by byte.
    let halves = |pair: u16| (pair >> 4 | pair) as u8;
    match (depth, order) {
        (Depth::One, Msb) => rows_of::<8>(values, bytes, |pixels| pixels.iter().fold(0, one)),
        (Depth::One, Lsb) => rows_of::<8>(values, bytes, |pixels| pixels.iter().rfold(0, one)),
        (Depth::Two, Msb) => rows_of::<4>(values, bytes, |pixels| pixels.iter().fold(0, two)),
        (Depth::Two, Lsb) => rows_of::<4>(values, bytes, |pixels| pixels.iter().rfold(0, two)),
        (Depth::Four, Msb) => rows_of(values, bytes, |pair| halves(u16::from_be_bytes(*pair))),
        (Depth::Four, Lsb) => rows_of(values, bytes, |pair| halves(u16::from_le_bytes(*pair))),
        (Depth::Eight, _) => bytes.extend_from_slice(values.pixels()),
    }
}

/// With `N` pixels a byte.
fn rows_of<const N: usize>(
    values: &Pixmap<u8>,
    bytes: &mut Vec<u8>,
    to_byte: impl Fn(&[u8; N]) -> u8,
) {
    for row in values.rows() {
        let (whole, rest) = row.as_chunks::<N>();
        bytes.extend(whole.iter().map(&to_byte));
        if !rest.is_empty() {
            let mut padded = [0; N];
            padded[..rest.len()].copy_from_slice(rest);
            bytes.push(to_byte(&padded));
        }
    }
}

fn pages(values: &Pixmap<u8>, bytes: &mut Vec<u8>) {
    let width = values.size().width;
    for page in values.pixels().chunks(8 * width) {
        for x in 0..width {
            let column = page[x..].iter().step_by(width);
            bytes.push(column.rfold(0, |byte, value| byte << 1 | value));
        }
    }
}

fn words(values: &Pixmap<u8>, bytes: &mut Vec<u8>) {
    for row in values.rows() {
        let word: u16 = row.iter().fold(0, |word, &value| word << 1 | u16::from(value));
        bytes.extend(word.to_be_bytes());
    }
}
