// Decodes run-length encoding. A control byte below 128 repeats the unit after it that many times.
// Any other is followed by as many literal units as its low seven bits say.

#ifndef GSRT_STREAM_RLE_H
#define GSRT_STREAM_RLE_H

#include "stream_input.h"

static inline void gsrt_rle_control(gsrt_options options, gsrt_stream *s) {
    const uint8_t control = gsrt_input(options, s);
    // No run is empty. Taking 0 as a full one means that a stream which is cut short still ends.
    s->remaining = (control & 127u ? control & 127u : 128u) * s->unit;
    s->distance = control < 128 ? s->unit : 0;
    s->repeated = 0;
    for (unsigned at = 0; at < s->distance; ++at) {
        s->repeated |= (uint32_t)gsrt_input(options, s) << 8 * at;
    }
}

static inline void gsrt_rle_decode(gsrt_options options, gsrt_stream *s, uint8_t *out,
                                   size_t count) {
    while (count) {
        if (!s->remaining) gsrt_rle_control(options, s);
        const size_t part = s->remaining < count ? (size_t)s->remaining : count;
        const uint8_t *const end = out + part;
        uint32_t repeated = s->repeated;
        s->remaining -= (uint32_t)part;
        count -= part;
        if (s->distance == 0) {
            while (out != end) *out++ = gsrt_input(options, s);
        } else if (s->distance == 1) {
            while (out != end) *out++ = (uint8_t)repeated;
        } else {
            // The unit's bytes go round, so that the next one is always the lowest.
            const unsigned top = 8u * (s->distance - 1u);
            for (; out != end; repeated = repeated >> 8 | (repeated & 255) << top) {
                *out++ = (uint8_t)repeated;
            }
            s->repeated = repeated;
        }
    }
}

#endif
