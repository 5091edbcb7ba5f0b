// Detects collisions between two of LVGL's images, pixel by pixel, from the alpha that they hold.

#ifndef GSRT_LVGL_OVERLAP_H
#define GSRT_LVGL_OVERLAP_H

#include "lvgl_sprite.h"

#if defined(LVGL_VERSION_MAJOR) && LVGL_VERSION_MAJOR == 8
typedef lv_img_dsc_t gsrt_lv_image;
#else
typedef lv_image_dsc_t gsrt_lv_image;
#endif

// Both versions of LVGL give these numbers to their formats of 1 bit, and the next three numbers to
// those of 2, 4 and 8 bits.
enum { GSRT_LV_INDEXED = 7, GSRT_LV_COVERAGE = 11 };
// They also agree that the formats up to this one are raw data, which only a decoder can read.
enum { GSRT_LV_RAW_ALPHA = 2 };

// Tells whether an image draws on a pixel that lies within it.
static inline int gsrt_lv_is_drawn(const gsrt_lv_image *image, size_t x, size_t y) {
    const uint8_t *data = image->data;
    size_t width = image->header.w, area = width * image->header.h, format = image->header.cf;
    if (format >= GSRT_LV_INDEXED && format < GSRT_LV_COVERAGE + 4) {
        size_t bpp = (size_t)1 << (format - GSRT_LV_INDEXED) % 4, values = (size_t)1 << bpp;
        const uint8_t *row = data + (format < GSRT_LV_COVERAGE ? 4 * values : 0);
        row += y * ((width * bpp + 7) / 8);
        size_t value = (size_t)(row[x * bpp / 8] >> (8 - bpp - x * bpp % 8)) & (values - 1);
        return format < GSRT_LV_COVERAGE ? data[4 * value + 3] != 0 : value != 0;
    }
#if defined(LVGL_VERSION_MAJOR) && LVGL_VERSION_MAJOR == 8
    // A pixel's last byte is its alpha.
    size_t unit = image->data_size / area;
    return format != LV_IMG_CF_TRUE_COLOR_ALPHA || data[(y * width + x + 1) * unit - 1];
#else
    if (format == LV_COLOR_FORMAT_RGB565A8) return data[2 * area + y * width + x] != 0;
    // Only ARGB8888 has 4 bytes a pixel.
    return image->header.stride != 4 * width || data[(y * width + x) * 4 + 3];
#endif
}

// Tells whether an image's pixels can be read where they lie.
static inline int gsrt_lv_is_readable(const void *source) {
    // LVGL tells a file's path from a descriptor in the same way.
    if (*(const uint8_t *)source >= 0x20) return 0;
    if (((const gsrt_lv_image *)source)->header.cf <= GSRT_LV_RAW_ALPHA) return 0;
#if defined(LVGL_VERSION_MAJOR) && LVGL_VERSION_MAJOR == 8
    return 1;
#else
    return !(((const gsrt_lv_image *)source)->header.flags & LV_IMAGE_FLAGS_COMPRESSED);
#endif
}

// Returns 1 if two images draw on any of the same pixels, with their top left corners at these
// points, and 0 if not. It returns -1 if either is compressed or is a file.
static inline int gridsprite_lv_overlaps(const void *one, int32_t x, int32_t y, const void *other,
                                         int32_t other_x, int32_t other_y) {
    if (!gsrt_lv_is_readable(one) || !gsrt_lv_is_readable(other)) return -1;
    const gsrt_lv_image *ours = (const gsrt_lv_image *)one, *theirs = (const gsrt_lv_image *)other;
    int32_t left = other_x - x, right = left + (int32_t)theirs->header.w;
    int32_t top = other_y - y, bottom = top + (int32_t)theirs->header.h;
    if (right > (int32_t)ours->header.w) right = (int32_t)ours->header.w;
    if (bottom > (int32_t)ours->header.h) bottom = (int32_t)ours->header.h;
    for (int32_t row = top > 0 ? top : 0; row < bottom; ++row) {
        for (int32_t column = left > 0 ? left : 0; column < right; ++column) {
            if (gsrt_lv_is_drawn(ours, (size_t)column, (size_t)row) &&
                gsrt_lv_is_drawn(theirs, (size_t)(column - left), (size_t)(row - top)))
                return 1;
        }
    }
    return 0;
}

#endif
