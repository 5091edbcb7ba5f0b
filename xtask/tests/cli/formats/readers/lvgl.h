// As much of LVGL 9's image descriptor as generated code names.
#ifndef LVGL_H
#define LVGL_H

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

#endif
