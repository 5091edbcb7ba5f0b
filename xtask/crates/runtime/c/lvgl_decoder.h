// Gives LVGL 8 or 9 an image decoder for gridsprite's compressed pictures. It decodes a few rows at
// a time, so a picture need not fit in the heap. Include `lvgl.h` first.

#ifndef GSRT_LVGL_DECODER_H
#define GSRT_LVGL_DECODER_H

#include "color.h"
#include "lvgl_picture.h"

#if LVGL_VERSION_MAJOR == 8

static inline lv_res_t gsrt_lv_image_info(lv_img_decoder_t *decoder, const void *source,
                                          lv_img_header_t *header) {
    gsrt_movie_header movie;
    bool is_ours = false;
    lv_fs_file_t file;
    (void)decoder;
    if (lv_img_src_get_type(source) == LV_IMG_SRC_VARIABLE) {
        const lv_img_dsc_t *image = (const lv_img_dsc_t *)source;
        gsrt_movie_reader reader = {image->data, image->data_size, 0};
        is_ours = (image->header.cf == LV_IMG_CF_RAW || image->header.cf == LV_IMG_CF_RAW_ALPHA) &&
                  gsrt_lv_read_header(&reader, &movie);
    } else if (lv_img_src_get_type(source) == LV_IMG_SRC_FILE &&
               lv_fs_open(&file, (const char *)source, LV_FS_MODE_RD) == LV_FS_RES_OK) {
        is_ours = gsrt_lv_read_file_header(&file, &movie);
        lv_fs_close(&file);
    }
    // A side has 11 bits.
    if (!is_ours || movie.width > 2047 || movie.height > 2047) return LV_RES_INV;
    header->cf = movie.format & GSRT_FORMAT_ALPHA ? LV_IMG_CF_RAW_ALPHA : LV_IMG_CF_RAW;
    header->always_zero = 0;
    header->w = movie.width & 2047u;
    header->h = movie.height & 2047u;
    return LV_RES_OK;
}

static inline lv_res_t gsrt_lv_image_open(lv_img_decoder_t *decoder, lv_img_decoder_dsc_t *dsc) {
    const lv_img_dsc_t *image = (const lv_img_dsc_t *)dsc->src;
    (void)decoder;
    dsc->user_data = dsc->src_type == LV_IMG_SRC_FILE
                         ? gsrt_lv_open_picture_file((const char *)dsc->src)
                         : gsrt_lv_open_picture(image->data, image->data_size);
    return dsc->user_data ? LV_RES_OK : LV_RES_INV;
}

// Converts a pixel's colour to LVGL's. Coverage has none of its own, so it takes the tint.
static inline lv_color_t gsrt_lv_color(uint32_t pixel, unsigned format, lv_color_t tint) {
    if ((format & 3) == 0) return tint;
    if ((format & 3) == 3) return lv_color_hex(pixel >> 8);
    const gsrt_rgb rgb = gsrt_widen(0, (uint16_t)(pixel >> 8));
    return lv_color_make((uint8_t)rgb.red, (uint8_t)rgb.green, (uint8_t)rgb.blue);
}

static inline lv_res_t gsrt_lv_image_line(lv_img_decoder_t *decoder, lv_img_decoder_dsc_t *dsc,
                                          lv_coord_t x, lv_coord_t y, lv_coord_t length,
                                          uint8_t *out) {
    gsrt_lv_picture *picture = (gsrt_lv_picture *)dsc->user_data;
    // LVGL made room by the header that it was given, and a file may have changed since.
    const bool has_alpha = dsc->header.cf == LV_IMG_CF_RAW_ALPHA;
    const size_t size = has_alpha ? LV_IMG_PX_SIZE_ALPHA_BYTE : sizeof(lv_color_t);
    (void)decoder;
    if (y < 0 || y >= picture->movie.height) return LV_RES_INV;
    gsrt_lv_seek_row(picture, y);
    for (int32_t column = 0; column < picture->movie.width; ++column) {
        const uint32_t pixel = gsrt_lv_next_pixel(picture);
        if (column < x || column - x >= length) continue;
        const lv_color_t color = gsrt_lv_color(pixel, picture->movie.format, dsc->color);
        lv_memcpy_small(out, &color, sizeof color);
        out += size;
        if (has_alpha) out[-1] = (uint8_t)pixel;
    }
    gsrt_lv_end_row(picture);
    return LV_RES_OK;
}

static inline void gsrt_lv_image_close(lv_img_decoder_t *decoder, lv_img_decoder_dsc_t *dsc) {
    (void)decoder;
    if (dsc->user_data) gsrt_lv_close_picture((gsrt_lv_picture *)dsc->user_data);
    dsc->user_data = NULL;
}

static inline void gsrt_lv_add_decoder(void) {
    lv_img_decoder_t *decoder = lv_img_decoder_create();
    if (!decoder) return;
    gsrt_lv_parked = NULL; // Any that there was went with LVGL's last heap.
    lv_img_decoder_set_info_cb(decoder, gsrt_lv_image_info);
    lv_img_decoder_set_open_cb(decoder, gsrt_lv_image_open);
    lv_img_decoder_set_read_line_cb(decoder, gsrt_lv_image_line);
    lv_img_decoder_set_close_cb(decoder, gsrt_lv_image_close);
}

#else

#if defined(__has_include)
#if __has_include("lvgl_private.h")
#include "lvgl_private.h"
#else
#include "lvgl/lvgl_private.h"
#endif
#else
#include "lvgl_private.h"
#endif

// The most bytes of pixels that are decoded at a time, but never less than a row. An image that
// fits is decoded whole, and only such an image can be scaled or rotated.
#ifndef GRIDSPRITE_LV_ROWS_BYTES
#define GRIDSPRITE_LV_ROWS_BYTES 2560
#endif

static inline lv_color_format_t gsrt_lv_color_format(unsigned format) {
    const bool has_alpha = (format & GSRT_FORMAT_ALPHA) != 0;
    if ((format & 3) == 0) return LV_COLOR_FORMAT_A8;
    if ((format & 3) == 2) return has_alpha ? LV_COLOR_FORMAT_RGB565A8 : LV_COLOR_FORMAT_RGB565;
    return has_alpha ? LV_COLOR_FORMAT_ARGB8888 : LV_COLOR_FORMAT_RGB888;
}

static inline lv_result_t gsrt_lv_image_info(lv_image_decoder_t *decoder,
                                             lv_image_decoder_dsc_t *dsc,
                                             lv_image_header_t *header) {
    gsrt_movie_header movie;
    bool is_ours = false;
    (void)decoder;
    if (dsc->src_type == LV_IMAGE_SRC_VARIABLE) {
        const lv_image_dsc_t *image = (const lv_image_dsc_t *)dsc->src;
        const unsigned cf = image->header.cf;
        gsrt_movie_reader reader = {image->data, image->data_size, 0};
        is_ours = (cf == LV_COLOR_FORMAT_RAW || cf == LV_COLOR_FORMAT_RAW_ALPHA) &&
                  gsrt_lv_read_header(&reader, &movie);
    } else if (dsc->src_type == LV_IMAGE_SRC_FILE) {
        is_ours = gsrt_lv_read_file_header(&dsc->file, &movie);
    }
    if (!is_ours) return LV_RESULT_INVALID;
    const lv_color_format_t format = gsrt_lv_color_format(movie.format);
    header->magic = LV_IMAGE_HEADER_MAGIC;
    header->cf = (uint8_t)format;
    header->w = movie.width;
    header->h = movie.height;
    header->stride = (uint16_t)lv_draw_buf_width_to_stride(movie.width, format);
    return LV_RESULT_OK;
}

// Returns how many rows are decoded at a time.
static inline uint32_t gsrt_lv_rows_at_once(const gsrt_movie_header *movie) {
    const uint32_t rows =
        GRIDSPRITE_LV_ROWS_BYTES / (movie->width * gsrt_value_bytes(movie->format));
    return rows < 1 ? 1 : rows < movie->height ? rows : movie->height;
}

// Decodes `count` rows into the image's buffer, which it makes if there is none yet.
static inline lv_result_t gsrt_lv_decode_rows(lv_image_decoder_dsc_t *dsc, int32_t first,
                                              uint32_t count) {
    gsrt_lv_picture *picture = (gsrt_lv_picture *)dsc->user_data;
    const gsrt_movie_header *movie = &picture->movie;
    const lv_color_format_t format = gsrt_lv_color_format(movie->format);
    if (!dsc->decoded) {
        dsc->decoded = lv_draw_buf_create(movie->width, gsrt_lv_rows_at_once(movie), format, 0);
    }
    lv_draw_buf_t *buffer = (lv_draw_buf_t *)(uintptr_t)dsc->decoded;
    if (!buffer) return LV_RESULT_INVALID;
    const size_t stride = buffer->header.stride;
    buffer->header.h = (uint16_t)count;

    gsrt_lv_seek_row(picture, first);
    for (size_t row = 0; row < count; ++row) {
        uint8_t *out = buffer->data + row * stride;
        for (unsigned x = 0; x < movie->width; ++x) {
            const uint32_t pixel = gsrt_lv_next_pixel(picture);
            if (format == LV_COLOR_FORMAT_RGB565 || format == LV_COLOR_FORMAT_RGB565A8) {
                ((uint16_t *)(void *)out)[x] = (uint16_t)(pixel >> 8);
            } else if (format != LV_COLOR_FORMAT_A8) {
                for (unsigned shift = 8; shift < 32; shift += 8) *out++ = (uint8_t)(pixel >> shift);
            }
            if (format == LV_COLOR_FORMAT_RGB565A8) {
                // Its alpha is a plane after all the colours.
                buffer->data[count * stride + row * (stride / 2) + x] = (uint8_t)pixel;
            } else if (movie->format & GSRT_FORMAT_ALPHA) {
                *out++ = (uint8_t)pixel;
            }
        }
        gsrt_lv_end_row(picture);
    }
    lv_draw_buf_flush_cache(buffer, NULL);
    return LV_RESULT_OK;
}

static inline void gsrt_lv_image_close(lv_image_decoder_t *decoder, lv_image_decoder_dsc_t *dsc) {
    (void)decoder;
    if (dsc->decoded) lv_draw_buf_destroy((lv_draw_buf_t *)(uintptr_t)dsc->decoded);
    if (dsc->user_data) gsrt_lv_close_picture((gsrt_lv_picture *)dsc->user_data);
    dsc->decoded = NULL;
    dsc->user_data = NULL;
}

static inline lv_result_t gsrt_lv_image_open(lv_image_decoder_t *decoder,
                                             lv_image_decoder_dsc_t *dsc) {
    const lv_image_dsc_t *image = (const lv_image_dsc_t *)dsc->src;
    gsrt_lv_picture *picture = dsc->src_type == LV_IMAGE_SRC_FILE
                                   ? gsrt_lv_open_picture_file((const char *)dsc->src)
                                   : gsrt_lv_open_picture(image->data, image->data_size);
    if (!picture) return LV_RESULT_INVALID;
    dsc->user_data = picture;
    // LVGL goes by the header that it was given, and a file may have changed since.
    const gsrt_movie_header *movie = &picture->movie;
    const bool is_as_described = movie->width == dsc->header.w && movie->height == dsc->header.h;
    if (is_as_described && gsrt_lv_rows_at_once(movie) < movie->height) return LV_RESULT_OK;
    if (is_as_described && gsrt_lv_decode_rows(dsc, 0, movie->height) == LV_RESULT_OK) {
        return LV_RESULT_OK;
    }
    gsrt_lv_image_close(decoder, dsc);
    return LV_RESULT_INVALID;
}

// Decodes the next rows of `wanted`. `decoded` holds the rows that were decoded last, if any were.
static inline lv_result_t gsrt_lv_image_area(lv_image_decoder_t *decoder,
                                             lv_image_decoder_dsc_t *dsc, const lv_area_t *wanted,
                                             lv_area_t *decoded) {
    const gsrt_movie_header *movie = &((gsrt_lv_picture *)dsc->user_data)->movie;
    const int32_t first = decoded->y1 == LV_COORD_MIN ? LV_MAX(wanted->y1, 0) : decoded->y2 + 1;
    const int32_t end = LV_MIN(wanted->y2 + 1, (int32_t)movie->height);
    (void)decoder;
    if (first >= end) return LV_RESULT_INVALID;
    const uint32_t count = LV_MIN(gsrt_lv_rows_at_once(movie), (uint32_t)(end - first));
    lv_area_set(decoded, 0, first, movie->width - 1, first + (int32_t)count - 1);
    return gsrt_lv_decode_rows(dsc, first, count);
}

static inline void gsrt_lv_add_decoder(void) {
    lv_image_decoder_t *decoder = lv_image_decoder_create();
    if (!decoder) return;
    gsrt_lv_parked = NULL; // Any that there was went with LVGL's last heap.
    decoder->name = "gridsprite";
    lv_image_decoder_set_info_cb(decoder, gsrt_lv_image_info);
    lv_image_decoder_set_open_cb(decoder, gsrt_lv_image_open);
    lv_image_decoder_set_get_area_cb(decoder, gsrt_lv_image_area);
    lv_image_decoder_set_close_cb(decoder, gsrt_lv_image_close);
}

#endif

#endif
