//! Splits data into the literals and copies that take the fewest bits: an optimal LZ parse.
//!
//! This is dynamic programming, from the end backward. The cost from a position to the end is the
//! least, over the tokens that can start there, of the token's price plus the cost from where it
//! ends. Following the best tokens from the start then gives the parse.
//!
//! Distances and lengths count *units*, which are one or two bytes each.

use std::ops::RangeInclusive;

use super::matches::{Match, MatchFinder};

/// How many units are parsed at a time. This bounds both memory and the length of a copy.
const SEGMENT: usize = 65_532;

/// What a format's tokens cost, in bits.
pub(super) struct Prices {
    pub literal: u32,
    /// Each way to write a distance, as `(distances that it covers, bits)`.
    pub distances: Vec<(RangeInclusive<usize>, u32)>,
    /// The length of the shortest copy that the format allows.
    pub shortest: usize,
    /// Each way to write a length, as `(longest length that it covers, bits)`, cheapest first.
    pub lengths: Vec<(usize, u32)>,
    /// How many units the match finder hashes at each position.
    pub hashed: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Token {
    Literal(u16),
    /// Repeats earlier units. `way` is an index into [`Prices::distances`].
    Copy {
        way: usize,
        distance: usize,
        length: usize,
    },
}

/// Calls `emit` with each token of the cheapest parse. `unit` is the bytes in a unit. Copies may
/// reach into `zeros` units of 0 that are imagined before the data.
pub(super) fn cheapest(
    bytes: &[u8],
    unit: usize,
    zeros: usize,
    prices: &Prices,
    mut emit: impl FnMut(Token),
) {
    let reach = prices.distances.iter().map(|(distances, _)| *distances.end()).max().unwrap_or(0);
    let mut units: Vec<u16> = vec![0; zeros];
    for segment in bytes.chunks(SEGMENT * unit) {
        units.drain(..units.len().saturating_sub(reach));
        let start = units.len();
        units.extend(units_of(segment, unit));

        let tokens = best_tokens(&units, start, prices);
        let mut at = 0;
        while let Some(&token) = tokens.get(at) {
            emit(token);
            at += match token {
                Token::Literal(_) => 1,
                Token::Copy { length, .. } => length,
            };
        }
    }
}

/// Reads bytes as units. A unit of two bytes is big-endian.
pub(super) fn units_of(bytes: &[u8], unit: usize) -> impl Iterator<Item = u16> {
    bytes.chunks(unit).map(|bytes| match *bytes {
        [high, low] => u16::from_be_bytes([high, low]),
        _ => u16::from(bytes[0]),
    })
}

/// Returns, for each position from `start`, the first token of the cheapest parse from there to the
/// end. The units before `start` are only there to be copied from.
fn best_tokens(units: &[u16], start: usize, prices: &Prices) -> Vec<Token> {
    let finder = MatchFinder::new(units, prices.hashed);
    let count = units.len() - start;
    let mut tokens: Vec<Token> = vec![Token::Literal(0); count];
    let mut bits_to_end: Vec<u32> = vec![0; count + 1];
    let mut longest: Vec<Match> = vec![Match::default(); prices.distances.len()];

    for at in (0..count).rev() {
        let mut best = Token::Literal(units[start + at]);
        let mut least = prices.literal + bits_to_end[at + 1];
        for (way, (distances, distance_bits)) in prices.distances.iter().enumerate() {
            let found = finder.longest(start + at, distances, longest[way]);
            longest[way] = found;
            if found.length < prices.shortest {
                continue;
            }
            // The remaining cost falls as a copy gets longer, so at each price try only the longest
            // length.
            for &(most, length_bits) in &prices.lengths {
                let length = found.length.min(most);
                let bits = distance_bits + length_bits + bits_to_end[at + length];
                if bits <= least {
                    best = Token::Copy { way, distance: found.distance, length };
                    least = bits;
                }
                if length == found.length {
                    break;
                }
            }
        }
        tokens[at] = best;
        bits_to_end[at] = least;
    }
    tokens
}
