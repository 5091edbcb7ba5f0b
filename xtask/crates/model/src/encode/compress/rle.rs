//! Encodes the run-length format that both [`gridsprite_runtime`] and LVGL read.
//!
//! A control byte below 128 repeats the next unit that many times. Any other is 128 plus the number
//! of literal units that follow.

const LONGEST: usize = 127;
const LITERALS: u8 = 128;

pub(in crate::encode) fn encode(bytes: &[u8], unit: usize, out: &mut Vec<u8>) {
    // A shorter run saves less than the byte that it takes to resume the literals.
    let shortest_run = if unit == 1 { 3 } else { 2 };
    let mut literals_start = 0;
    let mut at = 0;
    while at + unit <= bytes.len() {
        let first = &bytes[at..at + unit];
        let run =
            bytes[at..].chunks_exact(unit).take(LONGEST).take_while(|next| *next == first).count();
        let follows_no_literal = literals_start == at;
        if run >= shortest_run || (run == 2 && follows_no_literal) {
            literals(&bytes[literals_start..at], unit, out);
            out.push(run as u8);
            out.extend_from_slice(first);
            literals_start = at + run * unit;
        }
        at += run * unit;
    }
    literals(&bytes[literals_start..], unit, out);
}

/// Writes literal units. LVGL's alpha can end in half a unit, which its decoder accepts only as a
/// literal padded with zero.
fn literals(bytes: &[u8], unit: usize, out: &mut Vec<u8>) {
    for part in bytes.chunks(LONGEST * unit) {
        out.push(LITERALS | part.len().div_ceil(unit) as u8);
        out.extend_from_slice(part);
        out.resize(out.len() + part.len() % unit, 0);
    }
}
