// Draws with the header's own functions, on a canvas that shows any pixel that strays.
#include "print.h"

enum { SIDE = 96, BLANK = 0xDEAD };
static uint16_t canvas[SIDE * SIDE];

// Makes a buffer out of some rows of the canvas. Its corner is at (`left`, `top`) on the screen.
static inline gridsprite_buffer buffer(int first_row, int width, int height, int left, int top) {
    gridsprite_buffer made = { canvas + SIDE + first_row * width, width, height, left, top };
    return made;
}

static inline void wipe(void) {
    for (int at = 0; at < SIDE * SIDE; ++at) canvas[at] = BLANK;
}

static inline void show(int width, int height) {
    const uint16_t *pixels = canvas + SIDE;
    for (int at = 0; at < SIDE * SIDE; ++at) assert(canvas[at] == BLANK || (at >= SIDE && at < SIDE + width * height));
    PRINT(width, height, pixels[y * width + x] == BLANK ? CLEAR : pixels[y * width + x])
}
