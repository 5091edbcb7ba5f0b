// Clips a picture to a buffer, and finds where the pixels that show go.
//
// A picture is always read in the order in which it is stored. Flips and turns only change the
// steps that are taken through the buffer, so one loop draws every pose.

#ifndef GSRT_CLIP_H
#define GSRT_CLIP_H

#include "buffer.h"

// A flag among the flips, for a map's tiles. It swaps rows and columns before they are mirrored.
enum { GSRT_TRANSPOSED = 4 };

// The columns or the rows of a picture that show.
typedef struct {
    int first, count;
    ptrdiff_t step; // How far apart two neighbours are in the buffer, which may be backwards.
} gsrt_span;

// The part of a picture that shows. It is never empty.
typedef struct {
    gsrt_span columns, rows;
    uint16_t *out; // Where the pixel in its first column and first row goes.
} gsrt_region;

// Clips `length` pixels that start at `start` to an axis of a buffer, which has `room` pixels that
// lie `step` apart. Moves `out` along that axis, to where the span's first pixel goes.
GSRT_ALWAYS_INLINE gsrt_span gsrt_clip_axis(uint16_t **out, int start, int length, int room,
                                            ptrdiff_t step, int is_flipped) {
    gsrt_span span = {0, length, step};
    if (start < 0) {
        span.first = -start;
        span.count += start;
        start = 0;
    }
    if (span.count > room - start) span.count = room - start;
    if (is_flipped) {
        span.first = length - span.first - span.count;
        span.step = -step;
        start += span.count - 1;
    }
    *out += start * step;
    return span;
}

// Finds the part that shows of a picture at (`x`, `y`) on the screen. Returns 0 if there is none.
GSRT_ALWAYS_INLINE int gsrt_clip(gsrt_region *region, const gridsprite_buffer *to, int width,
                                 int height, int x, int y, int flips) {
    if (width <= 0 || height <= 0) return 0;

    // Most pictures are upright and show their whole width, even in a strip, so they come first.
    const unsigned column = (unsigned)x - (unsigned)to->left;
    if (!GSRT_COMPACT && !flips && width <= to->width && column <= (unsigned)(to->width - width)) {
        if (y >= to->top + to->height || y <= to->top - height || to->height <= 0) return 0;
        const gsrt_span columns = {0, width, 1};
        region->out = to->pixels + column;
        region->columns = columns;
        region->rows = gsrt_clip_axis(&region->out, y - to->top, height, to->height, to->width, 0);
        return 1;
    }

    if (flips & GSRT_TRANSPOSED) {
        const int stored_width = width;
        width = height;
        height = stored_width;
    }
    if (GSRT_IS_OUTSIDE(to, x, y, width, height) || to->width <= 0 || to->height <= 0) return 0;
    region->out = to->pixels;
    const gsrt_span across =
        gsrt_clip_axis(&region->out, x - to->left, width, to->width, 1, flips & GRIDSPRITE_FLIP_X);
    const gsrt_span down = gsrt_clip_axis(&region->out, y - to->top, height, to->height, to->width,
                                          flips & GRIDSPRITE_FLIP_Y);
    region->columns = across;
    region->rows = down;
    if (flips & GSRT_TRANSPOSED) {
        region->columns = down;
        region->rows = across;
    }
    return 1;
}

#endif
