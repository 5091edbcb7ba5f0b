// Declares the parts of LVGL 9's images and fonts that generated code uses.
#ifndef LVGL_H
#define LVGL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LV_IMAGE_HEADER_MAGIC 0x19
#define LV_IMAGE_FLAGS_COMPRESSED 0x08

// A program's own settings.
#ifdef __has_include
#if __has_include("lv_conf.h")
#include "lv_conf.h"
#endif
#endif
#ifndef LV_USE_LZ4
#define LV_USE_LZ4 LV_USE_LZ4_INTERNAL
#endif

enum {
    LV_COLOR_FORMAT_I1 = 0x07,
    LV_COLOR_FORMAT_I2,
    LV_COLOR_FORMAT_I4,
    LV_COLOR_FORMAT_I8,
    LV_COLOR_FORMAT_RGB565 = 0x12,
    LV_COLOR_FORMAT_RGB565A8 = 0x14
};

typedef struct {
    struct { uint8_t magic, cf; uint16_t flags, w, h, stride; } header;
    uint32_t data_size;
    const uint8_t *data;
    const void *reserved;
} lv_image_dsc_t;

#define LV_ATTRIBUTE_LARGE_CONST

enum { LV_FONT_FMT_TXT_CMAP_FORMAT0_TINY = 2, LV_FONT_FMT_TXT_CMAP_SPARSE_TINY };
enum { LV_FONT_FMT_TXT_PLAIN, LV_FONT_FMT_TXT_COMPRESSED, LV_FONT_FMT_TXT_COMPRESSED_NO_PREFILTER };

typedef struct {
    uint32_t bitmap_index;
    uint16_t adv_w;
    uint8_t box_w, box_h;
    int8_t ofs_x, ofs_y;
} lv_font_fmt_txt_glyph_dsc_t;

typedef struct {
    uint32_t range_start;
    uint16_t range_length, glyph_id_start;
    const uint16_t *unicode_list;
    uint16_t list_length, type;
} lv_font_fmt_txt_cmap_t;

typedef struct {
    const void *glyph_ids;
    const int8_t *values;
    int32_t pair_cnt, glyph_ids_size;
} lv_font_fmt_txt_kern_pair_t;

typedef struct {
    const int8_t *class_pair_values;
    const uint8_t *left_class_mapping, *right_class_mapping;
    uint8_t left_class_cnt, right_class_cnt;
} lv_font_fmt_txt_kern_classes_t;

typedef struct {
    const uint8_t *glyph_bitmap;
    const lv_font_fmt_txt_glyph_dsc_t *glyph_dsc;
    const lv_font_fmt_txt_cmap_t *cmaps;
    const void *kern_dsc;
    uint16_t kern_scale, cmap_num, bpp, kern_classes, bitmap_format;
} lv_font_fmt_txt_dsc_t;

typedef struct lv_font_glyph_dsc_t lv_font_glyph_dsc_t;

typedef struct lv_font_t {
    bool (*get_glyph_dsc)(const struct lv_font_t *, lv_font_glyph_dsc_t *, uint32_t, uint32_t);
    void (*get_glyph_bitmap)(void);
    int32_t line_height, base_line;
    int8_t underline_position, underline_thickness;
    const void *dsc;
    const struct lv_font_t *fallback;
} lv_font_t;

#ifndef LV_FONT_DEFAULT
#define LV_FONT_DEFAULT NULL
#endif

#ifdef __cplusplus
extern "C" {
#endif
bool lv_font_get_glyph_dsc_fmt_txt(const lv_font_t *, lv_font_glyph_dsc_t *, uint32_t, uint32_t);
void lv_font_get_bitmap_fmt_txt(void);
#ifdef __cplusplus
}
#endif

#endif
