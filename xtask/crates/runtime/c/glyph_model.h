// Decodes a glyph of a modelled font, which is what `compress = "smallest"` can make.
//
// A glyph is cut into upright strips. A strip is a list of bands, each of which is a row and the
// number of times that it shows. A pixel's level is found by a binary search. A range coder holds
// the answers, and the font's model gives their chances from a few decision trees.
// docs/reference/bin.md in gridsprite's repository specifies all this.
//
// The model is part of the program, and is trusted. The glyph's stream may be any bytes.

#ifndef GSRT_GLYPH_MODEL_H
#define GSRT_GLYPH_MODEL_H

#include "range_coder.h"

// The columns in a strip. A glyph's last strip has those that are left.
#define GSRT_STRIP_WIDTH 64u
// A link below this is a leaf with that chance. Any other leads to a later node.
#define GSRT_MODEL_CHANCES 64u
#define GSRT_MODEL_TREES 4u
#define GSRT_MODEL_NODE_BYTES 4u

// The questions that have one chance throughout a font. A model starts with those chances.
enum { GSRT_FLAG_SECOND_ROW, GSRT_FLAG_FURTHER_ROW, GSRT_FLAG_STAYS_FLAT, GSRT_FLAG_COUNT };

// What a model's trees may know of a question. The levels around the pixel are named as on a
// compass, where north is the band above.
enum {
    GSRT_INPUT_ZERO,
    GSRT_INPUT_PIVOT,
    GSRT_INPUT_GUESS,
    GSRT_INPUT_TREND,
    GSRT_INPUT_W,
    GSRT_INPUT_WW,
    GSRT_INPUT_NW,
    GSRT_INPUT_N,
    GSRT_INPUT_NE,
    GSRT_INPUT_NN,
    GSRT_INPUT_NNE,
    GSRT_INPUT_X,
    GSRT_INPUT_COLUMNS_LEFT,
    GSRT_INPUT_Y,
    GSRT_INPUT_ROWS,
    GSRT_INPUT_ROWS_ABOVE,
    GSRT_INPUT_COUNT
};

// Returns the next byte of a glyph's stream.
typedef uint8_t (*gsrt_glyph_source)(void *context);

typedef struct {
    // The latest band: its top left corner in the glyph, its size, and the level of each column.
    // One more column, which stays 0, is east of the last.
    unsigned x, y, columns, rows;
    uint8_t levels[GSRT_STRIP_WIDTH + 1];

    uint8_t earlier[GSRT_STRIP_WIDTH + 1]; // The levels of the band above the latest.
    uint8_t top_level;
    unsigned width, height; // The size of the glyph.
    const uint8_t *model;
    gsrt_range range;
    gsrt_glyph_source source;
    void *context;
} gsrt_glyph_decoder;

// Returns the chance that a model's code stands for.
GSRT_ALWAYS_INLINE unsigned gsrt_model_chance(unsigned code) {
    const int is_likely = code >= GSRT_MODEL_CHANCES / 2;
    const unsigned root = is_likely ? 2 * (GSRT_MODEL_CHANCES - code) - 1 : 2 * code + 1;
    return is_likely ? GSRT_CERTAIN - 2 * root * root : 2 * root * root;
}

// Walks from a tree's root to a leaf, and returns its chance. A node is a pair of inputs, a
// threshold for their difference, and the links for a difference that is not above it and that is.
GSRT_ALWAYS_INLINE unsigned gsrt_tree_chance(gsrt_options options, const uint8_t *model,
                                             unsigned tree, const uint8_t *inputs) {
    const uint8_t *node = model + GSRT_FLAG_COUNT + tree * GSRT_MODEL_NODE_BYTES;
    for (;;) {
        const unsigned pair = gsrt_byte(options, node);
        const int difference = inputs[pair >> 4] - inputs[pair & 15];
        const int is_above = difference + 128 > gsrt_byte(options, node + 1);
        const unsigned link = gsrt_byte(options, node + 2 + is_above);
        if (link < GSRT_MODEL_CHANCES) return gsrt_model_chance(link);
        node += (link + 1 - GSRT_MODEL_CHANCES) * GSRT_MODEL_NODE_BYTES;
    }
}

// Decodes an answer that is yes with this chance.
GSRT_ALWAYS_INLINE unsigned gsrt_glyph_answer(gsrt_glyph_decoder *decoder, unsigned chance) {
    while (gsrt_range_is_hungry(&decoder->range))
        gsrt_range_feed(&decoder->range, decoder->source(decoder->context));
    return gsrt_range_bit(&decoder->range, chance);
}

GSRT_ALWAYS_INLINE uint8_t gsrt_glyph_clamp(int number, int low, int high) {
    return (uint8_t)(number < low ? low : number > high ? high : number);
}

// Finds a pixel's level by binary search. The first two questions are about a guess.
GSRT_ALWAYS_INLINE uint8_t gsrt_glyph_search(gsrt_options options, gsrt_glyph_decoder *decoder,
                                             uint8_t *inputs) {
    const int west = inputs[GSRT_INPUT_W], north = inputs[GSRT_INPUT_N];
    int low = 0, high = decoder->top_level;
    inputs[GSRT_INPUT_GUESS] = gsrt_glyph_clamp(west + north - inputs[GSRT_INPUT_NW], 0, high);
    inputs[GSRT_INPUT_TREND] = gsrt_glyph_clamp(2 * north - inputs[GSRT_INPUT_NN], 0, high);
    for (unsigned asked = 0; low < high; ++asked) {
        const int wanted = asked < 2 ? inputs[GSRT_INPUT_GUESS] : (low + high) / 2;
        const unsigned tree = asked < GSRT_MODEL_TREES ? asked : GSRT_MODEL_TREES - 1;
        const uint8_t pivot = gsrt_glyph_clamp(wanted, low, high - 1);
        inputs[GSRT_INPUT_PIVOT] = pivot;
        if (gsrt_glyph_answer(decoder, gsrt_tree_chance(options, decoder->model, tree, inputs))) {
            low = pivot + 1;
        } else {
            high = pivot;
        }
    }
    return (uint8_t)low;
}

// Decodes the levels of the latest band, whose place and size are known.
GSRT_ALWAYS_INLINE void gsrt_glyph_row(gsrt_options options, gsrt_glyph_decoder *decoder,
                                       unsigned rows_above) {
    const unsigned flat_chance =
        gsrt_model_chance(gsrt_byte(options, decoder->model + GSRT_FLAG_STAYS_FLAT));
    uint8_t inputs[GSRT_INPUT_COUNT];
    inputs[GSRT_INPUT_ZERO] = 0;
    inputs[GSRT_INPUT_Y] = gsrt_glyph_clamp((int)decoder->y, 0, 255);
    inputs[GSRT_INPUT_ROWS] = gsrt_glyph_clamp((int)decoder->rows, 0, 255);
    inputs[GSRT_INPUT_ROWS_ABOVE] = gsrt_glyph_clamp((int)rows_above, 0, 255);
    uint8_t west = 0, west_west = 0, north_west = 0;
    for (unsigned x = 0; x < decoder->columns; ++x) {
        const uint8_t north = decoder->levels[x], north_east = decoder->levels[x + 1];
        const uint8_t north_north = decoder->earlier[x];
        const int is_flat =
            west == north && north_east == north && north_west == north && north_north == north;
        uint8_t level = north;
        if (!is_flat || !gsrt_glyph_answer(decoder, flat_chance)) {
            inputs[GSRT_INPUT_W] = west;
            inputs[GSRT_INPUT_WW] = west_west;
            inputs[GSRT_INPUT_NW] = north_west;
            inputs[GSRT_INPUT_N] = north;
            inputs[GSRT_INPUT_NE] = north_east;
            inputs[GSRT_INPUT_NN] = north_north;
            inputs[GSRT_INPUT_NNE] = decoder->earlier[x + 1];
            inputs[GSRT_INPUT_X] = (uint8_t)x;
            inputs[GSRT_INPUT_COLUMNS_LEFT] = (uint8_t)(decoder->columns - 1 - x);
            level = gsrt_glyph_search(options, decoder, inputs);
        }
        decoder->earlier[x] = north;
        decoder->levels[x] = level;
        west_west = west;
        west = level;
        north_west = north;
    }
}

// Goes to the top of the strip that starts in column `x`.
static inline void gsrt_glyph_strip(gsrt_glyph_decoder *decoder, unsigned x) {
    const unsigned columns = decoder->width - x;
    decoder->x = x;
    decoder->columns = columns < GSRT_STRIP_WIDTH ? columns : GSRT_STRIP_WIDTH;
    decoder->y = decoder->rows = 0;
    for (unsigned at = 0; at <= decoder->columns; ++at)
        decoder->levels[at] = decoder->earlier[at] = 0;
}

// Starts on a glyph, whose stream `source` gives when it is called with `context`.
static inline void gsrt_glyph_open(gsrt_glyph_decoder *decoder, const uint8_t *model, unsigned bpp,
                                   unsigned width, unsigned height, gsrt_glyph_source source,
                                   void *context) {
    decoder->top_level = (uint8_t)((1u << bpp) - 1);
    decoder->width = height ? width : 0;
    decoder->height = height;
    decoder->model = model;
    decoder->source = source;
    decoder->context = context;
    gsrt_range_start(&decoder->range);
    gsrt_glyph_strip(decoder, 0);
}

// Decodes the next band, which is always inside the glyph. Returns 0 if there are no more.
static inline int gsrt_glyph_next_band(gsrt_options options, gsrt_glyph_decoder *decoder) {
    decoder->y += decoder->rows;
    if (decoder->y == decoder->height) gsrt_glyph_strip(decoder, decoder->x + decoder->columns);
    if (!decoder->columns) return 0;
    const unsigned rows_above = decoder->rows;
    for (decoder->rows = 1; decoder->y + decoder->rows < decoder->height; ++decoder->rows) {
        const int flag = decoder->rows == 1 ? GSRT_FLAG_SECOND_ROW : GSRT_FLAG_FURTHER_ROW;
        const unsigned chance = gsrt_model_chance(gsrt_byte(options, decoder->model + flag));
        if (!gsrt_glyph_answer(decoder, chance)) break;
    }
    gsrt_glyph_row(options, decoder, rows_above);
    return 1;
}

#endif
