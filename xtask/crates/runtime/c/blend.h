// Draws pixels that have alpha, by mixing each with what the buffer holds.

#ifndef GSRT_BLEND_H
#define GSRT_BLEND_H

#include "clip.h"
#include "color.h"

// Returns the value of pixel `x` in a row of packed pixels.
GSRT_ALWAYS_INLINE unsigned gsrt_value_at(gsrt_options options, const uint8_t *row, int in_ram,
                                          unsigned bpp, unsigned x) {
    return gsrt_unpack(options, row + x * bpp / 8, in_ram, gsrt_shift(options, x, bpp), bpp);
}

// Returns the colour of pixel `x` in a row, at any `bpp` that `gsrt_blend` takes.
GSRT_ALWAYS_INLINE uint16_t gsrt_color_at(gsrt_options options, const void *row, int in_ram,
                                          unsigned bpp, const uint16_t *inks, unsigned x) {
    if (bpp == 16) {
        const uint16_t *at = (const uint16_t *)row + x;
        return in_ram ? *at : gsrt_word(options, at);
    }
    if (bpp) inks += gsrt_value_at(options, (const uint8_t *)row, in_ram, bpp, x);
    return gsrt_ink(options, inks);
}

// Mixes two colours at RGB565's own depth, taking `alpha` parts in 255 of `color`. That takes fewer
// steps than `gsrt_mix`, and each channel is within one level of it.
GSRT_ALWAYS_INLINE uint16_t gsrt_mix_narrow(gsrt_options options, uint16_t below, uint16_t color,
                                            unsigned alpha) {
    const unsigned from = gsrt_ordered(options, below), to = gsrt_ordered(options, color);
    const unsigned rest = 255 - alpha;
    const unsigned red = gsrt_over_255((from >> 11) * rest + (to >> 11) * alpha);
    const unsigned green = gsrt_over_255((from >> 5 & 63) * rest + (to >> 5 & 63) * alpha);
    const unsigned blue = gsrt_over_255((from & 31) * rest + (to & 31) * alpha);
    return gsrt_ordered(options, (uint16_t)(red << 11 | green << 5 | blue));
}

// Blends a picture in at (`x`, `y`) on the screen, clipped to the buffer.
//
// At a `bpp` of 16, `pixels` are colours; at 1 to 8, they are indices into `inks`; and at 0, every
// pixel takes the first ink. If `alpha` is NULL, every pixel is opaque.
static inline void gsrt_blend(gsrt_options options, const gridsprite_buffer *to, const void *pixels,
                              const uint8_t *alpha, int in_ram, int width, int height, unsigned bpp,
                              unsigned alpha_bpp, const uint16_t *inks, int x, int y, int flips) {
    gsrt_region region;
    if (!gsrt_clip(&region, to, width, height, x, y, flips)) return;
    const size_t stride = bpp == 16 ? 2 * (size_t)width : gsrt_stride(width, bpp);
    const unsigned opaque = alpha ? (1u << alpha_bpp) - 1 : 1, gain = 255 / opaque;
    const unsigned last = (unsigned)(region.columns.first + region.columns.count - 1);

    for (int row = 0; row < region.rows.count; ++row) {
        const size_t source_y = (size_t)(region.rows.first + row);
        const void *colors = bpp ? (const uint8_t *)pixels + source_y * stride : NULL;
        const uint8_t *levels = alpha ? alpha + source_y * gsrt_stride(width, alpha_bpp) : NULL;
        uint16_t *out = region.out + row * region.rows.step;
        for (unsigned column = (unsigned)region.columns.first;; ++column) {
            const unsigned level =
                levels ? gsrt_value_at(options, levels, in_ram, alpha_bpp, column) : opaque;
            if (level) {
                const uint16_t color = gsrt_color_at(options, colors, in_ram, bpp, inks, column);
                *out =
                    level == opaque ? color : gsrt_mix_narrow(options, *out, color, level * gain);
            }
            if (column == last) break;
            out += region.columns.step;
        }
    }
}

#endif
