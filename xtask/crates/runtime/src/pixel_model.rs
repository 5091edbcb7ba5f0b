//! Predicts each pixel from the four that touch it above and to the left, and learns as it goes.
//!
//! A pixel is coded as answers to questions: is it this likely value, or that one? Only if it is
//! none of them is it spelled out. Each question has a probability for each *context*, which is
//! mostly the pattern of equal neighbours. `docs/reference/streams.md` in gridsprite's repository
//! specifies the model, and stored streams depend on its every detail.

use super::range_coder::{BitCoder, CERTAIN};

/// The pixels that touch the one being coded, and that came before it.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Neighbors {
    pub left: u32,
    pub above: u32,
    pub above_left: u32,
    pub above_right: u32,
}

/// How a pixel of full colour is divided into channels.
#[derive(Clone, Copy)]
pub struct Channels {
    /// True if red, green and blue have a byte each, and false for RGB565.
    pub is_rgb888: bool,
    /// Whether a byte of alpha follows the colour, in the pixel's lowest bits.
    pub has_alpha: bool,
}

/// All that has been learned about a picture so far.
#[derive(Clone)]
pub struct PixelModel {
    /// Whether the guess is right, indexed `[pattern][the neighbours that equal it][is it sure]`.
    is_guess: [[[Probability; 2]; 4]; PATTERNS],
    /// Whether a later candidate is right, indexed `[pattern][candidate][was there a guess]`.
    is_candidate: [[[Probability; 2]; 5]; PATTERNS],
    /// The bits that spell out a symbol, or a channel's residual.
    literals: [Probability; 256],
    /// What followed the same four neighbours before, by their hash.
    guesses: [Guess; 256],
    /// The last surprise that followed the same `left` and `above`, by their hash.
    surprises: [u8; 256],
}

const PATTERNS: usize = 16;
/// How many of `literals` the residuals of one context use.
const PER_RESIDUAL: usize = 17;

/// The chance that a bit is set, in the high 13 bits. The low 3 count its first uses.
#[derive(Clone, Copy)]
struct Probability(u16);

/// A symbol, and what is known of its worth as a guess.
#[derive(Clone, Copy)]
struct Guess {
    symbol: u8,
    /// Six more bits of the hash, over a confidence from 0 to 3.
    tag: u8,
}

impl Probability {
    const EVEN: Self = Self(1 << 15);

    /// Codes a bit, and moves towards it: half of the way at first, and in the end 1/32.
    #[inline]
    fn code(&mut self, coder: &mut impl BitCoder, bit: bool) -> bool {
        const HIGHEST: u32 = (1 << 13) - 1;
        let (estimate, uses) = (u32::from(self.0 >> 3), u32::from(self.0 & 7));
        let is_set = coder.code(2 * estimate + 1, bit);
        let shift = (uses + 3) / 2;
        let narrowed = |gap: u32| ((gap << shift) - gap) >> shift;
        let moved =
            if is_set { HIGHEST - narrowed(HIGHEST - estimate) } else { narrowed(estimate) };
        self.0 = ((moved << 3) | (uses + u32::from(uses < 7))) as u16;
        is_set
    }
}

impl Neighbors {
    /// Returns a bit for each of four pairs of neighbours, which is set if they are equal.
    #[inline(always)]
    fn pattern(self) -> usize {
        let Self { left, above, above_left, above_right } = self;
        usize::from(left == above)
            | (usize::from(above == above_right) << 1)
            | (usize::from(left == above_left) << 2)
            | (usize::from(above == above_left) << 3)
    }
}

impl Channels {
    /// Returns the bytes in a pixel.
    pub const fn bytes(self) -> usize {
        2 + self.is_rgb888 as usize + self.has_alpha as usize
    }
}

/// Hashes a number into the high bits, by Fibonacci hashing.
#[inline(always)]
fn hash(key: u32) -> u32 {
    key.wrapping_mul(0x9E37_79B1)
}

impl PixelModel {
    /// A model that must be [`reset`](Self::reset) before it is used. It is all zeros, so that a
    /// program needs no copy of it in flash.
    pub const BLANK: Self = Self {
        is_guess: [[[Probability(0); 2]; 4]; PATTERNS],
        is_candidate: [[[Probability(0); 2]; 5]; PATTERNS],
        literals: [Probability(0); 256],
        guesses: [Guess { symbol: 0, tag: 0 }; 256],
        surprises: [0; 256],
    };

    /// Forgets all that has been learned.
    pub fn reset(&mut self) {
        self.is_guess.as_flattened_mut().as_flattened_mut().fill(Probability::EVEN);
        self.is_candidate.as_flattened_mut().as_flattened_mut().fill(Probability::EVEN);
        self.literals.fill(Probability::EVEN);
        self.guesses.fill(Guess { symbol: 0, tag: 0 });
        self.surprises.fill(0);
    }

    /// Codes a symbol of 1, 2, 4 or 8 bits, and returns it. A decoder may give any `actual`.
    #[inline]
    pub fn code_symbol(
        &mut self,
        coder: &mut impl BitCoder,
        near: Neighbors,
        bits: u32,
        actual: u32,
    ) -> u32 {
        let pair = near.left | (near.above << 8);
        let hashed = hash(pair | (near.above_right << 16) | (near.above_left << 24));
        let (slot, check) = ((hashed >> 24) as usize, (hashed >> 16) as u8 & 0xFC);
        let surprise_slot = (hash(pair) >> 24) as usize;
        let Guess { symbol: guessed, tag } = self.guesses[slot];
        let confidence = if tag & 0xFC == check { tag & 3 } else { 0 };
        let guess = (confidence > 0).then_some(u32::from(guessed));

        if let Some(guess) = guess {
            let equals = usize::from(guess == near.left) + 2 * usize::from(guess == near.above);
            let is_guess = &mut self.is_guess[near.pattern()][equals][usize::from(confidence > 1)];
            if is_guess.code(coder, actual == guess) {
                self.guesses[slot].tag += u8::from(confidence < 3);
                return guess;
            }
        }

        let surprise = u32::from(self.surprises[surprise_slot]);
        let candidates = [near.left, near.above, near.above_right, surprise, near.above_left];
        let symbol = match self.code_candidates(coder, near, guess, &candidates, actual) {
            Some(symbol) => symbol,
            None => self.code_literal(coder, near.left, bits, actual),
        };
        // A guess that has been right before survives a miss.
        self.guesses[slot] = if tag & 3 > 1 {
            Guess { symbol: guessed, tag: tag - 1 }
        } else {
            Guess { symbol: symbol as u8, tag: check | 1 }
        };
        if symbol != near.left && symbol != near.above {
            self.surprises[surprise_slot] = symbol as u8;
        }
        symbol
    }

    /// Codes a pixel of full colour, and returns it. A decoder may give any `actual`.
    pub fn code_color(
        &mut self,
        coder: &mut impl BitCoder,
        near: Neighbors,
        channels: Channels,
        actual: u32,
    ) -> u32 {
        let candidates = [near.left, near.above, near.above_right];
        if let Some(color) = self.code_candidates(coder, near, None, &candidates, actual) {
            return color;
        }
        // The lowest bit and the width of green, red, blue and alpha.
        let low = if channels.has_alpha { 8 } else { 0 };
        let fields: [(u32, u32); 4] = if channels.is_rgb888 {
            [(low + 8, 8), (low + 16, 8), (low, 8), (0, 8)]
        } else {
            [(low + 5, 6), (low + 11, 5), (low, 5), (0, 8)]
        };
        let mut color = 0;
        let mut green_error = 0;
        for (index, &(lowest, bits)) in fields[..3 + low as usize / 8].iter().enumerate() {
            let mask = (1 << bits) - 1;
            let of = |pixel: u32| (pixel >> lowest) as i32 & mask;
            let (left, above) = (of(near.left), of(near.above));
            let activity = left.abs_diff(of(near.above_left))
                + above.abs_diff(of(near.above_left))
                + above.abs_diff(of(near.above_right));
            let level = [1, 2, 4, 8, 16].iter().filter(|&&least| activity >= least).count();
            // Red and blue mostly go up and down with green.
            let follows_green = index == 1 || index == 2;
            let expected = (left + above + 1) / 2 + if follows_green { green_error } else { 0 };

            let context = level + if follows_green { 6 } else { 0 };
            let residual = self.code_residual(coder, context, bits, of(actual) - expected);
            let value = (expected + residual) & mask;
            if index == 0 {
                green_error = (value - expected) / if channels.is_rgb888 { 1 } else { 2 };
            }
            color |= (value as u32) << lowest;
        }
        color
    }

    /// Asks in turn whether the pixel is each candidate that has not been ruled out already.
    fn code_candidates(
        &mut self,
        coder: &mut impl BitCoder,
        near: Neighbors,
        wrong_guess: Option<u32>,
        candidates: &[u32],
        actual: u32,
    ) -> Option<u32> {
        let contexts = self.is_candidate[near.pattern()].iter_mut();
        for (index, (&candidate, is_candidate)) in candidates.iter().zip(contexts).enumerate() {
            let is_ruled_out = wrong_guess == Some(candidate)
                || candidates.iter().take(index).any(|&earlier| earlier == candidate);
            let is_candidate = &mut is_candidate[usize::from(wrong_guess.is_some())];
            if !is_ruled_out && is_candidate.code(coder, actual == candidate) {
                return Some(candidate);
            }
        }
        None
    }

    /// Spells a symbol from its highest bit, down a binary tree of probabilities. Up to 4 bits,
    /// there is room for a tree for each value of `left`.
    fn code_literal(
        &mut self,
        coder: &mut impl BitCoder,
        left: u32,
        bits: u32,
        actual: u32,
    ) -> u32 {
        let tree = if bits <= 4 { left % 16 * 16 } else { 0 };
        let mut node = 1;
        for bit in (0..bits).rev() {
            let is_set = &mut self.literals[(tree + node) as usize % 256];
            node = 2 * node + u32::from(is_set.code(coder, (actual >> bit) & 1 == 1));
        }
        node - (1 << bits)
    }

    /// Codes a difference, modulo 2 to the power of `bits`, as an adaptive Exp-Golomb code.
    fn code_residual(
        &mut self,
        coder: &mut impl BitCoder,
        context: usize,
        bits: u32,
        actual: i32,
    ) -> i32 {
        let probabilities = &mut self.literals[context * PER_RESIDUAL..][..PER_RESIDUAL];
        // The residuals 0, -1, 1, -2, 2 and so on are numbered from 1.
        let nearest = (actual << (32 - bits)) >> (32 - bits);
        let actual = if nearest < 0 { -2 * nearest } else { 2 * nearest + 1 } as u32;

        let mut length = 0;
        while length < bits && probabilities[length as usize].code(coder, actual >> length > 1) {
            length += 1;
        }
        let mut number = 1;
        for bit in (0..length).rev() {
            let is_set = (actual >> bit) & 1 == 1;
            // Only the first bit after the leading 1 is worth predicting.
            let is_set = if number == 1 {
                probabilities[8 + length as usize].code(coder, is_set)
            } else {
                coder.code(CERTAIN / 2, is_set)
            };
            number = 2 * number + i32::from(is_set);
        }
        if number % 2 == 0 { -number / 2 } else { number / 2 }
    }
}
