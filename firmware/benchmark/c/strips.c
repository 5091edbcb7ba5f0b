// Draws a picture of one cell into strips of ten rows. A compressed one keeps its stream between
// them.

#include "benchmark.h"
#include "cells.h"

enum { ROWS = 10 };

void draw(uint16_t *panel) {
    const uint16_t *inks = cells_inks[CELLS_DEFAULT_THEME];
    int index = 0, x = 0, y = 0, flips = IS_FLIPPED ? GRIDSPRITE_FLIP_X : 0;
    HIDE(index);
#if IS_COMPRESSED
    gridsprite_cells_stream stream;
    gridsprite_cells_open(&stream, &cells_frames[index]);
#endif
    for (int top = 0; top < HEIGHT; top += ROWS) {
        const gridsprite_buffer strip = {panel + top * WIDTH, WIDTH, ROWS, 0, top}, *to = &strip;
        // The optimiser can foresee none of these, as in a program that draws many pictures.
        HIDE(to);
        HIDE(inks);
        HIDE(x);
        HIDE(y);
        HIDE(flips);
#if IS_COMPRESSED
        gridsprite_cells_draw_rows(&stream, to, inks, x, y, flips);
#else
        gridsprite_cells_draw(to, &cells_frames[index], inks, x, y, flips);
#endif
    }
}
