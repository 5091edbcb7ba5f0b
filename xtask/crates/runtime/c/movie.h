// Reads a movie: an animation whose frames are stored as the rectangles that changed, its deltas.
//
// docs/reference/streams.md in gridsprite's repository specifies the format. Every read is checked,
// since the bytes may come from a file.

#ifndef GSRT_MOVIE_H
#define GSRT_MOVIE_H

#include "stream.h"

// The flags of a movie's format. Its lowest two bits are the bytes in a colour: 0 if each pixel
// takes the first ink, 1 for an index into the inks, 2 for RGB565 and 3 for RGB888.
enum { GSRT_FORMAT_ALPHA = 4, GSRT_FORMAT_CLEAR_ZERO = 8 };

// The flags of a delta. Its lowest two bits are its method, and the next two the logarithm of the
// bits in a symbol.
enum { GSRT_DELTA_WHOLE_VALUES = 16, GSRT_DELTA_KEYED = 32, GSRT_DELTA_NEW_PALETTE = 64 };

// The bytes of a movie that have not been read yet.
typedef struct {
    const uint8_t *at;
    uint32_t left;
    uint8_t is_damaged;
} gsrt_movie_reader;

typedef struct {
    uint32_t frames;
    uint16_t width, height;
    uint8_t format;
} gsrt_movie_header;

// A delta's header, and how far its pixels have been read.
typedef struct {
    const uint8_t *palette; // The latest that any delta has brought.
    uint32_t key;           // The stored pixel that means "unchanged".
    uint32_t stream_bytes;
    uint32_t undecoded; // How many bytes of its rows have not been decoded yet.
    uint16_t x, y, width, height, entries;
    uint8_t flags, bits, value_bytes;
    uint8_t symbols, symbol_bits; // What is left of the current byte, in the high bits.
    uint8_t piece_at, piece[GSRT_PIECE];
} gsrt_delta;

// Steps over `count` bytes, and returns them. Returns NULL if they are not all there.
static inline const uint8_t *gsrt_movie_take(gsrt_movie_reader *reader, uint32_t count) {
    if (count > reader->left) reader->is_damaged = 1;
    if (reader->is_damaged) return NULL;
    reader->left -= count;
    reader->at += count;
    return reader->at - count;
}

static inline uint8_t gsrt_movie_byte(gsrt_options options, gsrt_movie_reader *reader) {
    const uint8_t *at = gsrt_movie_take(reader, 1);
    return at ? gsrt_byte(options, at) : 0;
}

// Reads an unsigned LEB128 number: 7 bits from each byte, lowest first, until one is below 128.
static inline uint32_t gsrt_movie_number(gsrt_options options, gsrt_movie_reader *reader) {
    uint32_t number = 0;
    for (unsigned shift = 0; shift < 32; shift += 7) {
        const uint8_t byte = gsrt_movie_byte(options, reader);
        number |= (uint32_t)(byte & 127) << shift;
        if (byte < 128) return number;
    }
    reader->is_damaged = 1;
    return 0;
}

// Reads a number that must be from `least` to `most`.
static inline uint16_t gsrt_movie_short(gsrt_options options, gsrt_movie_reader *reader,
                                        unsigned least, unsigned most) {
    const uint32_t number = gsrt_movie_number(options, reader);
    if (number < least || number > most) reader->is_damaged = 1;
    return reader->is_damaged ? 0 : (uint16_t)number;
}

GSRT_ALWAYS_INLINE unsigned gsrt_value_bytes(unsigned format) {
    return (format & 3) + (format & GSRT_FORMAT_ALPHA ? 1 : 0);
}

static inline gsrt_movie_header gsrt_read_movie_header(gsrt_options options,
                                                       gsrt_movie_reader *reader) {
    gsrt_movie_header header;
    header.format = gsrt_movie_byte(options, reader);
    header.width = gsrt_movie_short(options, reader, 1, 8192);
    header.height = gsrt_movie_short(options, reader, 1, 8192);
    header.frames = gsrt_movie_number(options, reader);
    if (header.format > 15 || !gsrt_value_bytes(header.format) || !header.frames)
        reader->is_damaged = 1;
    return header;
}

// Reads a delta up to its stream. Unless that finds damage, the delta lies within the movie.
static inline void gsrt_read_delta(gsrt_options options, gsrt_movie_reader *reader,
                                   const gsrt_movie_header *movie, gsrt_delta *delta) {
    const uint8_t flags = delta->flags = gsrt_movie_byte(options, reader);
    delta->x = gsrt_movie_short(options, reader, 0, movie->width);
    delta->y = gsrt_movie_short(options, reader, 0, movie->height);
    delta->width = gsrt_movie_short(options, reader, 1, (unsigned)movie->width - delta->x);
    delta->height = gsrt_movie_short(options, reader, 1, (unsigned)movie->height - delta->y);
    delta->key = flags & GSRT_DELTA_KEYED ? gsrt_movie_number(options, reader) : 0;
    delta->value_bytes = (uint8_t)gsrt_value_bytes(movie->format);
    if (flags & GSRT_DELTA_NEW_PALETTE) {
        delta->entries = (uint16_t)(gsrt_movie_byte(options, reader) + 1);
        delta->palette = gsrt_movie_take(reader, (uint32_t)delta->entries * delta->value_bytes);
    }
    delta->bits =
        (uint8_t)(flags & GSRT_DELTA_WHOLE_VALUES ? 8 * delta->value_bytes : 1 << (flags >> 2 & 3));
    delta->stream_bytes = gsrt_movie_number(options, reader);
}

// Starts on a delta's pixels, whose stream begins with `size` bytes at `data`.
static inline void gsrt_start_delta(gsrt_delta *delta, gsrt_stream *s, const uint8_t *data,
                                    uint32_t size) {
    gsrt_aim(s, data, size, delta->flags & 3u, delta->width, delta->bits);
    delta->undecoded = (uint32_t)s->stride * delta->height;
    delta->piece_at = GSRT_PIECE;
    delta->symbol_bits = 0;
}

// Tells whether these options have the code and the memory for a delta, whose stream starts with
// the byte `first`.
static inline int gsrt_can_decode(gsrt_options options, const gsrt_delta *delta, uint8_t first) {
    const uint32_t stride = ((uint32_t)delta->width * delta->bits + 7) / 8;
    switch (delta->flags & 3) {
    case GSRT_METHOD_RLE:
        return (options & GSRT_RLE) != 0;
    case GSRT_METHOD_LZ:
        return (options & GSRT_LZ) != 0;
    case GSRT_METHOD_CONTEXT:
        return ((options & GSRT_CONTEXT_COLORS) || delta->bits <= 8) &&
               gsrt_row_bytes(options, first, stride) < GSRT_ROW_BYTES(options) + 1;
    default:
        return 1;
    }
}

static inline void gsrt_fill_piece(gsrt_options options, gsrt_delta *delta, gsrt_stream *s) {
    const uint32_t count = delta->undecoded < GSRT_PIECE ? delta->undecoded : GSRT_PIECE;
    gsrt_read(options, s, delta->piece, count);
    delta->undecoded -= count;
    delta->piece_at = 0;
}

GSRT_ALWAYS_INLINE uint8_t gsrt_delta_byte(gsrt_options options, gsrt_delta *delta,
                                           gsrt_stream *s) {
    if (delta->piece_at == GSRT_PIECE) gsrt_fill_piece(options, delta, s);
    return delta->piece[delta->piece_at++];
}

// Reads a delta's next pixel into `value`, or returns 0 if that pixel is unchanged. After each row,
// the caller must set `symbol_bits` to 0, which skips the row's padding.
GSRT_ALWAYS_INLINE int gsrt_next_value(gsrt_options options, gsrt_delta *delta, gsrt_stream *s,
                                       uint32_t *value) {
    const unsigned bits = delta->bits;
    uint32_t stored = 0;
    if (bits >= 8) {
        for (unsigned at = 0; at < bits; at += 8) {
            stored = stored << 8 | gsrt_delta_byte(options, delta, s);
        }
    } else {
        if (!delta->symbol_bits) {
            delta->symbols = gsrt_delta_byte(options, delta, s);
            delta->symbol_bits = 8;
        }
        stored = (uint32_t)delta->symbols >> (8 - bits);
        delta->symbols = (uint8_t)(delta->symbols << bits);
        delta->symbol_bits = (uint8_t)(delta->symbol_bits - bits);
    }
    if ((delta->flags & GSRT_DELTA_KEYED) && stored == delta->key) return 0;

    const unsigned size = delta->value_bytes;
    if (bits > 8 || !delta->palette) {
        *value = stored;
    } else if (stored < delta->entries) {
        *value = gsrt_number_at(options, delta->palette + stored * size, size);
    } else {
        *value = 0;
    }
    return 1;
}

#endif
