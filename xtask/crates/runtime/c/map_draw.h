// Draws tile maps. How a tile is stored differs from group to group, so each function here calls
// back into the generated header to draw one.

#ifndef GSRT_MAP_DRAW_H
#define GSRT_MAP_DRAW_H

#include "clip.h"
#include "map_visit.h"

// Draws one frame of a group, with its top left pixel at (`x`, `y`).
typedef void gsrt_frame_drawer(const gridsprite_buffer *to, const void *frame, const uint16_t *inks,
                               int x, int y, int flips);

// The context that a group's visitor is given, to draw a cell with.
typedef struct {
    const gridsprite_buffer *to;
    const void *tiles; // The group's table of frames, if it has several.
    const uint16_t *inks;
    uint32_t ms;
} gsrt_map_drawing;

// Returns the flips that draw a tile as a cell places it.
GSRT_ALWAYS_INLINE int gsrt_cell_flips(uint16_t cell) {
    if (cell < GRIDSPRITE_CELL_TRANSPOSED) return 0;
    return (cell & GRIDSPRITE_CELL_FLIP_X ? GRIDSPRITE_FLIP_X : 0) |
           (cell & GRIDSPRITE_CELL_FLIP_Y ? GRIDSPRITE_FLIP_Y : 0) |
           (cell & GRIDSPRITE_CELL_TRANSPOSED ? GSRT_TRANSPOSED : 0);
}

// Draws a frame as a cell flips and transposes it, with a `draw` that cannot transpose, such as
// that of compressed frames. `width` points to the frame's own width.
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
GSRT_ALWAYS_INLINE void gsrt_draw_map(gsrt_options options, gridsprite_cell_visitor *draw,
                                      const gridsprite_buffer *to, const gridsprite_edited_map *map,
                                      int layer, const void *tiles, const uint16_t *inks,
                                      int32_t camera_x, int32_t camera_y, uint32_t ms) {
    gsrt_map_drawing drawing = {to, tiles, inks, ms};
    const gsrt_view view = {camera_x, camera_y, to->left, to->top, to->width, to->height};
    gsrt_visit_cells(options, map, layer, &view, draw, &drawing);
}

#endif
