// Decodes the context coder's streams. Each is a header byte, an optional palette, and then
// range-coded pixels. This keeps the row above, from which they are predicted, and packs them into
// bytes again.

#ifndef GSRT_STREAM_CONTEXT_H
#define GSRT_STREAM_CONTEXT_H

#include "pixel_model.h"
#include "stream_lz.h"

// The flags of a stream's header.
enum {
    // Pixels are of full colour. Bit 0 is then set for RGB888, and bit 1 for alpha. Otherwise they
    // are symbols, and those two bits are the logarithm of their depth.
    GSRT_HEADER_COLORS = 4,
    GSRT_HEADER_REVERSED = 8, // The first symbol is in the low bits, or the low byte is first.
    GSRT_HEADER_PAGES = 16    // Each byte is a column of 8 pixels.
};

// No row needs more bytes than this.
#define GSRT_LONGEST_ROW 4096u

// The type of a stream that can decode every method, under these options.
#define GSRT_ANY_STREAM(options)                                                                   \
    union {                                                                                        \
        gsrt_stream stream;                                                                        \
        gsrt_lz_stream lz;                                                                         \
        gsrt_coded_stream coded;                                                                   \
        uint8_t with_row[sizeof(gsrt_coded_stream) + GSRT_ROW_BYTES(options)];                     \
    }

// Returns the bytes in a pixel of full colour, or 0 if the pixels are symbols.
GSRT_ALWAYS_INLINE unsigned gsrt_color_bytes(gsrt_options options, unsigned header) {
    if (!(options & GSRT_CONTEXT_COLORS) || !(header & GSRT_HEADER_COLORS)) return 0;
    return 2 + (header & 1) + (header >> 1 & 1);
}

// Returns the bytes in an entry of the palette, or 0 if there is no palette.
GSRT_ALWAYS_INLINE unsigned gsrt_entry_bytes(gsrt_options options, unsigned header) {
    const unsigned code = header >> 5 & 3;
    return (options & GSRT_CONTEXT_COLORS) && code ? code + 1 : 0;
}

// Returns the bytes in which a row is kept. A symbol takes a byte there.
static inline uint32_t gsrt_row_bytes(gsrt_options options, unsigned header, uint32_t stride) {
    if (gsrt_color_bytes(options, header)) return stride;
    if (gsrt_entry_bytes(options, header)) return stride / gsrt_entry_bytes(options, header);
    return header & GSRT_HEADER_PAGES ? 8 : 8 * stride >> (header & 3);
}

GSRT_ALWAYS_INLINE uint8_t *gsrt_row(gsrt_coded_stream *c) {
    return (uint8_t *)c + sizeof *c;
}

static inline void gsrt_context_start(gsrt_options options, gsrt_coded_stream *c) {
    gsrt_stream *s = &c->stream;
    if (!s->has_model) gsrt_forget(c);
    s->has_model = 1;
    c->header = gsrt_input(options, s);
    c->entries = 0;
    const unsigned entry_bytes = gsrt_entry_bytes(options, c->header);
    if (entry_bytes) {
        // The palette is used where it lies, so only the entries that are at hand count.
        const unsigned entries = gsrt_input(options, s) + 1u;
        while (!s->refill && c->entries < entries && s->size - s->read >= entry_bytes) {
            s->read += entry_bytes;
            ++c->entries;
        }
    }
    const uint32_t length = gsrt_row_bytes(options, c->header, s->stride);
    c->row_length = (uint16_t)(length < GSRT_ROW_BYTES(options) ? length : GSRT_ROW_BYTES(options));
    c->row_at = 0;
    for (unsigned at = 0; at < c->row_length; ++at) gsrt_row(c)[at] = 0;
    gsrt_range_start(&c->range);
}

// Moves the neighbours on to the next pixel, which has `size` bytes. Beyond either end of the row,
// a neighbour is the same as the pixel above.
GSRT_ALWAYS_INLINE void gsrt_find_neighbors(gsrt_coded_stream *c, unsigned size) {
    gsrt_neighbors *near = &c->near;
    const uint8_t *above = gsrt_row(c) + c->row_at;
    if (c->row_at == 0) {
        near->above_right = size <= c->row_length ? gsrt_number_at(0, above, size) : 0;
        near->left = near->above = near->above_right;
    }
    near->above_left = near->above;
    near->above = near->above_right;
    if (c->row_at + 2 * size > c->row_length) return;
    near->above_right = size == 1 ? above[1] : gsrt_number_at(0, above + size, size);
}

GSRT_ALWAYS_INLINE void gsrt_keep_pixel(gsrt_coded_stream *c, uint32_t pixel, unsigned size) {
    const unsigned end = c->row_at + size;
    c->near.left = pixel;
    if (end <= c->row_length) {
        for (unsigned at = 1; at <= size; ++at, pixel >>= 8) gsrt_row(c)[end - at] = (uint8_t)pixel;
    }
    c->row_at = (uint16_t)(end < c->row_length ? end : 0);
}

// Decodes a pixel of full colour into the stream's `repeated`.
static inline void gsrt_next_color(gsrt_options options, gsrt_coded_stream *c, unsigned size) {
    const unsigned is_rgb888 = c->header & 1u, has_alpha = c->header >> 1 & 1u;
    gsrt_find_neighbors(c, size);
    uint32_t color = gsrt_color(options, c, is_rgb888, has_alpha);
    gsrt_keep_pixel(c, color, size);
    if ((c->header & GSRT_HEADER_REVERSED) && !is_rgb888) {
        const uint32_t low_byte = (uint32_t)255 << 8 * has_alpha, high_byte = low_byte << 8;
        color = (color & low_byte) << 8 | (color & high_byte) >> 8 | (has_alpha ? color & 255 : 0);
    }
    c->stream.repeated = color;
    c->stream.remaining = size;
}

// Decodes a byte of symbols into the stream's `repeated`, or one symbol's entry of the palette.
GSRT_ALWAYS_INLINE void gsrt_next_symbols(gsrt_options options, gsrt_coded_stream *c) {
    gsrt_stream *s = &c->stream;
    const unsigned bits = 1u << (c->header & 3), size = gsrt_entry_bytes(options, c->header);
    unsigned byte = 0;
    for (unsigned filled = 0; filled < 8; filled += bits) {
        gsrt_find_neighbors(c, 1);
        // Only a damaged stream has a symbol that is too large.
        const unsigned symbol = gsrt_symbol(options, c, bits) & ((1u << bits) - 1);
        gsrt_keep_pixel(c, symbol, 1);
        if (size) {
            const int is_listed = symbol < c->entries;
            s->repeated =
                is_listed ? gsrt_number_at(options, s->data + 2 + symbol * size, size) : 0;
            s->remaining = size;
            return;
        }
        byte |= symbol << (c->header & GSRT_HEADER_REVERSED ? filled : 8 - bits - filled);
    }
    s->repeated = byte;
    s->remaining = 1;
}

static inline void gsrt_context_decode(gsrt_options options, gsrt_coded_stream *c, uint8_t *out,
                                       size_t count) {
    gsrt_stream *s = &c->stream;
    const unsigned color_bytes = gsrt_color_bytes(options, c->header);
    while (count--) {
        if (!s->remaining && color_bytes) gsrt_next_color(options, c, color_bytes);
        if (!s->remaining) gsrt_next_symbols(options, c);
        *out++ = (uint8_t)(s->repeated >> 8 * --s->remaining);
    }
}

#endif
