// Plays a movie, as short spans of the pixels that each frame changes. It needs no frame buffer,
// since the panel holds the last frame.

#ifndef GSRT_PLAYER_H
#define GSRT_PLAYER_H

#include "buffer.h"
#include "color.h"
#include "movie.h"

// The most pixels in a span.
#define GRIDSPRITE_SPAN_PIXELS 64

// The bytes of a movie. A program may point one at a movie that it has read from a file.
typedef struct {
    const uint8_t *data;
    uint32_t size;
} gridsprite_movie;

// Some pixels of one row, which start at (`x`, `y`) in the movie.
typedef struct {
    int x, y, width;
    uint16_t pixels[GRIDSPRITE_SPAN_PIXELS]; // RGB565, on the background.
    uint8_t alpha[GRIDSPRITE_SPAN_PIXELS];   // 0 where only the background shows.
} gridsprite_span;

typedef struct {
    gsrt_movie_reader start; // At the first frame.
    gsrt_movie_reader rest;
    gsrt_movie_header movie; // It has no frames if it cannot be played.
    uint32_t next_frame;
    uint32_t deltas; // How many of the current frame's have not been started.
    gsrt_delta delta;
    uint16_t column, row; // The delta's next pixel.
} gsrt_player;

// Reads the next delta's header, and returns its stream.
static inline const uint8_t *gsrt_next_delta(gsrt_options options, gsrt_player *player) {
    gsrt_read_delta(options, &player->rest, &player->movie, &player->delta);
    return gsrt_movie_take(&player->rest, player->delta.stream_bytes);
}

// Reads through all the frames, and tells whether they are whole and can be decoded.
static inline int gsrt_can_play(gsrt_options options, gsrt_player *player) {
    gsrt_movie_reader *reader = &player->rest;
    for (uint32_t frame = 0; frame < player->movie.frames && !reader->is_damaged; ++frame) {
        gsrt_movie_short(options, reader, 0, UINT16_MAX);
        for (uint32_t deltas = gsrt_movie_number(options, reader); deltas; --deltas) {
            const uint8_t *data = gsrt_next_delta(options, player);
            if (!data) return 0;
            const uint8_t first = player->delta.stream_bytes ? gsrt_byte(options, data) : 0;
            if (!gsrt_can_decode(options, &player->delta, first)) return 0;
        }
    }
    // A span holds RGB565, so it has no room for RGB888.
    return !reader->is_damaged && (player->movie.format & 3) < 3;
}

// Puts a player before a movie's first frame. Returns 0 if the movie cannot be played. An indexed
// one cannot be, unless the program `has_inks`.
static inline int gsrt_play(gsrt_options options, gsrt_player *player,
                            const gridsprite_movie *stored, int has_inks) {
    gridsprite_movie movie;
    GSRT_LOAD(options, movie, *stored);
    gsrt_movie_reader reader = {movie.data, movie.size, 0};
    player->movie = gsrt_read_movie_header(options, &reader);
    player->start = player->rest = reader;
    const int has_colors = has_inks || (player->movie.format & 3) >= 2;
    if (!has_colors || !gsrt_can_play(options, player)) player->movie.frames = 0;
    player->next_frame = player->deltas = 0;
    player->row = player->delta.height = 0;
    return player->movie.frames > 0;
}

// Colours one value, and adds it to a span.
GSRT_ALWAYS_INLINE void gsrt_add_to_span(gsrt_options options, gridsprite_span *span,
                                         uint32_t value, unsigned format, const uint16_t *inks,
                                         unsigned ink_count, uint16_t background) {
    unsigned alpha = format & GSRT_FORMAT_ALPHA ? (unsigned)value & 255 : 255;
    uint16_t color = (uint16_t)(format & GSRT_FORMAT_ALPHA ? value >> 8 : value);
    if ((format & 3) < 2) {
        if (color == 0 && (format & GSRT_FORMAT_CLEAR_ZERO)) alpha = 0;
        // Only a damaged movie, or one of another group, has a value with no ink.
        if (color < ink_count) color = gsrt_ink(options, inks + color);
    } else {
        color = gsrt_ordered(options, color);
    }
    if (alpha) gsrt_paint(options, &background, color, alpha);
    span->pixels[span->width] = background;
    span->alpha[span->width++] = (uint8_t)alpha;
}

// Decodes the current frame's next span. Returns 0 if it has no more.
static inline int gsrt_next_span(gsrt_options options, gsrt_player *player, gsrt_stream *s,
                                 const uint16_t *inks, unsigned ink_count, uint16_t background,
                                 gridsprite_span *span) {
    gsrt_delta *delta = &player->delta;
    for (span->width = 0; !span->width;) {
        if (player->row == delta->height) {
            if (!player->deltas) return 0;
            --player->deltas;
            const uint8_t *data = gsrt_next_delta(options, player);
            gsrt_start_delta(delta, s, data, delta->stream_bytes);
            player->column = player->row = 0;
        }
        unsigned column = player->column;
        span->y = delta->y + player->row;
        while (column < delta->width && span->width < GRIDSPRITE_SPAN_PIXELS) {
            uint32_t value;
            if (!span->width) span->x = (int)(delta->x + column);
            ++column;
            if (gsrt_next_value(options, delta, s, &value)) {
                gsrt_add_to_span(options, span, value, player->movie.format, inks, ink_count,
                                 background);
            } else if (span->width) {
                break;
            }
        }
        if (column == delta->width) {
            column = delta->symbol_bits = 0;
            ++player->row;
        }
        player->column = (uint16_t)column;
    }
    return 1;
}

// Moves on to the next frame, or from the last to the first, and returns how long that one shows.
static inline uint16_t gsrt_next_frame(gsrt_options options, gsrt_player *player, gsrt_stream *s) {
    if (!player->movie.frames) return 0;
    // Each delta goes on from what the last one taught the decoder, so none may be left unread.
    gridsprite_span unwanted;
    while (gsrt_next_span(options, player, s, NULL, 0, 0, &unwanted)) continue;
    if (player->next_frame == 0) {
        player->rest = player->start;
        player->delta.palette = NULL;
        s->has_model = 0;
    }
    if (++player->next_frame == player->movie.frames) player->next_frame = 0;
    const uint16_t ms = gsrt_movie_short(options, &player->rest, 0, UINT16_MAX);
    player->deltas = gsrt_movie_number(options, &player->rest);
    return ms;
}

// Copies a span into a buffer, with the movie's corner at (`x`, `y`) on the screen.
static inline void gsrt_draw_span(const gridsprite_buffer *to, const gridsprite_span *span, int x,
                                  int y) {
    const int32_t left = (int32_t)x + span->x - to->left, row = (int32_t)y + span->y - to->top;
    if (row < 0 || row >= to->height) return;
    uint16_t *out = to->pixels + (size_t)row * (size_t)to->width;
    for (int at = 0; at < span->width; ++at) {
        if (left + at >= 0 && left + at < to->width) out[left + at] = span->pixels[at];
    }
}

#endif
