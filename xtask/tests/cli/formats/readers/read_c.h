// Reads the `c` format as its page describes it. LSB, PAGES and SWAP say which options were set.
#include "print.h"

static inline int bits(const uint8_t *data, int bpp, int width, int x, int y) {
    if (PAGES) return data[y / 8 * width + x] >> y % 8 & 1;
    int offset = x * bpp % 8;
    int byte = data[y * ((width * bpp + 7) / 8) + x * bpp / 8];
    return byte >> (LSB ? offset : 8 - bpp - offset) & ((1 << bpp) - 1);
}

static inline long word(uint16_t stored) {
    return SWAP ? (stored >> 8 | stored << 8) & 0xFFFF : stored;
}

static inline void indexed(assets_frame8 f, int bpp, int transparent, const uint16_t *inks) {
    assert(!f.mask);
    PRINT(f.width, f.height,
          transparent && !bits(f.pixels, bpp, f.width, x, y) ? CLEAR : word(inks[bits(f.pixels, bpp, f.width, x, y)]))
}

static inline void levels(assets_frame8 f, int bpp) {
    PRINT(f.width, f.height, f.mask && !bits(f.mask, 1, f.width, x, y) ? CLEAR : bits(f.pixels, bpp, f.width, x, y))
}

static inline void full(assets_frame16 f) {
    PRINT(f.width, f.height, f.mask && !bits(f.mask, 1, f.width, x, y) ? CLEAR : word(f.pixels[y * f.width + x]))
}
