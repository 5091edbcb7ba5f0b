// Decodes compressed frames a piece at a time, so that no frame need fit in RAM.

#ifndef GSRT_STREAM_H
#define GSRT_STREAM_H

#include "stream_context.h"
#include "stream_lz.h"
#include "stream_rle.h"

// The bytes in a piece that is decoded on the stack.
#define GSRT_PIECE 64

// A compressed frame. `data` and `mask` are a stream each, and `compression` is their method.
typedef struct {
    const uint8_t *data;
    const uint8_t *mask;
    uint16_t width, height, ms;
    uint8_t compression;
} gsrt_compressed;

// Moves a stream back to its first byte.
static inline void gsrt_rewind(gsrt_stream *s) {
    s->read = s->decoded = s->remaining = 0;
    s->has_model = 0;
}

// Points a stream at `size` bytes, which decode to rows of `width` pixels. It reads none of them
// yet, and keeps the context coder's model.
static inline void gsrt_aim(gsrt_stream *s, const uint8_t *data, uint32_t size, unsigned method,
                            uint16_t width, unsigned bpp) {
    s->data = data;
    s->refill = NULL;
    s->size = size;
    s->read = s->decoded = s->remaining = s->repeated = s->distance = 0;
    s->width = width;
    s->stride = (uint16_t)(((uint32_t)width * bpp + 7) / 8);
    s->unit = (uint8_t)(bpp == 16 || (bpp > 16 && method == GSRT_METHOD_RLE) ? bpp / 8 : 1);
    s->compression = (uint8_t)method;
}

// Starts a stream on a frame's pixels, or on its mask or alpha. `bpp` is the depth of that plane.
static inline void gsrt_open(gsrt_options options, gsrt_stream *s, const gsrt_compressed *stored,
                             int is_mask, unsigned bpp) {
    gsrt_compressed frame;
    GSRT_LOAD(options, frame, *stored);
    gsrt_aim(s, is_mask ? frame.mask : frame.data, UINT32_MAX, frame.compression, frame.width, bpp);
    if (options & GSRT_PAGES) s->stride = frame.width;
    s->height = frame.height;
    s->has_model = 0;
}

// Decodes up to `*count` bytes, returns them, and sets `*count` to how many there are. They are in
// `piece`, which holds `GSRT_PIECE` bytes, or else in the stream's own memory.
static inline const uint8_t *gsrt_next_piece(gsrt_options options, gsrt_stream *s, uint8_t *piece,
                                             size_t *count) {
    const int is_first = s->decoded == 0;
    const uint8_t *bytes = piece;
    if ((options & GSRT_LZ) && s->compression == GSRT_METHOD_LZ) {
        if (is_first) gsrt_lz_start(options, (gsrt_lz_stream *)(void *)s);
        bytes = gsrt_lz_decode(options, (gsrt_lz_stream *)(void *)s, count);
    } else {
        if (*count > GSRT_PIECE) *count = GSRT_PIECE;
        if (GSRT_ROW_BYTES(options) > 0 && s->compression == GSRT_METHOD_CONTEXT) {
            if (is_first) gsrt_context_start(options, (gsrt_coded_stream *)(void *)s);
            gsrt_context_decode(options, (gsrt_coded_stream *)(void *)s, piece, *count);
        } else if ((options & GSRT_RLE) && s->compression == GSRT_METHOD_RLE) {
            gsrt_rle_decode(options, s, piece, *count);
        } else {
            for (size_t at = 0; at < *count; ++at) piece[at] = gsrt_input(options, s);
        }
    }
    s->decoded += (uint32_t)*count;
    return bytes;
}

// Decodes the next `count` bytes, which the frame must have. If `out` is NULL, it skips them.
static inline void gsrt_read(gsrt_options options, gsrt_stream *s, uint8_t *out, uint32_t count) {
    while (count) {
        uint8_t piece[GSRT_PIECE];
        size_t part = count < GSRT_WINDOW ? (size_t)count : GSRT_WINDOW;
        const uint8_t *bytes = gsrt_next_piece(options, s, piece, &part);
        count -= (uint32_t)part;
        while (out && part--) *out++ = *bytes++;
    }
}

// Returns all `size` bytes of a frame, if they fit in the stream's own memory, or else NULL.
static inline const uint8_t *gsrt_whole_frame(gsrt_options options, gsrt_stream *s, uint32_t size) {
    if (!(options & GSRT_LZ) || s->compression != GSRT_METHOD_LZ || size > GSRT_WINDOW) return NULL;
    if (s->decoded > size) gsrt_rewind(s);
    gsrt_read(options, s, NULL, size - s->decoded);
    return ((gsrt_lz_stream *)(void *)s)->window;
}

// Decodes the next `count` 16-bit pixels, as an uncompressed array would hold them. If `out` is
// NULL, it skips them.
static inline void gsrt_read16(gsrt_options options, gsrt_stream *s, uint16_t *out,
                               uint32_t count) {
    const uint8_t *bytes = (const uint8_t *)out;
    gsrt_read(options, s, (uint8_t *)out, 2 * count);
    for (; out && count--; bytes += 2) *out++ = (uint16_t)((unsigned)bytes[0] << 8 | bytes[1]);
}

#endif
