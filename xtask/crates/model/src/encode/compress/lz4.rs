//! Encodes an LZ4 block for LVGL, using the optimal parse.
//!
//! lz4_flex has only a greedy encoder, which takes the first match that it finds, as LVGL's
//! converter does. On screens of pixel art the optimal parse is a third smaller.

use super::parse::{self, Prices, Token};

const SHORTEST: usize = 4;
/// The highest count that fits in half of a token byte. Higher counts take further bytes.
const NIBBLE: usize = 15;
/// The format requires a block to end in this many literals.
const LAST_LITERALS: usize = 5;
/// The format requires every copy to start at least this many bytes before the end.
const LAST_COPY: usize = 12;

pub(super) fn encode(bytes: &[u8], out: &mut Vec<u8>) {
    let extra_bytes = 0..=u16::MAX as u32 / 255;
    let prices = Prices {
        literal: 8,
        distances: vec![(1..=usize::from(u16::MAX), 24)],
        shortest: SHORTEST,
        lengths: extra_bytes
            .map(|extra| (SHORTEST + NIBBLE - 1 + 255 * extra as usize, 8 * extra))
            .collect(),
        hashed: SHORTEST,
    };
    let mut literals_start = 0;
    let mut at = 0;
    let matched = &bytes[..bytes.len().saturating_sub(LAST_LITERALS)];
    parse::cheapest(matched, 1, 0, &prices, |token| match token {
        Token::Literal(_) => at += 1,
        Token::Copy { length, .. } if at + LAST_COPY > bytes.len() => at += length,
        Token::Copy { distance, length, .. } => {
            push_literals(&bytes[literals_start..at], length - SHORTEST, out);
            out.extend((distance as u16).to_le_bytes());
            push_rest_of(length - SHORTEST, out);
            at += length;
            literals_start = at;
        }
    });
    push_literals(&bytes[literals_start..], 0, out);
}

/// Writes a token byte and the literals. The token's low half starts the length of the next copy.
fn push_literals(literals: &[u8], copy_count: usize, out: &mut Vec<u8>) {
    out.push((literals.len().min(NIBBLE) << 4 | copy_count.min(NIBBLE)) as u8);
    push_rest_of(literals.len(), out);
    out.extend_from_slice(literals);
}

/// Writes the part of a count that does not fit in the token, as bytes that add up to it.
fn push_rest_of(count: usize, out: &mut Vec<u8>) {
    let Some(rest) = count.checked_sub(NIBBLE) else { return };
    out.resize(out.len() + rest / 255, 255);
    out.push((rest % 255) as u8);
}
