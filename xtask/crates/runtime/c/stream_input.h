// Defines a position in a compressed stream, and reads the stream's bytes.
//
// docs/reference/streams.md in gridsprite's repository specifies every method. No decoder trusts
// its data: a damaged stream gives wrong bytes, but never more than were asked for.

#ifndef GSRT_STREAM_INPUT_H
#define GSRT_STREAM_INPUT_H

#include "options.h"

enum { GSRT_METHOD_NONE, GSRT_METHOD_RLE, GSRT_METHOD_LZ, GSRT_METHOD_CONTEXT };

// A position in one stream. LZ and the context coder need more memory, which follows this in a
// larger struct. So every `gsrt_stream *` must point to the type that its output declares.
typedef struct gsrt_stream gsrt_stream;
struct gsrt_stream {
    const uint8_t *data;
    // If this is not NULL, it is called once `data` is used up, and may put more there.
    void (*refill)(gsrt_stream *s);
    uint32_t size;      // How many bytes of `data` may be read. Zeros follow them.
    uint32_t read;      // How many of them have been.
    uint32_t decoded;   // The bytes given out so far.
    uint32_t remaining; // The bytes that the current run, copy or pixel has yet to give.
    uint32_t repeated;  // The unit that a run repeats, or the pixel that is being given out.
    uint16_t width, height, stride;
    uint16_t distance; // How many bytes back a run or a copy repeats from, or 0 for literals.
    uint8_t unit;      // The bytes that a length or a distance counts as one.
    uint8_t compression;
    uint8_t has_model; // Whether the context coder goes on from what an earlier stream taught it.
};

static inline uint8_t gsrt_byte_past_end(gsrt_stream *s) {
    if (s->refill) s->refill(s);
    return s->read < s->size ? s->data[s->read++] : 0;
}

GSRT_ALWAYS_INLINE uint8_t gsrt_input(gsrt_options options, gsrt_stream *s) {
    if (s->read >= s->size) return gsrt_byte_past_end(s);
    return gsrt_byte(options, s->data + s->read++);
}

// Reads a big-endian number of `count` bytes.
static inline uint32_t gsrt_number_at(gsrt_options options, const uint8_t *at, unsigned count) {
    uint32_t number = 0;
    while (count--) number = number << 8 | gsrt_byte(options, at++);
    return number;
}

#endif
