// Draws a sprite as in a program whose groups differ in depth and in transparency. They all share
// one copy of `gsrt_blit`, which the optimiser cannot fit to any of them.

#include "benchmark.h"
#include "cells.h"

__attribute__((noipa)) static void blit(const gridsprite_buffer *to, const uint8_t *bytes,
                                        int width, int height, unsigned bpp, int transparent,
                                        const uint16_t *inks, int x, int y, int flips) {
    gsrt_blit(gridsprite_cells_Options, to, bytes, 0, width, height, bpp, transparent, inks, x, y,
              flips);
}

void draw(uint16_t *panel) {
    const gridsprite_buffer to = {panel, WIDTH, HEIGHT, 0, 0};
    EACH_CELL(cell) {
        const cells_frame8 *frame = &cells_frames[cell.index];
        blit(&to, frame->pixels, frame->width, frame->height, CELLS_BPP, IS_TRANSPARENT,
             cells_inks[CELLS_DEFAULT_THEME], cell.x, cell.y, IS_FLIPPED ? GRIDSPRITE_FLIP_X : 0);
    }
}
