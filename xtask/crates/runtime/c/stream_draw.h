// Draws compressed frames. Each row is decoded in pieces, and each piece is
// drawn as a picture of its own.

#ifndef GSRT_STREAM_DRAW_H
#define GSRT_STREAM_DRAW_H

#include "blend.h"
#include "blit.h"
#include "stream.h"

// The bytes of pixels, and of alpha, that are decoded at a time to be blended.
#define GSRT_BLEND_PIECE 64

// Draws the rows of an indexed frame that fall in the buffer. The stream stops after the last of
// them, so a frame that is drawn strip by strip is decoded only once. It rewinds if it must.
static inline void gsrt_blit_stream(gsrt_options options, gsrt_stream *stream,
                                    const gridsprite_buffer *to, unsigned bpp, int transparent,
                                    const uint16_t *inks, int x, int y, int flips) {
    // A line is `stride` bytes of the stream: one row, or a page of 8 rows.
    const int line_rows = options & GSRT_PAGES ? 8 : 1;
    const int columns_per_byte = options & GSRT_PAGES ? 1 : (int)(8 / bpp);
    const int width = stream->width, height = stream->height;
    if (GSRT_IS_OUTSIDE(to, x, y, width, height)) return;

    const uint32_t size = (uint32_t)((height + line_rows - 1) / line_rows) * stream->stride;
    const uint8_t *whole = GSRT_COMPACT ? NULL : gsrt_whole_frame(options, stream, size);
    if (whole) {
        gsrt_blit(options, to, whole, 1, width, height, bpp, transparent, inks, x, y, flips);
        return;
    }

    int rows_above = to->top > y ? to->top - y : 0;
    int rows_below = y + height > to->top + to->height ? y + height - (to->top + to->height) : 0;
    int row = flips & GRIDSPRITE_FLIP_Y ? rows_below : rows_above;
    int end_row = height - (flips & GRIDSPRITE_FLIP_Y ? rows_above : rows_below);
    row -= row % line_rows;

    uint32_t start = (uint32_t)(row / line_rows) * stream->stride;
    if (stream->decoded > start) gsrt_rewind(stream);
    gsrt_read(options, stream, NULL, start - stream->decoded);

    for (; row < end_row; row += line_rows) {
        int rows = height - row < line_rows ? height - row : line_rows;
        int top = y + (flips & GRIDSPRITE_FLIP_Y ? height - row - rows : row);
        int column = 0;
        for (size_t unread = stream->stride; unread;) {
            uint8_t piece[GSRT_PIECE];
            size_t count = unread;
            const uint8_t *bytes = gsrt_next_piece(options, stream, piece, &count);
            unread -= count;
            int columns = unread ? (int)count * columns_per_byte : width - column;
            int left = x + (flips & GRIDSPRITE_FLIP_X ? width - column - columns : column);
            gsrt_blit(options, to, bytes, 1, columns, rows, bpp, transparent, inks, left, top,
                      flips);
            column += columns;
        }
    }
}

// Blends a frame from two streams that have just been opened, and stops once it is past the buffer.
// At a `bpp` of 0 there is only alpha, and `pixels` may be NULL.
static inline void gsrt_blend_stream(gsrt_options options, gsrt_stream *pixels, gsrt_stream *alpha,
                                     const gridsprite_buffer *to, unsigned bpp, unsigned alpha_bpp,
                                     const uint16_t *inks, int x, int y, int flips) {
    const int width = (bpp ? pixels : alpha)->width, height = (bpp ? pixels : alpha)->height;
    if (GSRT_IS_OUTSIDE(to, x, y, width, height)) return;
    const int most = (int)(8 * GSRT_BLEND_PIECE / (bpp > alpha_bpp ? bpp : alpha_bpp));
    for (int row = 0; row < height; ++row) {
        int top = y + (flips & GRIDSPRITE_FLIP_Y ? height - 1 - row : row);
        if (flips & GRIDSPRITE_FLIP_Y ? top < to->top : top >= to->top + to->height) return;
        for (int column = 0; column < width; column += most) {
            uint16_t colors[GSRT_BLEND_PIECE / 2];
            uint8_t levels[GSRT_BLEND_PIECE];
            int columns = width - column < most ? width - column : most;
            int left = x + (flips & GRIDSPRITE_FLIP_X ? width - column - columns : column);
            if (bpp == 16) {
                gsrt_read16(options, pixels, colors, (uint32_t)columns);
            } else if (bpp) {
                gsrt_read(options, pixels, (uint8_t *)colors, ((unsigned)columns * bpp + 7) / 8);
            }
            // An opaque frame has no stream of alpha.
            if (alpha->data)
                gsrt_read(options, alpha, levels, ((unsigned)columns * alpha_bpp + 7) / 8);
            gsrt_blend(options, to, bpp ? colors : NULL, alpha->data ? levels : NULL, 1, columns, 1,
                       bpp, alpha_bpp, inks, left, top, flips);
        }
    }
}

#endif
