// Reads single pixels of a compressed frame, for collisions and for nine-slices.

#ifndef GSRT_STREAM_PIXELS_H
#define GSRT_STREAM_PIXELS_H

#include "overlap.h"
#include "stream.h"

static inline uint8_t gsrt_decode_at(gsrt_pixels *pixels, uint32_t offset) {
    gsrt_stream *stream = (gsrt_stream *)pixels->stream;
    if (stream->decoded == offset + 1) return pixels->latest;
    if (stream->decoded > offset) gsrt_rewind(stream);
    gsrt_read(pixels->options, stream, NULL, offset - stream->decoded);
    gsrt_read(pixels->options, stream, &pixels->latest, 1);
    return pixels->latest;
}

// Has `pixels` read through a stream. Its `data` says which of the frame's two streams to open.
static inline void gsrt_use_stream(gsrt_options options, gsrt_pixels *pixels, gsrt_stream *stream,
                                   const void *stored) {
    const gsrt_compressed *frame = (const gsrt_compressed *)stored;
    gsrt_open(options, stream, frame, 0, pixels->bpp);
    stream->data = (const uint8_t *)pixels->data;
    pixels->stream = stream;
    pixels->decode = gsrt_decode_at;
}

// Gives one side of a pair a stream, and goes on with the test. Each output has a function that
// puts its own type of stream on the stack, and calls this.
static inline int gsrt_with_stream(gsrt_options options, gridsprite_shape *pair, int side,
                                   gsrt_stream *stream) {
    gsrt_pixels *opacity = &pair[side].opacity;
    gsrt_use_stream(options, opacity, stream, pair[side].frame);
    const int overlaps = gsrt_pair_overlaps(pair);
    opacity->stream = NULL;
    return overlaps;
}

// Marks a shape as that of a compressed frame.
GSRT_ALWAYS_INLINE gridsprite_shape gsrt_compressed_shape(gridsprite_shape shape,
                                                          const gsrt_compressed *frame,
                                                          int (*with_stream)(gridsprite_shape *,
                                                                             int)) {
    shape.frame = frame;
    if (shape.opacity.data) shape.with_stream = with_stream;
    return shape;
}

#endif
