// Gives the readers of fonts a page to draw on, and a way to read bits.
#include <assert.h>
#include <stdint.h>
#include <stdio.h>

enum { PAGE_WIDTH = 8000, PAGE_HEIGHT = 64 };
static uint8_t page[PAGE_HEIGHT][PAGE_WIDTH];

static inline void ink(int x, int y, int alpha) {
    if (x < 0 || x >= PAGE_WIDTH || y < 0 || y >= PAGE_HEIGHT) return;
    page[y][x] = (uint8_t)(page[y][x] + ((255 - page[y][x]) * alpha + 127) / 255);
}

static inline void print_page(int width, int height) {
    for (int at = 0; at < width * height; ++at) printf("%d\n", page[at / width][at % width]);
}

typedef struct { const uint8_t *data; long at; } bits_t;

static inline int take_high_first(bits_t *bits, int count) {
    int number = 0;
    for (; count > 0; --count, ++bits->at) number = number << 1 | (bits->data[bits->at / 8] >> (7 - bits->at % 8) & 1);
    return number;
}

static inline int take_low_first(bits_t *bits, int count) {
    int number = 0;
    for (int place = 0; place < count; ++place, ++bits->at) number |= (bits->data[bits->at / 8] >> bits->at % 8 & 1) << place;
    return number;
}
