// Decodes compressed frames a byte at a time, so that no frame need fit in RAM.
//
// There are two methods: run-length encoding (RLE), and an LZ77 variant (LZ) that copies from a
// window of the latest bytes. docs/reference/compression.md in gridsprite's repository specifies
// both. Lengths and distances count in units, and a unit is one to three bytes. The decoders trust
// their data.

#ifndef GSRT_STREAM_H
#define GSRT_STREAM_H

#include "options.h"

// The farthest that an LZ copy reaches back, in bytes.
#define GSRT_WINDOW 816

enum { GSRT_METHOD_NONE, GSRT_METHOD_RLE, GSRT_METHOD_LZ };

// A compressed frame. `data` and `mask` are a stream each, and `compression` is their method.
typedef struct {
    const uint8_t *data;
    const uint8_t *mask;
    uint16_t width, height, ms;
    uint8_t compression;
} gsrt_compressed;

// A position in one stream.
typedef struct {
    const uint8_t *data;
    uint32_t read;      // How much of `data` has been used: bits under LZ, and otherwise bytes.
    uint32_t decoded;   // The bytes given out so far.
    uint32_t remaining; // The bytes that the current run or token has yet to give.
    uint16_t width, height, stride;
    uint16_t distance; // How many bytes back the current run repeats from, or 0 for literals.
    uint8_t unit, compression;
} gsrt_stream;

// A stream that can decode LZ too. Under GSRT_LZ, every `gsrt_stream *` must point to one of these.
typedef struct {
    gsrt_stream stream;
    uint16_t literal;
    uint16_t window_end; // Where the next byte goes in `window`, which is a ring.
    uint8_t window[GSRT_WINDOW];
} gsrt_lz_stream;

// Moves a stream back to its first byte.
static inline void gsrt_rewind(gsrt_options options, gsrt_stream *s) {
    s->read = s->decoded = s->remaining = 0;
    s->distance = 0;
    if (!(options & GSRT_LZ)) return;

    gsrt_lz_stream *lz = (gsrt_lz_stream *)s;
    lz->literal = lz->window_end = 0;
    if (s->compression != GSRT_METHOD_LZ) return;
    s->read = 4; // The first four bits give the size of a literal.
    for (size_t at = 0; at < GSRT_WINDOW; ++at) lz->window[at] = 0;
}

// Starts a stream on a frame's pixels, or on its mask or alpha. `bpp` is the depth of that plane.
static inline void gsrt_open(gsrt_options options, gsrt_stream *s, const gsrt_compressed *stored,
                             int is_mask, unsigned bpp) {
    gsrt_compressed frame;
    GSRT_LOAD(options, frame, *stored);
    s->data = is_mask ? frame.mask : frame.data;
    s->width = frame.width;
    s->height = frame.height;
    s->stride =
        options & GSRT_PAGES ? frame.width : (uint16_t)(((uint32_t)frame.width * bpp + 7) / 8);
    int has_triples = (options & GSRT_RGB888) && bpp == 24 && frame.compression == GSRT_METHOD_RLE;
    s->unit = bpp == 16 ? 2 : has_triples ? 3 : 1;
    s->compression = frame.compression;
    gsrt_rewind(options, s);
}

// Decodes one byte of RLE. A control byte below 128 repeats the unit after it that many times. Any
// other is followed by as many literal units as its low seven bits say.
static inline uint8_t gsrt_rle_byte(gsrt_options options, gsrt_stream *s) {
    if (!s->remaining) {
        uint8_t control = gsrt_byte(options, s->data + s->read);
        s->remaining = (control & 127u) * s->unit;
        s->distance = control < 128 ? s->unit : 0;
        s->read += 1u + s->distance;
    }
    --s->remaining;
    if (!s->distance) return gsrt_byte(options, s->data + s->read++);

    // The unit that repeats ends at `read`. Without RGB888 it has 1 or 2 bytes, which spares small
    // chips the division.
    uint32_t from_end =
        options & GSRT_RGB888 ? s->remaining % s->unit : s->remaining & (s->unit - 1u);
    return gsrt_byte(options, s->data + (s->read - 1 - from_end));
}

// Reads a number of `count` bits from an LZ stream, highest bit first.
static inline unsigned gsrt_bits(gsrt_options options, gsrt_stream *s, unsigned count) {
    unsigned value = 0;
    for (; count; --count, ++s->read) {
        unsigned byte = gsrt_byte(options, s->data + s->read / 8);
        unsigned bit = (byte << (s->read % 8) >> 7) & 1;
        value = value << 1 | bit;
    }
    return value;
}

// Reads the next LZ token, which is either one literal unit or a copy.
static inline void gsrt_lz_token(gsrt_options options, gsrt_lz_stream *lz) {
    gsrt_stream *s = &lz->stream;
    unsigned distance;
    switch (gsrt_bits(options, s, 2)) {
    case 0: // A literal.
        lz->literal = (uint16_t)gsrt_bits(options, s, (gsrt_byte(options, s->data) >> 4) + 1u);
        s->remaining = s->unit;
        s->distance = 0;
        return;
    case 1: // A copy from the row above.
        distance = s->stride;
        break;
    case 2: // A copy from 2 to 33 units back, or from the last unit.
        distance = (gsrt_bits(options, s, 1) ? gsrt_bits(options, s, 5) + 2 : 1) * s->unit;
        break;
    default:
        if (!gsrt_bits(options, s, 1)) { // A copy from anywhere in the window.
            distance = (gsrt_bits(options, s, 10) + 1) * s->unit;
        } else { // A copy from the row above, one unit to the right or to the left.
            distance =
                (unsigned)(gsrt_bits(options, s, 1) ? s->stride - s->unit : s->stride + s->unit);
        }
    }

    // The length, less one, is an exponential Golomb code of order 2.
    unsigned zeros = 0;
    while (!gsrt_bits(options, s, 1)) ++zeros;
    s->remaining = (((uint32_t)4 << zeros | gsrt_bits(options, s, zeros + 2)) - 3) * s->unit;
    s->distance = (uint16_t)distance;
}

// Decodes one byte of LZ, and adds it to the window.
static inline uint8_t gsrt_lz_byte(gsrt_options options, gsrt_lz_stream *lz) {
    gsrt_stream *s = &lz->stream;
    if (!s->remaining) gsrt_lz_token(options, lz);
    --s->remaining;
    size_t from =
        lz->window_end + (lz->window_end < s->distance ? sizeof lz->window : 0) - s->distance;
    uint8_t byte = (uint8_t)(s->distance ? lz->window[from] : lz->literal >> 8 * s->remaining);
    lz->window[lz->window_end] = byte;
    if (++lz->window_end == GSRT_WINDOW) lz->window_end = 0;
    return byte;
}

// Decodes the next `count` bytes, which the frame must have. If `out` is NULL, it skips them.
static inline void gsrt_read(gsrt_options options, gsrt_stream *s, uint8_t *out, uint32_t count) {
    s->decoded += count;
    while (count--) {
        uint8_t byte;
        if ((options & GSRT_LZ) && s->compression == GSRT_METHOD_LZ) {
            byte = gsrt_lz_byte(options, (gsrt_lz_stream *)s);
        } else if ((options & GSRT_RLE) && s->compression == GSRT_METHOD_RLE) {
            byte = gsrt_rle_byte(options, s);
        } else {
            byte = gsrt_byte(options, s->data + s->read++);
        }
        if (out) *out++ = byte;
    }
}

// Decodes the next `count` 16-bit pixels, as an uncompressed array would hold them. If `out` is
// NULL, it skips them.
static inline void gsrt_read16(gsrt_options options, gsrt_stream *s, uint16_t *out,
                               uint32_t count) {
    while (count--) {
        uint8_t bytes[2];
        gsrt_read(options, s, bytes, 2);
        if (out) *out++ = (uint16_t)((unsigned)bytes[0] << 8 | bytes[1]);
    }
}

#endif
