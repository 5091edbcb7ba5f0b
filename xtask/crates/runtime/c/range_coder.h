// Decodes bits with a binary range coder, which is a form of arithmetic coding.
//
// A stream is one long number. Each bit narrows the range that the number can be in, by the chance
// that a model gave that bit. Before each bit, the caller feeds in bytes for as long as the range
// is hungry. Any bytes are a valid stream.

#ifndef GSRT_RANGE_CODER_H
#define GSRT_RANGE_CODER_H

#include "options.h"

// A chance is a number from 1 to `GSRT_CERTAIN - 1`, which counts parts of this.
#define GSRT_CERTAIN 16384u

typedef struct {
    uint32_t size;
    uint32_t offset; // Where the stream's number is within the range.
} gsrt_range;

GSRT_ALWAYS_INLINE void gsrt_range_start(gsrt_range *range) {
    range->size = 1;
    range->offset = 0;
}

GSRT_ALWAYS_INLINE int gsrt_range_is_hungry(const gsrt_range *range) {
    return range->size < (uint32_t)1 << 24;
}

GSRT_ALWAYS_INLINE void gsrt_range_feed(gsrt_range *range, uint8_t byte) {
    range->size <<= 8;
    range->offset = range->offset << 8 | byte;
}

// Decodes a bit that is set with this chance. A set bit has the lower part of the range.
GSRT_ALWAYS_INLINE unsigned gsrt_range_bit(gsrt_range *range, unsigned chance) {
    const uint32_t split = range->size / GSRT_CERTAIN * chance;
    if (range->offset < split) {
        range->size = split;
        return 1;
    }
    range->size -= split;
    range->offset -= split;
    return 0;
}

#endif
