// Decodes a pixel by predicting it from the four that touch it above and to the left, and learns as
// it goes.
//
// A pixel is coded as answers to questions: is it this likely value, or that one? Only if it is
// none of them is it spelled out. Each question has a probability for each context, which is mostly
// the pattern of equal neighbours.

#ifndef GSRT_PIXEL_MODEL_H
#define GSRT_PIXEL_MODEL_H

#include "range_coder.h"
#include "stream_input.h"

// Where each kind of probability starts in `gsrt_coded_stream.probabilities`.
enum {
    GSRT_IS_GUESS = 0,       // Indexed by pattern, the neighbours that equal it, and its sureness.
    GSRT_IS_CANDIDATE = 128, // Indexed by pattern, candidate, and whether there was a guess.
    GSRT_LITERALS = 288,     // The bits that spell out a symbol, or a channel's residual.
    GSRT_PROBABILITIES = 544
};

typedef struct {
    uint32_t left, above, above_right, above_left;
} gsrt_neighbors;

// A stream that is context-coded. The bytes of one row follow it.
typedef struct {
    gsrt_stream stream;
    gsrt_range range;
    gsrt_neighbors near;
    uint16_t row_length, row_at;
    uint16_t entries; // How many its palette has.
    uint8_t header;
    // Each is the chance that a bit is set, in the high 13 bits. The low 3 count its first uses.
    uint16_t probabilities[GSRT_PROBABILITIES];
    // What followed the same four neighbours before, by their hash. A tag has six more bits of the
    // hash, over a confidence from 0 to 3.
    uint8_t guesses[256], tags[256];
    // The last surprise that followed the same `left` and `above`, by their hash.
    uint8_t surprises[256];
} gsrt_coded_stream;

static inline void gsrt_forget(gsrt_coded_stream *c) {
    for (unsigned at = 0; at < GSRT_PROBABILITIES; ++at) c->probabilities[at] = 0x8000;
    for (unsigned at = 0; at < 256; ++at) c->guesses[at] = c->tags[at] = c->surprises[at] = 0;
}

GSRT_ALWAYS_INLINE unsigned gsrt_bit(gsrt_options options, gsrt_coded_stream *c, unsigned chance) {
    while (gsrt_range_is_hungry(&c->range)) {
        gsrt_range_feed(&c->range, gsrt_input(options, &c->stream));
    }
    return gsrt_range_bit(&c->range, chance);
}

// Decodes a bit by a probability, and moves that towards it: half of the way at first, and in the
// end 1/32.
GSRT_HOT unsigned gsrt_learn_bit(gsrt_options options, gsrt_coded_stream *c, unsigned index) {
    const unsigned estimate = c->probabilities[index] >> 3, uses = c->probabilities[index] & 7u;
    const unsigned bit = gsrt_bit(options, c, 2 * estimate + 1);
    const unsigned shift = (uses + 3) / 2, gap = bit ? 8191 - estimate : estimate;
    const unsigned step = (gap + (1u << shift) - 1) >> shift;
    const unsigned moved = bit ? estimate + step : estimate - step;
    c->probabilities[index] = (uint16_t)(moved << 3 | (uses + (uses < 7)));
    return bit;
}

// Returns a bit for each of four pairs of neighbours, which is set if they are equal.
GSRT_ALWAYS_INLINE unsigned gsrt_pattern(const gsrt_neighbors *near) {
    return (near->left == near->above ? 1u : 0) | (near->above == near->above_right ? 2u : 0) |
           (near->left == near->above_left ? 4u : 0) | (near->above == near->above_left ? 8u : 0);
}

// Asks in turn whether the pixel is each candidate that has not been ruled out already, and returns
// the index of the one that it is, or 0. `values[0]` is the wrong guess, if there was a guess.
GSRT_HOT unsigned gsrt_which_candidate(gsrt_options options, gsrt_coded_stream *c,
                                       const uint32_t *values, unsigned count, unsigned has_guess) {
    const unsigned first = GSRT_IS_CANDIDATE + 10 * gsrt_pattern(&c->near) + has_guess;
    for (unsigned index = 1; index < count; ++index) {
        unsigned earlier = !has_guess;
        while (values[earlier] != values[index]) ++earlier;
        if (earlier == index && gsrt_learn_bit(options, c, first + 2 * (index - 1))) return index;
    }
    return 0;
}

// Spells a symbol from its highest bit, down a binary tree of probabilities. Up to 4 bits, there is
// room for a tree for each value of `left`.
static inline unsigned gsrt_literal(gsrt_options options, gsrt_coded_stream *c, unsigned bits) {
    const unsigned tree = GSRT_LITERALS + (bits <= 4 ? (unsigned)c->near.left % 16 * 16 : 0);
    unsigned node = 1;
    while (node < 1u << bits) node = 2 * node + gsrt_learn_bit(options, c, tree + node);
    return node - (1u << bits);
}

// Hashes a number into the high bits, by Fibonacci hashing.
GSRT_ALWAYS_INLINE uint32_t gsrt_hash(uint32_t key) {
    return key * UINT32_C(0x9E3779B1);
}

// Decodes a symbol of 1, 2, 4 or 8 bits.
static inline unsigned gsrt_symbol(gsrt_options options, gsrt_coded_stream *c, unsigned bits) {
    const gsrt_neighbors *near = &c->near;
    const uint32_t pair = near->left | near->above << 8;
    const uint32_t hashed = gsrt_hash(pair | near->above_right << 16 | near->above_left << 24);
    const unsigned slot = (unsigned)(hashed >> 24), check = (unsigned)(hashed >> 16) & 0xFC;
    const unsigned guess = c->guesses[slot], tag = c->tags[slot];
    const unsigned confidence = (tag & 0xFC) == check ? tag & 3 : 0;
    if (confidence) {
        const unsigned equals = (guess == near->left ? 1u : 0) | (guess == near->above ? 2u : 0);
        const unsigned context = 8 * gsrt_pattern(near) + 2 * equals + (confidence > 1);
        if (gsrt_learn_bit(options, c, GSRT_IS_GUESS + context)) {
            c->tags[slot] = (uint8_t)(tag + (confidence < 3));
            return guess;
        }
    }

    uint8_t *surprise = &c->surprises[gsrt_hash(pair) >> 24];
    const uint32_t values[6] = {guess,     near->left,      near->above, near->above_right,
                                *surprise, near->above_left};
    const unsigned index = gsrt_which_candidate(options, c, values, 6, confidence > 0);
    const unsigned symbol = index ? (unsigned)values[index] : gsrt_literal(options, c, bits);
    if ((tag & 3) > 1) {
        c->tags[slot] = (uint8_t)(tag - 1); // A guess that has been right before survives a miss.
    } else {
        c->guesses[slot] = (uint8_t)symbol;
        c->tags[slot] = (uint8_t)(check | 1);
    }
    if (symbol != near->left && symbol != near->above) *surprise = (uint8_t)symbol;
    return symbol;
}

// Decodes a difference, modulo 2 to the power of `bits`, from an adaptive Exp-Golomb code.
static inline int gsrt_residual(gsrt_options options, gsrt_coded_stream *c, unsigned context,
                                unsigned bits) {
    const unsigned first = GSRT_LITERALS + 17 * context;
    unsigned length = 0, number = 1;
    while (length < bits && gsrt_learn_bit(options, c, first + length)) ++length;
    // Only the first bit after the leading 1 is worth predicting.
    if (length) number = 2 + gsrt_learn_bit(options, c, first + 8 + length);
    while (number < 1u << length) number = 2 * number + gsrt_bit(options, c, GSRT_CERTAIN / 2);
    // The residuals 0, -1, 1, -2, 2 and so on are numbered from 1.
    return number % 2 ? (int)(number / 2) : -(int)(number / 2);
}

GSRT_ALWAYS_INLINE int gsrt_difference(int a, int b) {
    return a < b ? b - a : a - b;
}

// Decodes a pixel of RGB565 or RGB888, which may have a byte of alpha in its lowest bits.
static inline uint32_t gsrt_color(gsrt_options options, gsrt_coded_stream *c, unsigned is_rgb888,
                                  unsigned has_alpha) {
    const gsrt_neighbors *near = &c->near;
    const uint32_t values[4] = {0, near->left, near->above, near->above_right};
    const unsigned index = gsrt_which_candidate(options, c, values, 4, 0);
    if (index) return values[index];

    uint32_t color = 0;
    int green_error = 0;
    // The channels are green, red, blue and alpha.
    for (unsigned channel = 0; channel < 3 + has_alpha; ++channel) {
        const int follows_green = channel == 1 || channel == 2;
        const unsigned bits = is_rgb888 || channel == 3 ? 8 : follows_green ? 5 : 6;
        const unsigned mask = (1u << bits) - 1;
        unsigned lowest = channel == 3 ? 0 : 8 * has_alpha;
        if (channel == 0) lowest += is_rgb888 ? 8 : 5;
        if (channel == 1) lowest += is_rgb888 ? 16 : 11;

        const int left = (int)(near->left >> lowest & mask);
        const int above = (int)(near->above >> lowest & mask);
        const int above_left = (int)(near->above_left >> lowest & mask);
        const int activity = gsrt_difference(left, above_left) +
                             gsrt_difference(above, above_left) +
                             gsrt_difference(above, (int)(near->above_right >> lowest & mask));
        unsigned level = 0;
        while (level < 5 && activity >> level) ++level;

        const int expected = (left + above + 1) / 2 + (follows_green ? green_error : 0);
        const int residual = gsrt_residual(options, c, level + (follows_green ? 6 : 0), bits);
        const unsigned value = (unsigned)(expected + residual) & mask;
        if (channel == 0) green_error = ((int)value - expected) / (is_rgb888 ? 1 : 2);
        color |= (uint32_t)value << lowest;
    }
    return color;
}

#endif
