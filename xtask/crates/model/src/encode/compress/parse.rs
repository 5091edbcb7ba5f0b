//! Units and what each kind of token costs in, and the cheapest tokens for them out.

use std::ops::RangeInclusive;

use super::matches::{Finder, Match};

/// Units are parsed so many at a time, which bounds both memory and the length of a copy.
const SEGMENT: usize = 65_532;

/// What a format's tokens cost, in bits.
pub(super) struct Prices {
    pub literal: u32,
    /// Each way to say a distance: those that it can say, and its cost.
    pub distances: Vec<(RangeInclusive<usize>, u32)>,
    pub shortest: usize,
    /// The longest copy at each cost of its length, from the cheapest on.
    pub lengths: Vec<(usize, u32)>,
    /// How many units a search for a copy looks up at once.
    pub hashed: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Token {
    Literal(u16),
    /// `way` is its place in [`Prices::distances`].
    Copy {
        way: usize,
        distance: usize,
        length: usize,
    },
}

/// `zeros` units of 0 come before the bytes, for copies to start from.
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

/// A unit of two bytes has the first as its high one.
pub(super) fn units_of(bytes: &[u8], unit: usize) -> impl Iterator<Item = u16> {
    bytes.chunks(unit).map(|bytes| match *bytes {
        [high, low] => u16::from_be_bytes([high, low]),
        _ => u16::from(bytes[0]),
    })
}

/// For each unit from `start`, the first token of the cheapest way from there to the end.
fn best_tokens(units: &[u16], start: usize, prices: &Prices) -> Vec<Token> {
    let finder = Finder::new(units, prices.hashed);
    let count = units.len() - start;
    let mut tokens: Vec<Token> = vec![Token::Literal(0); count];
    let mut to_end: Vec<u32> = vec![0; count + 1];
    let mut longest: Vec<Match> = vec![Match::default(); prices.distances.len()];

    for at in (0..count).rev() {
        let mut best = Token::Literal(units[start + at]);
        let mut least = prices.literal + to_end[at + 1];
        for (way, (distances, distance_bits)) in prices.distances.iter().enumerate() {
            let found = finder.longest(start + at, distances, longest[way]);
            longest[way] = found;
            if found.length < prices.shortest {
                continue;
            }
            // The rest costs less the further on it starts, so of lengths that cost the same, only
            // the longest is worth a try.
            for &(most, length_bits) in &prices.lengths {
                let length = found.length.min(most);
                let bits = distance_bits + length_bits + to_end[at + length];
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
        to_end[at] = least;
    }
    tokens
}
