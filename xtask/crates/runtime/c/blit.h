// Draws indexed pixels, by looking each value up in a table of inks.
//
// Pixels are unpacked in groups that start on a byte boundary, with a loop for each depth, so every
// shift is a constant. The few columns that are left over on each side are drawn one by one.
//
// Each loop tests for its end before it steps, since C forbids a pointer that is outside its array.

#ifndef GSRT_BLIT_H
#define GSRT_BLIT_H

#include "clip.h"

// Keeps a function out of its callers, so that their variables leave its loops enough registers.
#ifdef __GNUC__
#define GSRT_NEVER_INLINE static __attribute__((noinline, unused))
#else
#define GSRT_NEVER_INLINE static inline
#endif

// How the bytes of a picture are turned into colours.
typedef struct {
    gsrt_options options;
    int in_ram;
    unsigned least_drawn; // This is 1 if value 0 is transparent, and otherwise 0.
    const uint16_t *inks;
} gsrt_blitter;

GSRT_ALWAYS_INLINE unsigned gsrt_blit_byte(gsrt_blitter blitter, const uint8_t *at) {
    return blitter.in_ram ? *at : gsrt_byte(blitter.options, at);
}

GSRT_ALWAYS_INLINE void gsrt_blit_value(gsrt_blitter blitter, uint16_t *out, unsigned value) {
    if (value >= blitter.least_drawn) *out = gsrt_ink(blitter.options, blitter.inks + value);
}

// Draws `count` pixels that are all at one `shift` within their bytes, which lie `stride` apart.
// That is a column of a picture, or a row of a page.
GSRT_ALWAYS_INLINE void gsrt_blit_line(gsrt_blitter blitter, const uint8_t *from, size_t stride,
                                       unsigned shift, unsigned bpp, uint16_t *out, gsrt_span to) {
    const uint8_t *last = from + (size_t)(to.count - 1) * stride;
    for (;; from += stride, out += to.step) {
        gsrt_blit_value(blitter, out,
                        gsrt_unpack(blitter.options, from, blitter.in_ram, shift, bpp));
        if (from == last) return;
    }
}

// Returns the number of pixels in a group, which is a whole number of bytes.
GSRT_ALWAYS_INLINE unsigned gsrt_group_pixels(unsigned bpp) {
    return bpp == 1 ? 8 : 4;
}

// Draws pixel `x` of the group at `from`. `byte` keeps the byte that was read last.
GSRT_ALWAYS_INLINE void gsrt_blit_member(gsrt_blitter blitter, const uint8_t *from, unsigned bpp,
                                         unsigned *byte, uint16_t *out, ptrdiff_t step,
                                         unsigned x) {
    if (x * bpp % 8 == 0) *byte = gsrt_blit_byte(blitter, from + x * bpp / 8);
    const unsigned value = *byte >> gsrt_shift(blitter.options, x, bpp) & ((1u << bpp) - 1);
    gsrt_blit_value(blitter, out + (ptrdiff_t)x * step, value);
}

// Draws one group of pixels, `step` apart. It is unrolled by hand, since a build for size would
// keep a loop, and compute every shift at run time.
GSRT_ALWAYS_INLINE void gsrt_blit_group(gsrt_blitter blitter, const uint8_t *from, unsigned bpp,
                                        uint16_t *out, ptrdiff_t step) {
    unsigned byte = 0;
    gsrt_blit_member(blitter, from, bpp, &byte, out, step, 0);
    gsrt_blit_member(blitter, from, bpp, &byte, out, step, 1);
    gsrt_blit_member(blitter, from, bpp, &byte, out, step, 2);
    gsrt_blit_member(blitter, from, bpp, &byte, out, step, 3);
    if (gsrt_group_pixels(bpp) == 4) return;
    gsrt_blit_member(blitter, from, bpp, &byte, out, step, 4);
    gsrt_blit_member(blitter, from, bpp, &byte, out, step, 5);
    gsrt_blit_member(blitter, from, bpp, &byte, out, step, 6);
    gsrt_blit_member(blitter, from, bpp, &byte, out, step, 7);
}

// Draws the first `length` bytes of each row, which must be whole groups. `bpp` must be a constant.
GSRT_ALWAYS_INLINE void gsrt_blit_stepping(gsrt_blitter blitter, const uint8_t *from, size_t stride,
                                           size_t length, unsigned bpp, uint16_t *out,
                                           ptrdiff_t step, gsrt_span rows) {
    const unsigned pixels = gsrt_group_pixels(bpp);
    for (;; from += stride, out += rows.step) {
        const uint8_t *group = from, *end = from + length;
        for (uint16_t *place = out;; place += (ptrdiff_t)pixels * step) {
            gsrt_blit_group(blitter, group, bpp, place, step);
            group += pixels * bpp / 8;
            if (group == end) break;
        }
        if (--rows.count == 0) return;
    }
}

// Does what `gsrt_blit_stepping` does. A build for speed has a second copy of its loop, for rows
// that run from left to right.
GSRT_ALWAYS_INLINE void gsrt_blit_groups(gsrt_blitter blitter, const uint8_t *from, size_t stride,
                                         size_t length, unsigned bpp, uint16_t *out, ptrdiff_t step,
                                         gsrt_span rows) {
#ifndef __OPTIMIZE_SIZE__
    if (step == 1) {
        gsrt_blit_stepping(blitter, from, stride, length, bpp, out, 1, rows);
        return;
    }
#endif
    gsrt_blit_stepping(blitter, from, stride, length, bpp, out, step, rows);
}

// Draws a region of a picture that is stored in rows of `stride` bytes.
GSRT_ALWAYS_INLINE void gsrt_blit_rows(gsrt_blitter blitter, const uint8_t *bytes, size_t stride,
                                       unsigned bpp, gsrt_region region) {
    const uint8_t *first_row = bytes + (size_t)region.rows.first * stride;
    const ptrdiff_t step = region.columns.step;
    unsigned x = (unsigned)region.columns.first, left = (unsigned)region.columns.count;
    for (uint16_t *out = region.out;;) {
        const uint8_t *from = first_row + x * bpp / 8;
        unsigned count = left & ~(gsrt_group_pixels(bpp) - 1);
        const size_t length = count * bpp / 8;
        if (count == 0 || x * bpp % 8) {
            const unsigned shift = gsrt_shift(blitter.options, x, bpp);
            gsrt_blit_line(blitter, from, stride, shift, bpp, out, region.rows);
            count = 1;
        } else if (bpp == 4) {
            gsrt_blit_groups(blitter, from, stride, length, 4, out, step, region.rows);
        } else if (bpp == 8) {
            gsrt_blit_groups(blitter, from, stride, length, 8, out, step, region.rows);
        } else if (bpp == 2) {
            gsrt_blit_groups(blitter, from, stride, length, 2, out, step, region.rows);
        } else {
            gsrt_blit_groups(blitter, from, stride, length, 1, out, step, region.rows);
        }
        left -= count;
        if (left == 0) return;
        x += count;
        out += (ptrdiff_t)count * step;
    }
}

// Shifts the bits of a byte's leftmost pixels out of it.
GSRT_ALWAYS_INLINE uint8_t gsrt_drop_bits(gsrt_options options, unsigned byte, unsigned bits) {
    return (uint8_t)(options & GSRT_LSB_FIRST ? byte >> bits : byte << bits);
}

// Does what `gsrt_blit_rows` does in far less code, by shifting each pixel out of its byte in turn.
GSRT_ALWAYS_INLINE void gsrt_blit_compactly(gsrt_blitter blitter, const uint8_t *bytes,
                                            size_t stride, unsigned bpp, gsrt_region region) {
    const unsigned first_bit = (unsigned)region.columns.first * bpp;
    const uint8_t *row = bytes + (size_t)region.rows.first * stride + first_bit / 8;
    for (;; row += stride, region.out += region.rows.step) {
        const uint8_t *from = row;
        uint16_t *out = region.out;
        // How many bits have been shifted out of `byte`.
        uint8_t used = (uint8_t)(first_bit % 8);
        uint8_t byte = gsrt_drop_bits(blitter.options, gsrt_blit_byte(blitter, from), used);
        for (int left = region.columns.count;; out += region.columns.step) {
            gsrt_blit_value(
                blitter, out,
                gsrt_unpack(blitter.options, &byte, 1, gsrt_shift(blitter.options, 0, bpp), bpp));
            if (--left == 0) break;
            used = (uint8_t)((used + bpp) % 8);
            byte = used ? gsrt_drop_bits(blitter.options, byte, bpp)
                        : (uint8_t)gsrt_blit_byte(blitter, ++from);
        }
        if (--region.rows.count == 0) return;
    }
}

// Draws a region of a picture that is stored in pages of 8 rows.
GSRT_ALWAYS_INLINE void gsrt_blit_pages(gsrt_blitter blitter, const uint8_t *bytes, size_t width,
                                        gsrt_region region) {
    for (int row = 0; row < region.rows.count; ++row) {
        const unsigned y = (unsigned)(region.rows.first + row);
        const uint8_t *from = bytes + y / 8 * width + region.columns.first;
        uint16_t *out = region.out + row * region.rows.step;
        gsrt_blit_line(blitter, from, 1, y % 8, 1, out, region.columns);
    }
}

// Draws a picture of 1, 2, 4 or 8 bits a pixel at (`x`, `y`) on the screen, clipped to the buffer.
// If `transparent` is set, pixels of value 0 are skipped.
GSRT_NEVER_INLINE void gsrt_blit(gsrt_options options, const gridsprite_buffer *to,
                                 const uint8_t *bytes, int in_ram, int width, int height,
                                 unsigned bpp, int transparent, const uint16_t *inks, int x, int y,
                                 int flips) {
    const gsrt_blitter blitter = {options, in_ram, transparent != 0, inks};
    gsrt_region region;
    if (!gsrt_clip(&region, to, width, height, x, y, flips)) return;
    if (options & GSRT_PAGES) {
        gsrt_blit_pages(blitter, bytes, (size_t)width, region);
    } else if (GSRT_COMPACT) {
        gsrt_blit_compactly(blitter, bytes, gsrt_stride(width, bpp), bpp, region);
    } else {
        gsrt_blit_rows(blitter, bytes, gsrt_stride(width, bpp), bpp, region);
    }
}

#endif
