// Draws a sprite with its group's `_draw`.

#include "benchmark.h"
#include "cells.h"

void draw(uint16_t *panel) {
    const gridsprite_buffer whole = {panel, WIDTH, HEIGHT, 0, 0}, *to = &whole;
#if CELLS_BPP == 16
    const uint16_t *inks = NULL;
#else
    const uint16_t *inks = cells_inks[CELLS_DEFAULT_THEME];
#endif
    int flips = IS_FLIPPED ? GRIDSPRITE_FLIP_X : 0;
    EACH_CELL(cell) {
        // The optimiser can foresee none of these, as in a program that draws many sprites.
        HIDE(to);
        HIDE(inks);
        HIDE(flips);
        HIDE(cell.index);
        gridsprite_cells_draw(to, &cells_frames[cell.index], inks, cell.x, cell.y, flips);
    }
}
