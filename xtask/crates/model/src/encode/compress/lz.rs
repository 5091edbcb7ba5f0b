//! Encodes gridsprite's own LZ77 format, which has short codes for copying from the row above.
//! `docs/reference/streams.md` specifies the bit stream.

use super::layout::StreamLayout;
use super::parse::{self, Prices, Token};
use crate::encode::bits::BitWriter;
use crate::encode::encoding::BitOrder;

/// A literal starts with the code `00`.
const LITERAL_CODE_BITS: u32 = 2;
/// The most leading zeros in the code for a length, which is a kind of Exp-Golomb code.
const MOST_ZEROS: u32 = 13;

/// One way to write a copy's distance: a prefix code, and then `distance - nearest` in
/// `distance_bits` bits.
struct DistanceCode {
    code: u32,
    code_bits: u32,
    nearest: usize,
    distance_bits: u32,
}

pub(in crate::encode) fn encode(bytes: &[u8], layout: StreamLayout, out: &mut Vec<u8>) {
    let row = layout.stride / layout.unit;
    let reach = layout.window / layout.unit;
    let way = |code, code_bits, nearest, distance_bits| DistanceCode {
        code,
        code_bits,
        nearest,
        distance_bits,
    };
    let mut ways = vec![
        way(0b110, 3, 1, 10),
        way(0b101, 3, 2, 5),
        way(0b1111, 4, row - 1, 0),
        way(0b1110, 4, row + 1, 0),
        way(0b100, 3, 1, 0),
        way(0b01, 2, row, 0),
    ];
    ways.retain(|way| (1..=reach).contains(&way.nearest));

    let highest = parse::units_of(bytes, layout.unit).max().unwrap_or(0);
    let literal_bits = highest.max(1).ilog2() + 1;
    let distances = ways.iter().map(|way| {
        let farthest = reach.min(way.nearest + (1 << way.distance_bits) - 1);
        (way.nearest..=farthest, way.code_bits + way.distance_bits)
    });
    let prices = Prices {
        literal: LITERAL_CODE_BITS + literal_bits,
        distances: distances.collect(),
        shortest: 1,
        lengths: (0..=MOST_ZEROS).map(|zeros| ((8 << zeros) - 4, 2 * zeros + 3)).collect(),
        // A 16-bit literal costs more than a copy of one unit, so even those are worth finding.
        hashed: if layout.unit == 2 { 1 } else { 2 },
    };

    let mut bits = BitWriter::appending(std::mem::take(out), BitOrder::Msb);
    let mut put = |number: u32, count: u32| bits.put(number, count as u8);
    put(literal_bits - 1, 4);
    parse::cheapest(bytes, layout.unit, reach.min(row + 1), &prices, |token| match token {
        Token::Literal(unit) => put(unit.into(), LITERAL_CODE_BITS + literal_bits),
        Token::Copy { way, distance, length } => {
            let way = &ways[way];
            put(way.code, way.code_bits);
            put((distance - way.nearest) as u32, way.distance_bits);
            // A length is N zeros, and then `length + 3` in N + 3 bits.
            let number = length as u32 + 3;
            put(number, 2 * number.ilog2() - 1);
        }
    });
    *out = bits.finish();
}
