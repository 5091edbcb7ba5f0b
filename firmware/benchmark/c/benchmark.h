// What every C program of the drawing benchmark shares: the picture, the panel and the counting.
//
// `xtask/benches/drawing` writes a picture's files into a folder, which is on the include path. A
// picture is some cells of one size, each drawn once, side by side.

#ifndef BENCHMARK_H
#define BENCHMARK_H

#include <stdint.h>

#include "panel.h"
#include "picture.h"

// Makes the optimiser forget what a variable holds, as if it came from elsewhere in a program.
#define HIDE(variable) __asm__ volatile("" : "+r"(variable))

// Draws on a panel of WIDTH by HEIGHT pixels. Each program defines this, and all of it is counted.
void draw(uint16_t *panel);

// Where a cell of the picture goes.
typedef struct {
    int index, x, y;
} cell_place;

static inline __attribute__((always_inline)) cell_place next_cell(cell_place cell) {
    ++cell.index;
    cell.x += CELL_WIDTH;
    if (cell.x == COLUMNS * CELL_WIDTH) {
        cell.x = 0;
        cell.y += CELL_HEIGHT;
    }
    return cell;
}

#define EACH_CELL(cell)                                                                            \
    for (cell_place cell = {0, 0, 0}; cell.index < CELLS; cell = next_cell(cell))

#endif
