// Holds the decoder of modelled glyphs to a plain one, which follows "Version 3" in
// docs/reference/bin.md step by step. Any bytes are a valid stream, so random ones serve, and they
// also stand for a damaged file.

#include "check.h"

#include "../../c/glyph_model.h"

enum { MOST_WIDTH = 130, MOST_HEIGHT = 600, STREAM_BYTES = 1 << 15 };

typedef struct {
    const uint8_t *model, *next;
    uint64_t range, offset;
    int top; // The top level.
    // The strip's bands so far, with the height of each.
    int columns, band;
    int levels[MOST_HEIGHT][64], rows[MOST_HEIGHT];
} plain_decoder;

static int least(int a, int b) {
    return a < b ? a : b;
}

static int clamp(int number, int low, int high) {
    return number < low ? low : least(number, high);
}

static int answer(plain_decoder *plain, int code) {
    const int chance = code < 32 ? 2 * (2 * code + 1) * (2 * code + 1)
                                 : 16384 - 2 * (127 - 2 * code) * (127 - 2 * code);
    for (; plain->range < 1 << 24; plain->range *= 256)
        plain->offset = plain->offset * 256 + *plain->next++;
    const uint64_t split = plain->range / 16384 * (uint64_t)chance;
    if (plain->offset < split) {
        plain->range = split;
        return 1;
    }
    plain->range -= split;
    plain->offset -= split;
    return 0;
}

static int code_from_tree(const uint8_t *model, int node, const int *inputs) {
    const uint8_t *bytes = model + 3 + 4 * node;
    const int difference = inputs[bytes[0] / 16] - inputs[bytes[0] % 16];
    const int link = difference <= bytes[1] - 128 ? bytes[2] : bytes[3];
    return link < 64 ? link : code_from_tree(model, node + link - 63, inputs);
}

static int neighbor(const plain_decoder *plain, int x, int up) {
    if (x < 0 || x >= plain->columns || up > plain->band) return 0;
    return plain->levels[plain->band - up][x];
}

static int plain_pixel(plain_decoder *plain, int x, int y) {
    const int w = neighbor(plain, x - 1, 0), ww = neighbor(plain, x - 2, 0);
    const int nw = neighbor(plain, x - 1, 1), n = neighbor(plain, x, 1);
    const int ne = neighbor(plain, x + 1, 1), nn = neighbor(plain, x, 2);
    const int nne = neighbor(plain, x + 1, 2);
    if (w == n && nw == n && ne == n && nn == n && answer(plain, plain->model[2])) return n;
    const int guess = clamp(w + n - nw, 0, plain->top), trend = clamp(2 * n - nn, 0, plain->top);
    int inputs[16] = {0, 0, guess, trend, w, ww, nw, n, ne, nn, nne, x, plain->columns - 1 - x};
    inputs[13] = least(y, 255);
    inputs[14] = least(plain->rows[plain->band], 255);
    inputs[15] = plain->band ? least(plain->rows[plain->band - 1], 255) : 0;
    int low = 0, high = plain->top;
    for (int time = 0; low != high; ++time) {
        const int pivot = inputs[1] = time < 2 ? clamp(guess, low, high - 1) : (low + high) / 2;
        if (answer(plain, code_from_tree(plain->model, least(time, 3), inputs))) {
            low = pivot + 1;
        } else {
            high = pivot;
        }
    }
    return low;
}

// Decodes a glyph's levels, row by row. Returns the end of the bytes that it read.
static const uint8_t *plain_glyph(const uint8_t *model, const uint8_t *stream, int bpp, int width,
                                  int height, uint8_t *picture) {
    static plain_decoder plain;
    plain.model = model;
    plain.next = stream;
    plain.range = 1;
    plain.offset = 0;
    plain.top = (1 << bpp) - 1;
    for (int left = 0; left < width; left += 64) {
        plain.columns = least(width - left, 64);
        plain.band = 0;
        for (int y = 0; y < height; y += plain.rows[plain.band++]) {
            int rows = 1;
            while (y + rows < height && answer(&plain, model[rows > 1])) ++rows;
            plain.rows[plain.band] = rows;
            for (int x = 0; x < plain.columns; ++x) {
                const int level = plain.levels[plain.band][x] = plain_pixel(&plain, x, y);
                for (int row = y; row < y + rows; ++row)
                    picture[row * width + left + x] = (uint8_t)level;
            }
        }
    }
    return plain.next;
}

static uint8_t next_byte(void *context) {
    const uint8_t **next = context;
    return *(*next)++;
}

// Checks that the runtime decodes these levels, each once. Returns the end of the bytes that it
// read.
static const uint8_t *check_glyph(gsrt_options options, const uint8_t *model, const uint8_t *stream,
                                  int bpp, int width, int height, const uint8_t *expected) {
    gsrt_glyph_decoder *decoder = malloc(sizeof *decoder);
    CHECK(decoder);
    memset(decoder, 0xA5, sizeof *decoder);
    gsrt_glyph_open(decoder, model, (unsigned)bpp, (unsigned)width, (unsigned)height, next_byte,
                    &stream);
    int pixels = 0;
    while (gsrt_glyph_next_band(options, decoder)) {
        CHECK(decoder->x + decoder->columns <= (unsigned)width);
        CHECK(decoder->y + decoder->rows <= (unsigned)height);
        for (unsigned y = decoder->y; y < decoder->y + decoder->rows; ++y) {
            const uint8_t *row = expected + y * (unsigned)width + decoder->x;
            CHECK(!memcmp(decoder->levels, row, decoder->columns));
            pixels += (int)decoder->columns;
        }
    }
    CHECK(pixels == width * height);
    free(decoder);
    return stream;
}

// Makes a model that tests any pair of inputs, and whose links all stay inside it. Returns its
// size.
static size_t random_model(uint8_t *model) {
    size_t size = 0;
    while (size < 3) model[size++] = (uint8_t)random_below(64);
    for (int nodes_after = 3 + random_below(246); nodes_after >= 0; --nodes_after) {
        model[size++] = (uint8_t)random_below(256);
        model[size++] = (uint8_t)(random_below(2) ? 126 + random_below(5) : random_below(256));
        model[size++] = (uint8_t)random_below(least(64 + nodes_after, 256));
        model[size++] = (uint8_t)random_below(least(64 + nodes_after, 256));
    }
    return size;
}

static void any_stream_decodes_as_the_page_says(void) {
    static uint8_t stream[STREAM_BYTES], model[1024], expected[MOST_WIDTH * MOST_HEIGHT];
    for (int round = 0; round < 1500; ++round) {
        // Now and then the stream is all zeros, or erased flash.
        for (int at = 0; at < STREAM_BYTES; ++at)
            stream[at] = (uint8_t)(round % 25 == 0   ? 0
                                   : round % 25 == 1 ? 0xFF
                                                     : random_below(256));
        int width = random_below(20), height = random_below(20);
        if (round % 3 == 1) {
            width = 64 * (1 + random_below(2)) + random_below(3) - 1;
            height = random_below(9);
        } else if (round % 9 == 2) {
            width = 1 + random_below(3);
            height = 250 + random_below(MOST_HEIGHT - 250);
        }
        const int bpp = 1 << round % 4;
        const gsrt_options options = random_below(2) ? GSRT_PROGMEM : 0;
        CASE("round %d: %d x %d at %d bits", round, width, height, bpp);
        const uint8_t *stored = store(options, model, random_model(model));
        const uint8_t *end = plain_glyph(model, stream, bpp, width, height, expected);
        CHECK(check_glyph(options, stored, stream, bpp, width, height, expected) == end);
        free_stored();
    }
}

// Files that users have hold such bytes, so this must never change.
static void the_example_on_the_page_decodes_as_shown(void) {
    static const uint8_t model[] = {0x15, 0x23, 0x27, 0x21, 0x80, 0x43, 0x44, 0x71, 0x80,
                                    0x1B, 0x1B, 0x41, 0x80, 0x35, 0x2B, 0x31, 0x80, 0x32,
                                    0x38, 0xB0, 0x80, 0x1E, 0x19, 0xC0, 0x82, 0x23, 0x22};
    static const uint8_t stream[] = {0xA1, 0xF3, 0x44, 0x55, 0x0C, 0x06, 0x88, 0xAB, 0xDA, 0, 0, 0};
    static const uint8_t levels[8][7] = {
        {0, 1, 3, 3, 3, 1, 0}, {1, 3, 1, 0, 1, 3, 1}, {3, 1, 0, 0, 0, 1, 3}, {3, 3, 3, 3, 3, 3, 3},
        {3, 0, 0, 0, 0, 0, 3}, {3, 0, 0, 0, 0, 0, 3}, {3, 0, 0, 0, 0, 0, 3}, {2, 0, 0, 0, 0, 0, 2}};
    CASE("the example");
    check_glyph(0, model, stream, 2, 7, 8, (const uint8_t *)levels);
}

int main(void) {
    the_example_on_the_page_decodes_as_shown();
    any_stream_decodes_as_the_page_says();
}
