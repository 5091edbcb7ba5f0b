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

static uint32_t field(const uint8_t *at) {
    return at[0] | at[1] << 8 | at[2] << 16 | (uint32_t)at[3] << 24;
}

static size_t lz4_count(const uint8_t **in, size_t count) {
    if (count == 15) do count += **in; while (*(*in)++ == 255);
    return count;
}

static void decompress(lv_image_dsc_t *image) {
    static uint32_t room[1024];
    uint8_t *start = (uint8_t *)room, *out = start;
    const uint8_t *in = image->data + 12, *end = image->data + image->data_size;
    int unit = image->header.cf >= LV_COLOR_FORMAT_RGB565 ? 2 : 1;
    assert(field(image->data + 4) == image->data_size - 12);
    while (in < end) {
        int control = *in++;
        if (field(image->data) == 1) {
            for (int at = 0; at < (control & 127) * unit; ++at) *out++ = in[control & 128 ? at : at % unit];
            in += control & 128 ? (control & 127) * unit : unit;
            continue;
        }
        assert(field(image->data) == 2);
        for (size_t left = lz4_count(&in, control >> 4); left; --left) *out++ = *in++;
        if (in == end) break;
        int distance = in[0] | in[1] << 8;
        in += 2;
        for (size_t left = lz4_count(&in, control & 15) + 4; left; --left, ++out) *out = out[-distance];
    }
    image->data_size = field(image->data + 8);
    assert(in == end && (size_t)(out - start) - image->data_size < (size_t)unit);
    image->data = start;
}

static void show(const void *source) {
    lv_image_dsc_t copy = *(const lv_image_dsc_t *)source, *image = &copy;
    if (image->header.flags & LV_IMAGE_FLAGS_COMPRESSED) decompress(image);
    assert(image->header.magic == LV_IMAGE_HEADER_MAGIC && (uintptr_t)image->data % 4 == 0);
    PRINT(image->header.w, image->header.h, pixel(image, x, y))
}
