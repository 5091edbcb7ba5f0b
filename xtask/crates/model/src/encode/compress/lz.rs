//! Bytes in, and the stream that `runtime/lz.rs` describes out.

use super::parse::{self, Prices, Token};
use super::shape::Shape;

/// A literal's code is two zeros.
const LITERAL_CODE_BITS: u32 = 2;
const MOST_ZEROS: u32 = 13;

/// One way to say a distance: a code, and then how far it is past the nearest.
struct Way {
    code: u32,
    code_bits: u32,
    nearest: usize,
    distance_bits: u32,
}

pub(super) fn encode(bytes: &[u8], shape: Shape, out: &mut Vec<u8>) {
    let row = shape.stride / shape.unit;
    let reach = shape.window / shape.unit;
    let way =
        |code, code_bits, nearest, distance_bits| Way { code, code_bits, nearest, distance_bits };
    let mut ways = vec![
        way(0b110, 3, 1, 10),
        way(0b101, 3, 2, 5),
        way(0b1111, 4, row - 1, 0),
        way(0b1110, 4, row + 1, 0),
        way(0b100, 3, 1, 0),
        way(0b01, 2, row, 0),
    ];
    ways.retain(|way| (1..=reach).contains(&way.nearest));

    let highest = parse::units_of(bytes, shape.unit).max().unwrap_or(0);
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
        // A 16-bit literal costs more than a copy of one unit.
        hashed: if shape.unit == 2 { 1 } else { 2 },
    };

    let mut bits = BitWriter { out, free: 0 };
    bits.push(literal_bits - 1, 4);
    parse::cheapest(bytes, shape.unit, reach.min(row + 1), &prices, |token| match token {
        Token::Literal(unit) => bits.push(unit.into(), LITERAL_CODE_BITS + literal_bits),
        Token::Copy { way, distance, length } => {
            let way = &ways[way];
            bits.push(way.code, way.code_bits);
            bits.push((distance - way.nearest) as u32, way.distance_bits);
            let number = length as u32 + 3;
            bits.push(number, 2 * number.ilog2() - 1);
        }
    });
}

struct BitWriter<'a> {
    out: &'a mut Vec<u8>,
    /// How many bits of the last byte are still unused.
    free: u32,
}

impl BitWriter<'_> {
    /// The low `count` bits, highest first.
    fn push(&mut self, value: u32, count: u32) {
        for place in (0..count).rev() {
            if self.free == 0 {
                self.out.push(0);
                self.free = 8;
            }
            self.free -= 1;
            let last = self.out.len() - 1;
            self.out[last] |= ((value >> place & 1) as u8) << self.free;
        }
    }
}
