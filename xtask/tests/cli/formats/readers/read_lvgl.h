// Reads the `lvgl` format as its page describes it.
#include "print.h"

static long pixel(const lv_image_dsc_t *image, int x, int y) {
    const uint8_t *data = image->data;
    unsigned width = image->header.w, stride = image->header.stride, size = stride * image->header.h;
    if (image->header.cf >= LV_COLOR_FORMAT_RGB565) {
        int has_alpha = image->header.cf == LV_COLOR_FORMAT_RGB565A8;
        assert(stride == 2 * width && image->data_size == size + has_alpha * size / 2);
        int alpha = has_alpha ? data[size + y * width + x] : 255;
        assert(alpha == 0 || alpha == 255);
        return alpha ? data[y * stride + 2 * x] | data[y * stride + 2 * x + 1] << 8 : CLEAR;
    }
    int bpp = 1 << (image->header.cf - LV_COLOR_FORMAT_I1);
    assert(stride == (width * bpp + 7) / 8 && image->data_size == (4u << bpp) + size);
    int byte = data[(4 << bpp) + y * stride + x * bpp / 8];
    const uint8_t *bgra = data + 4 * (byte >> (8 - bpp - x * bpp % 8) & ((1 << bpp) - 1));
    assert(bgra[3] == 0 || bgra[3] == 255);
    return bgra[3] ? bgra[2] >> 3 << 11 | bgra[1] >> 2 << 5 | bgra[0] >> 3 : CLEAR;
}

static void show(const void *source) {
    const lv_image_dsc_t *image = (const lv_image_dsc_t *)source;
    assert(image->header.magic == LV_IMAGE_HEADER_MAGIC && (uintptr_t)image->data % 4 == 0);
    PRINT(image->header.w, image->header.h, pixel(image, x, y))
}
