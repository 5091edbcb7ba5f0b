// Tests blitting and blending, plain and from streams, against a model that works pixel by pixel.

#include "check.h"

#include "../../c/stream_draw.h"

// The buffer is wide enough for two groups of 1-bit pixels, with some columns left over.
enum { MOST_PIXELS = 300 * 11, BUFFER_WIDTH = 19, BUFFER_HEIGHT = 5, LEFT = 40, TOP = -3 };

// A picture of random values. At an `alpha_bpp` of 0 it is blitted, and otherwise blended.
typedef struct {
    gsrt_options options;
    int width, height;
    unsigned bpp, alpha_bpp;
    int transparent, has_alpha;
    unsigned values[MOST_PIXELS], levels[MOST_PIXELS];
    uint16_t inks[256];
    const uint16_t *stored_inks, *stored_words;
    // Its frame is stored without compression, so the same bytes serve with a stream and without.
    const uint8_t *stored_pixels, *stored_alpha;
    const gsrt_compressed *frame;
} picture;

// Packs values a bit at a time, in the layout that the picture's options select.
static const uint8_t *pack(const picture *p, const unsigned *values, int bpp) {
    uint8_t bytes[2 * MOST_PIXELS] = {0};
    int stride = (p->width * bpp + 7) / 8, size = stride * p->height;
    int is_lsb_first = (p->options & GSRT_LSB_FIRST) && bpp < 8;
    if (p->options & GSRT_PAGES) size = (p->height + 7) / 8 * p->width;
    for (int at = 0; at < p->width * p->height; ++at) {
        int x = at % p->width, y = at / p->width;
        for (int bit = 0; bit < bpp; ++bit) {
            if (!(values[at] >> bit & 1)) continue;
            int place = x * bpp + (is_lsb_first ? bit : bpp - 1 - bit);
            if (p->options & GSRT_PAGES) {
                bytes[y / 8 * p->width + x] |= (uint8_t)(1 << y % 8);
            } else {
                int mask = is_lsb_first ? 1 << place % 8 : 0x80 >> place % 8;
                bytes[y * stride + place / 8] |= (uint8_t)mask;
            }
        }
    }
    return store(p->options, bytes, (size_t)size);
}

static void fill(picture *p) {
    uint16_t words[MOST_PIXELS];
    int area = p->width * p->height, ink_count = p->bpp == 16 ? 0 : 1 << p->bpp;
    for (int at = 0; at < area; ++at) {
        p->values[at] = words[at] = (uint16_t)random_below(1 << p->bpp);
        p->levels[at] = (unsigned)random_below(1 << p->alpha_bpp);
    }
    for (int at = 0; at < ink_count; ++at) p->inks[at] = (uint16_t)random_below(0x10000);
    p->stored_inks = ink_count ? store(p->options, p->inks, 2 * (size_t)ink_count) : NULL;
    p->stored_words = store(p->options, words, 2 * (size_t)area);
    p->stored_pixels = p->bpp ? pack(p, p->values, (int)p->bpp) : NULL;
    p->stored_alpha = p->has_alpha ? pack(p, p->levels, (int)p->alpha_bpp) : NULL;
    gsrt_compressed frame = {
        p->stored_pixels, p->stored_alpha, (uint16_t)p->width, (uint16_t)p->height, 0,
        GSRT_METHOD_NONE};
    p->frame = store(p->options, &frame, sizeof frame);
}

static uint16_t in_byte_order(const picture *p, unsigned color) {
    return (uint16_t)(p->options & GSRT_SWAPPED ? color % 256 * 256 + color / 256 : color);
}

// Returns what the picture's pixel (`x`, `y`) turns the colour `below` into.
static uint16_t expected(const picture *p, int x, int y, uint16_t below) {
    if (x < 0 || x >= p->width || y < 0 || y >= p->height) return below;
    unsigned value = p->values[y * p->width + x];
    uint16_t color = p->bpp == 16 ? (uint16_t)value : p->inks[value];
    if (!p->has_alpha) return p->transparent && value == 0 ? below : color;

    static const unsigned shifts[] = {11, 5, 0}, masks[] = {31, 63, 31};
    double alpha = p->levels[y * p->width + x] / (double)((1 << p->alpha_bpp) - 1);
    unsigned mixed = 0;
    for (int channel = 0; channel < 3; ++channel) {
        double from = (unsigned)in_byte_order(p, below) >> shifts[channel] & masks[channel];
        double to = (unsigned)in_byte_order(p, color) >> shifts[channel] & masks[channel];
        mixed |= (unsigned)(from + (to - from) * alpha + 0.5) << shifts[channel];
    }
    return in_byte_order(p, mixed);
}

static void draw_plain(const picture *p, const gridsprite_buffer *to, int x, int y, int flips) {
    const void *pixels = p->bpp == 16 ? (const void *)p->stored_words : p->stored_pixels;
    if (p->alpha_bpp) {
        gsrt_blend(p->options, to, pixels, p->stored_alpha, 0, p->width, p->height, p->bpp,
                   p->alpha_bpp, p->stored_inks, x, y, flips);
    } else {
        gsrt_blit(p->options, to, pixels, 0, p->width, p->height, p->bpp, p->transparent,
                  p->stored_inks, x, y, flips);
    }
}

static void draw_streamed(const picture *p, const gridsprite_buffer *to, int x, int y, int flips) {
    gsrt_stream pixels, alpha;
    gsrt_open(p->options, &pixels, p->frame, 0, p->bpp);
    gsrt_open(p->options, &alpha, p->frame, 1, p->alpha_bpp);
    if (p->alpha_bpp) {
        gsrt_blend_stream(p->options, p->bpp ? &pixels : NULL, &alpha, to, p->bpp, p->alpha_bpp,
                          p->stored_inks, x, y, flips);
        return;
    }
    // Strips of two rows share the stream. It must rewind between pages, and when flipped.
    for (int row = 0; row < to->height; row += 2) {
        int rows = to->height - row < 2 ? 1 : 2;
        gridsprite_buffer strip = {to->pixels + row * to->width, to->width, rows, to->left,
                                   to->top + row};
        gsrt_blit_stream(p->options, &pixels, &strip, p->bpp, p->transparent, p->stored_inks, x, y,
                         flips);
    }
}

// Draws with the picture's corner at (`x`, `y`) in the buffer, in both ways and with every flip.
// Only a plain picture can also be transposed.
static void check_at(const picture *p, int x, int y) {
    uint16_t before[BUFFER_WIDTH * BUFFER_HEIGHT];
    gridsprite_buffer to = {malloc(sizeof before), BUFFER_WIDTH, BUFFER_HEIGHT, LEFT, TOP};
    for (int at = 0; at < COUNT(before); ++at) before[at] = (uint16_t)random_below(0x10000);
    for (int turn = 0; turn < 12; ++turn) {
        int flips = turn % 8, is_streamed = turn / 8, is_transposed = flips & GSRT_TRANSPOSED;
        int width = is_transposed ? p->height : p->width;
        int height = is_transposed ? p->width : p->height;
        CASE("options %u, %d x %d, bpp %u + %u, at (%d, %d), flips %d, streamed %d", p->options,
             p->width, p->height, p->bpp, p->alpha_bpp, x, y, flips, is_streamed);
        memcpy(to.pixels, before, sizeof before);
        (is_streamed ? draw_streamed : draw_plain)(p, &to, LEFT + x, TOP + y, flips);
        for (int at = 0; at < COUNT(before); ++at) {
            int column = at % BUFFER_WIDTH - x, row = at / BUFFER_WIDTH - y;
            if (flips & GRIDSPRITE_FLIP_X) column = width - 1 - column;
            if (flips & GRIDSPRITE_FLIP_Y) row = height - 1 - row;
            int x_in_picture = is_transposed ? row : column;
            int y_in_picture = is_transposed ? column : row;
            CHECK(to.pixels[at] == expected(p, x_in_picture, y_in_picture, before[at]));
        }
    }
    free(to.pixels);
}

// Lists the places along one axis at which clipping changes: just off each edge of the buffer, one
// pixel in, flush with it and one pixel over it.
static void edge_places(int picture_length, int buffer_length, int places[9]) {
    int flush = buffer_length - picture_length;
    int all[9] = {-picture_length, 1 - picture_length, -1,           0, flush / 2, flush,
                  flush + 1,       buffer_length - 1,  buffer_length};
    memcpy(places, all, sizeof all);
}

// Checks one format in several sizes. The widest takes more than one piece of a stream at any
// depth.
static void check_format(int options, unsigned bpp, unsigned alpha_bpp, int transparent,
                         int has_alpha) {
    static const int sizes[][2] = {{1, 1}, {3, 2}, {8, 8}, {13, 11}, {261, 3}};
    static picture p;
    p.options = (gsrt_options)options;
    p.bpp = bpp;
    p.alpha_bpp = alpha_bpp;
    p.transparent = transparent;
    p.has_alpha = has_alpha;
    for (int size = 0; size < COUNT(sizes); ++size) {
        int xs[9], ys[9];
        p.width = sizes[size][0];
        p.height = sizes[size][1];
        fill(&p);
        edge_places(p.width, BUFFER_WIDTH, xs);
        edge_places(p.height, BUFFER_HEIGHT, ys);
        for (int place = 0; place < 81; ++place) check_at(&p, xs[place % 9], ys[place / 9]);
        free_stored();
    }
}

// An empty picture draws nothing, and nothing is drawn into an empty buffer.
static void check_empty(void) {
    static const uint8_t bytes[] = {0xFF, 0xFF, 0xFF, 0xFF};
    static const uint16_t inks[] = {1, 1};
    for (int each = 0; each < 4 * 8; ++each) {
        int sides[] = {2, 2, 2, 2}, flips = each / 4;
        uint16_t pixels[4] = {0};
        sides[each % 4] = 0;
        CASE("side %d is 0, flips %d", each % 4, flips);
        const gridsprite_buffer to = {pixels, sides[0], sides[1], 0, 0};
        for (int at = -1; at <= 0; ++at) {
            gsrt_blit(0, &to, bytes, 0, sides[2], sides[3], 1, 0, inks, 0, at, flips);
            gsrt_blend(0, &to, NULL, bytes, 0, sides[2], sides[3], 0, 1, inks, at, at, flips);
        }
        CHECK(!(pixels[0] | pixels[1] | pixels[2] | pixels[3]));
    }
}

int main(void) {
    check_empty();
    static const int options[] = {0, GSRT_LSB_FIRST | GSRT_SWAPPED, GSRT_PROGMEM | GSRT_SWAPPED,
                                  GSRT_PROGMEM | GSRT_LSB_FIRST};
    for (int each = 0; each < COUNT(options); ++each) {
        for (unsigned depth = 1; depth <= 8; depth *= 2) {
            check_format(options[each], depth, 0, 0, 0);
            check_format(options[each], depth, 0, 1, 0);
            check_format(options[each], 0, depth, 0, 1);
            check_format(options[each], 8 / depth, depth, 0, 1);
            check_format(options[each], 16, depth, 0, 1);
        }
        // A frame that is wholly opaque has no alpha.
        check_format(options[each], 4, 4, 0, 0);
        check_format(options[each], 16, 1, 0, 0);
    }
    check_format(GSRT_PAGES, 1, 0, 0, 0);
    check_format(GSRT_PAGES | GSRT_PROGMEM, 1, 0, 1, 0);
    return 0;
}
