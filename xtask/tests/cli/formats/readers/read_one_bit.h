// Reads XBM as u8g2 does, and sprites as Arduboy2 does.
#include "print.h"

static inline int xbm_bit(const uint8_t *data, int width, int x, int y) {
    return data[y * ((width + 7) / 8) + x / 8] >> x % 8 & 1;
}

static inline void xbm(const uint8_t *pixels, const uint8_t *mask, int width, int height) {
    PRINT(width, height, mask && !xbm_bit(mask, width, x, y) ? CLEAR : xbm_bit(pixels, width, x, y))
}

static inline long arduboy_pixel(const uint8_t *sprite, int has_mask, int frame, int x, int y) {
    int width = sprite[0], pages = (sprite[1] + 7) / 8;
    const uint8_t *column = sprite + 2 + ((frame * pages + y / 8) * width + x) * (1 + has_mask);
    int is_lit = column[0] >> y % 8 & 1;
    if (!has_mask || column[1] >> y % 8 & 1) return is_lit;
    // The library draws a set bit whatever the mask says.
    assert(!is_lit);
    return CLEAR;
}

static inline void arduboy(const uint8_t *sprite, int has_mask, int frame) {
    // Arduboy2 draws whole pages, so what lies below the last row must be clear.
    for (int y = sprite[1]; y % 8; ++y) {
        for (int x = 0; x < sprite[0]; ++x) assert(arduboy_pixel(sprite, has_mask, frame, x, y) == CLEAR);
    }
    PRINT(sprite[0], sprite[1], arduboy_pixel(sprite, has_mask, frame, x, y))
}
