// Decodes a plain glyph of an external font that is modelled into a buffer.
//
// The program has its own copy of the model, so only the glyph's stream is read from the file.

#ifndef GSRT_FONT_MODELLED_H
#define GSRT_FONT_MODELLED_H

#include "font_file.h"
#include "glyph_model.h"

static inline uint8_t gsrt_font_next_byte(void *context) {
    gsrt_font_bits *bits = (gsrt_font_bits *)context;
    return gsrt_font_byte(bits->font, bits->next++);
}

// Decodes a byte of alpha for each pixel, in rows that are `stride` bytes apart. The glyph's stream
// starts at the first byte that `bits` has not fetched.
static inline void gsrt_modelled_alphas(const uint8_t *model, gsrt_font_bits *bits,
                                        const gsrt_glyph *glyph, uint8_t *alphas, uint32_t stride) {
    gsrt_glyph_decoder decoder;
    gsrt_glyph_open(&decoder, model, bits->font->layout->bpp, (unsigned)glyph->width,
                    (unsigned)glyph->height, gsrt_font_next_byte, bits);
    const unsigned gain = 255u / decoder.top_level;
    while (!bits->font->has_failed && gsrt_glyph_next_band(0, &decoder)) {
        for (uint32_t y = decoder.y; y < decoder.y + decoder.rows; ++y) {
            uint8_t *row = alphas + y * stride + decoder.x;
            for (unsigned x = 0; x < decoder.columns; ++x)
                row[x] = (uint8_t)(decoder.levels[x] * gain);
        }
    }
}

#endif
