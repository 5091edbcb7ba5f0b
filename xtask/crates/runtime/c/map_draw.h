// Draws tile maps. How a tile is stored differs from group to group, so each function here calls
// back into the generated header to draw one.

#ifndef GSRT_MAP_DRAW_H
#define GSRT_MAP_DRAW_H

#include "buffer.h"
#include "map.h"

// Draws one frame of a group, with its top left pixel at (`x`, `y`).
typedef void gsrt_frame_drawer(const gridsprite_buffer *to, const void *frame, const uint16_t *inks,
                               int x, int y, int flips);

// Draws one cell of a group as it is at the time `ms`, given the group's table of frames.
typedef void gsrt_cell_drawer(const gridsprite_buffer *to, uint16_t cell, const void *tiles,
                              const uint16_t *inks, int x, int y, uint32_t ms);

// The cells of a plane that a buffer shows along one axis.
typedef struct {
    uint32_t first, end;
    int start; // Where the first of them starts on the screen.
} gsrt_cell_range;

// Finds which of `count` cells of `size` pixels show in the `length` pixels that start at `from`.
static inline gsrt_cell_range gsrt_visible_cells(int from, int length, int32_t camera,
                                                 int16_t parallax, int32_t origin, uint16_t size,
                                                 uint16_t count) {
    int64_t scaled = (int64_t)camera * parallax;
    // This rounds the scroll down, where division alone would round it towards zero.
    int64_t offset = from + (scaled - (scaled < 0 ? 255 : 0)) / 256 - origin;
    gsrt_cell_range range = {0, 0, 0};
    if (offset + length <= 0 || offset >= (int32_t)size * count) return range;
    range.first = offset < 0 ? 0 : (uint32_t)offset / size;
    range.end = (uint32_t)(offset + length - 1) / size + 1;
    if (range.end > count) range.end = count;
    range.start = (int)(from - offset + range.first * size);
    return range;
}

// Draws a frame as a cell flips and transposes it. `width` points to the frame's own width.
GSRT_ALWAYS_INLINE void gsrt_draw_tile(gsrt_options options, gsrt_frame_drawer *draw,
                                       const gridsprite_buffer *to, uint16_t cell,
                                       const void *frame, const uint16_t *width,
                                       const uint16_t *inks, int x, int y) {
    int flip_x = (cell & GRIDSPRITE_CELL_FLIP_X) != 0;
    int flip_y = (cell & GRIDSPRITE_CELL_FLIP_Y) != 0;
    if (!(cell & GRIDSPRITE_CELL_TRANSPOSED)) {
        draw(to, frame, inks, x, y, flip_x * GRIDSPRITE_FLIP_X + flip_y * GRIDSPRITE_FLIP_Y);
        return;
    }

    // Each row of the buffer, seen as a buffer one pixel wide, takes a column of the tile.
    int rows = gsrt_word(options, width);
    int row = y < to->top ? to->top - y : 0;
    for (; row < rows && y + row < to->top + to->height; ++row) {
        uint16_t *pixels = to->pixels + (size_t)(y + row - to->top) * (size_t)to->width;
        gridsprite_buffer column = {pixels, 1, to->width, row, to->left};
        draw(&column, frame, inks, 0, x, flip_y * GRIDSPRITE_FLIP_X + flip_x * GRIDSPRITE_FLIP_Y);
    }
}

// Draws the cells of one layer that the buffer shows, or with GRIDSPRITE_ALL_LAYERS those of every
// layer that is not hidden.
GSRT_ALWAYS_INLINE void gsrt_draw_map(gsrt_options options, gsrt_cell_drawer *draw,
                                      const gridsprite_buffer *to, const gridsprite_map *stored,
                                      int layer, const void *tiles, const uint16_t *inks,
                                      int32_t camera_x, int32_t camera_y, uint32_t ms) {
    gridsprite_map map;
    GSRT_LOAD(options, map, *stored);
    for (uint32_t number = 0; number < map.plane_count; ++number) {
        gridsprite_plane plane;
        GSRT_LOAD(options, plane, map.planes[number]);
        if (plane.content == GRIDSPRITE_VALUES) continue;
        if (layer == GRIDSPRITE_ALL_LAYERS) {
            if (plane.content == GRIDSPRITE_HIDDEN_TILES) continue;
        } else if (plane.layer != layer) {
            continue;
        }

        gsrt_cell_range across = gsrt_visible_cells(to->left, to->width, camera_x, plane.parallax_x,
                                                    plane.origin.x + plane.parallax_offset.x,
                                                    plane.cell_width, plane.columns);
        gsrt_cell_range down = gsrt_visible_cells(to->top, to->height, camera_y, plane.parallax_y,
                                                  plane.origin.y + plane.parallax_offset.y,
                                                  plane.cell_height, plane.rows);
        int y = down.start;
        for (uint32_t row = down.first; row < down.end; ++row, y += plane.cell_height) {
            int x = across.start;
            for (uint32_t column = across.first; column < across.end; ++column) {
                draw(to, gsrt_cell(options, &plane, column, row), tiles, inks, x, y, ms);
                x += plane.cell_width;
            }
        }
    }
}

#endif
