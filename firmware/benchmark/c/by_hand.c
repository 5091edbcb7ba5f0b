// Draws with the loop that a programmer would write by hand for 4 bits a pixel and one direction,
// with no clipping.

#include "benchmark.h"
#include "indexed.h"

static void draw_cell(const uint8_t *bytes, int width, int height, const uint16_t *palette,
                      uint16_t *row) {
    const int step = IS_FLIPPED ? -1 : 1;
    for (; height > 0; --height, row += WIDTH) {
        uint16_t *out = IS_FLIPPED ? row + width - 1 : row;
        for (const uint8_t *end = bytes + width / 2; bytes != end; out += 2 * step) {
            const unsigned pair = *bytes++, left = pair >> 4, right = pair & 15;
            if (!IS_TRANSPARENT || left) out[0] = palette[left];
            if (!IS_TRANSPARENT || right) out[step] = palette[right];
        }
    }
}

void draw(uint16_t *panel) {
    // The size and the palette are hidden from the optimiser, since a sprite's are data too.
    int width = CELL_WIDTH, height = CELL_HEIGHT;
    const uint16_t *palette = PALETTE;
    HIDE(width);
    HIDE(height);
    HIDE(palette);
    const int length = width / 2 * height;
    EACH_CELL(cell) {
        uint16_t *corner = panel + cell.y * WIDTH + cell.x;
        draw_cell(VALUES + cell.index * length, width, height, palette, corner);
    }
}
