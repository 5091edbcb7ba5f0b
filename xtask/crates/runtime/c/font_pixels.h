// Decodes the pixels of an external font's glyph into a buffer.
//
// The size of the glyph decides how much is written, whatever its pixels say.

#ifndef GSRT_FONT_PIXELS_H
#define GSRT_FONT_PIXELS_H

#include "font_file.h"

// How a glyph's pixels are stored. In a font with colours, they start with two bits that say so.
enum { GSRT_GLYPH_PLAIN, GSRT_GLYPH_RGB565, GSRT_GLYPH_RGB888 };

// Decodes a plain glyph: `gsrt_glyph_alphas`, or a modelled font's own function.
typedef void (*gsrt_alpha_decoder)(gsrt_font_bits *bits, const gsrt_glyph *glyph, uint8_t *alphas,
                                   uint32_t stride);

// Starts reading a glyph's pixels, and returns their kind.
static inline uint32_t gsrt_glyph_start(gsrt_font *font, const gsrt_glyph *glyph,
                                        gsrt_font_bits *bits) {
    *bits = gsrt_font_bits_at(font, font->layout->pixels + glyph->offset, 0);
    return gsrt_font_take(bits, font->layout->has_colors ? 2 : 0);
}

// Decodes a plain glyph as a byte of alpha for each pixel, in rows that are `stride` bytes apart.
//
// A compressed row starts with a 1 for each time that it repeats, and then a 0. If it is smooth,
// each pixel is a 0 for the same level as the one before, or a 1 and a new level.
static inline void gsrt_glyph_alphas(gsrt_font_bits *bits, const gsrt_glyph *glyph, uint8_t *alphas,
                                     uint32_t stride) {
    const gsrt_font_layout *layout = bits->font->layout;
    const uint32_t step = 255u / ((1u << layout->bpp) - 1);
    const bool has_runs = layout->is_compressed && layout->bpp > 1;
    for (uint32_t y = 0, rows; y < glyph->height; y += rows) {
        for (rows = 1; layout->is_compressed && gsrt_font_take(bits, 1); ++rows) {
            if (y + rows == glyph->height) {
                gsrt_font_fail(bits->font, GRIDSPRITE_FONT_DAMAGED);
                return;
            }
        }
        uint32_t level = 0;
        for (uint32_t x = 0; x < glyph->width; ++x) {
            if (!has_runs || gsrt_font_take(bits, 1)) level = gsrt_font_take(bits, layout->bpp);
            for (uint32_t row = y; row < y + rows; ++row) {
                alphas[row * stride + x] = (uint8_t)(level * step);
            }
        }
    }
}

// Reads the next colour of a glyph: a 0 and a step for each channel, or a 1 and a new value for
// each. `levels` holds red, green and blue as they are stored, and `bgra` gets them as bytes.
static inline void gsrt_glyph_next_color(gsrt_font_bits *bits, uint32_t kind, uint32_t *levels,
                                         uint8_t *bgra) {
    const uint32_t is_new = gsrt_font_take(bits, 1);
    for (int channel = 0; channel < 3; ++channel) {
        const uint32_t width = kind != GSRT_GLYPH_RGB565 ? 8 : channel == 1 ? 6 : 5;
        const uint32_t most = (1u << width) - 1;
        if (is_new) {
            levels[channel] = gsrt_font_take(bits, width);
        } else {
            levels[channel] = (levels[channel] + gsrt_font_take(bits, 3) - 4) & most;
        }
        bgra[2 - channel] = (uint8_t)((levels[channel] * 255 + most / 2) / most);
    }
}

// Decodes a colour glyph as blue, green, red and alpha, in rows that are `stride` bytes apart.
//
// A 0 repeats the pixel before. A 1 is followed by a 0 for the same alpha, or by a 1 and a new
// alpha, and then by a colour unless that alpha is 0.
static inline void gsrt_glyph_colors(gsrt_font_bits *bits, const gsrt_glyph *glyph, uint32_t kind,
                                     uint8_t *pixels, uint32_t stride) {
    uint32_t levels[3] = {0, 0, 0};
    uint8_t bgra[4] = {0, 0, 0, 0};
    for (uint32_t y = 0; y < glyph->height; ++y) {
        for (uint32_t x = 0; x < glyph->width; ++x) {
            if (gsrt_font_take(bits, 1)) {
                if (gsrt_font_take(bits, 1)) bgra[3] = (uint8_t)(17 * gsrt_font_take(bits, 4));
                if (bgra[3]) gsrt_glyph_next_color(bits, kind, levels, bgra);
            }
            for (uint32_t at = 0; at < 4; ++at) pixels[y * stride + 4 * x + at] = bgra[at];
        }
    }
}

#endif
