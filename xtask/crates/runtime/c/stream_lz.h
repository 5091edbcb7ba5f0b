// Decodes LZ, a variant of LZ77 with short codes for copying from the row above. It decodes into a
// window of the latest bytes, which is what copies are made from.

#ifndef GSRT_STREAM_LZ_H
#define GSRT_STREAM_LZ_H

#include "stream_input.h"

// The farthest that a copy reaches back, in bytes.
#define GSRT_WINDOW 816

// The most zeros that start a length.
#define GSRT_LZ_MOST_ZEROS 13

// A stream that can decode LZ too.
typedef struct {
    gsrt_stream stream;
    uint32_t bits; // Its lowest `bit_count` bits have been fetched, and not yet taken.
    uint8_t bit_count, literal_bits;
    uint16_t window_end; // Where the next byte goes in `window`, which is a ring.
    uint8_t window[GSRT_WINDOW];
} gsrt_lz_stream;

static inline void gsrt_lz_fetch(gsrt_options options, gsrt_lz_stream *lz) {
    lz->bits = lz->bits << 8 | gsrt_input(options, &lz->stream);
    lz->bit_count = (uint8_t)(lz->bit_count + 8);
}

// Reads a number of up to 16 bits, highest bit first. It fetches no byte that it does not need.
GSRT_HOT unsigned gsrt_lz_bits(gsrt_options options, gsrt_lz_stream *lz, unsigned count) {
    while (lz->bit_count < count) gsrt_lz_fetch(options, lz);
    const unsigned left = lz->bit_count - count;
    lz->bit_count = (uint8_t)left;
    return (unsigned)(lz->bits >> left & (((uint32_t)1 << count) - 1));
}

static inline void gsrt_lz_start(gsrt_options options, gsrt_lz_stream *lz) {
    for (uint8_t *at = lz->window; at != lz->window + GSRT_WINDOW; at += 4) {
        at[0] = at[1] = at[2] = at[3] = 0;
    }
    lz->bits = lz->window_end = lz->bit_count = 0;
    lz->literal_bits = (uint8_t)(gsrt_lz_bits(options, lz, 4) + 1);
    lz->stream.has_model = 0; // The window shares its memory with the context coder's model.
}

// Reads a copy whose first two bits were `code`, and sets the stream's `distance` and `remaining`.
static inline void gsrt_lz_copy(gsrt_options options, gsrt_lz_stream *lz, unsigned code) {
    gsrt_stream *s = &lz->stream;
    unsigned distance = s->stride; // The row above.
    if (code == 2) {
        // From 2 to 33 units back, or the last unit.
        distance = (gsrt_lz_bits(options, lz, 1) ? gsrt_lz_bits(options, lz, 5) + 2 : 1) * s->unit;
    } else if (code == 3 && !gsrt_lz_bits(options, lz, 1)) {
        // Anywhere in the window.
        distance = (gsrt_lz_bits(options, lz, 10) + 1) * s->unit;
    } else if (code == 3) {
        // The row above, one unit to the right or to the left.
        distance = gsrt_lz_bits(options, lz, 1) ? distance - s->unit : distance + s->unit;
    }
    s->distance = (uint16_t)(distance < GSRT_WINDOW ? distance : GSRT_WINDOW);

    // The length, less one, is an exponential Golomb code of order 2.
    unsigned zeros = 0;
    while (!gsrt_lz_bits(options, lz, 1) && zeros < GSRT_LZ_MOST_ZEROS) ++zeros;
    s->remaining = (((uint32_t)4 << zeros | gsrt_lz_bits(options, lz, zeros + 2)) - 3) * s->unit;
}

// Decodes up to `*count` bytes into the window, and returns them. It stops early where the window
// wraps around, and sets `*count` to how many it decoded.
static inline const uint8_t *gsrt_lz_decode(gsrt_options options, gsrt_lz_stream *lz,
                                            size_t *count) {
    gsrt_stream *s = &lz->stream;
    const size_t start = lz->window_end;
    if (*count > GSRT_WINDOW - start) *count = GSRT_WINDOW - start;
    const size_t end = start + *count;
    for (size_t at = start; at < end;) {
        if (!s->remaining) {
            const unsigned code = gsrt_lz_bits(options, lz, 2);
            if (code) {
                gsrt_lz_copy(options, lz, code);
            } else if (s->unit == 1) {
                lz->window[at++] = (uint8_t)gsrt_lz_bits(options, lz, lz->literal_bits);
                continue;
            } else {
                // Only one byte of the pair may be wanted, so it is given out as a copy of itself.
                const unsigned literal = gsrt_lz_bits(options, lz, lz->literal_bits);
                lz->window[at] = (uint8_t)(literal >> 8);
                lz->window[at | 1] = (uint8_t)literal;
                s->remaining = 2;
                s->distance = 0;
            }
        }
        const size_t from = at + (at < s->distance ? GSRT_WINDOW : 0) - s->distance;
        size_t part = end - at < GSRT_WINDOW - from ? end - at : GSRT_WINDOW - from;
        if (part > s->remaining) part = (size_t)s->remaining;
        s->remaining -= (uint32_t)part;

        const uint8_t *source = lz->window + from;
        uint8_t *out = lz->window + at;
        at += part;
        do {
            *out++ = *source++;
        } while (out != lz->window + at);
    }
    lz->window_end = (uint16_t)(end == GSRT_WINDOW ? 0 : end);
    return lz->window + start;
}

#endif
