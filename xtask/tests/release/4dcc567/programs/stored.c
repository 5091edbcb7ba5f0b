// Reads the streams in `stored/` with today's decoders, and compares them with the plain pictures.

#include <stdio.h>
#include <string.h>

#include "projects/orchard/out/decoders/assets.h"

typedef void opener(gridsprite_assets_stream *, const assets_compressed *);

static uint8_t file[512];
static gridsprite_assets_stream stream;

// Points a frame at a stored file. Its second stream, if any, starts at `second`, as index.json says.
static assets_compressed load(const char *path, assets_compressed frame, int second) {
    FILE *input = fopen(path, "rb");
    printf("%s: %d bytes", path, (int)fread(file, 1, sizeof file, input));
    fclose(input);
    frame.data = file;
    frame.mask = second ? file + second : NULL;
    return frame;
}

static void compare(opener *open, const assets_compressed *frame, const uint8_t *plain, uint32_t size) {
    uint8_t decoded[512];
    open(&stream, frame);
    gridsprite_assets_read(&stream, decoded, size);
    printf(", %d %s", (int)size, memcmp(decoded, plain, size) ? "differ" : "agree");
}

static void compare16(opener *open, const assets_compressed *frame, const uint16_t *plain, uint32_t size) {
    uint16_t decoded[256];
    open(&stream, frame);
    gridsprite_assets_read16(&stream, decoded, size / 2);
    printf(", %d %s", (int)size, memcmp(decoded, plain, size) ? "differ" : "agree");
}

#define HILL(method) \
    frame = load("stored/hill-" #method ".bin", assets_hill_##method##_hill_frames[0], 0); \
    compare(gridsprite_assets_hill_##method##_open, &frame, assets_hill_hill_pixels, sizeof assets_hill_hill_pixels); \
    puts("")
#define PHOTO(method, mask) \
    frame = load("stored/photo-" #method ".bin", assets_photo_##method##_photo_frames[0], mask); \
    compare16(gridsprite_assets_photo_##method##_open, &frame, assets_photo_photo_pixels, sizeof assets_photo_photo_pixels); \
    compare(gridsprite_assets_photo_##method##_open_mask, &frame, assets_photo_photo_mask, sizeof assets_photo_photo_mask); \
    puts("")
#define GLOW(method, alpha) \
    frame = load("stored/glow-" #method ".bin", assets_glow_##method##_glow_frames[0], alpha); \
    compare(gridsprite_assets_glow_##method##_open, &frame, assets_glow_glow_pixels, sizeof assets_glow_glow_pixels); \
    compare(gridsprite_assets_glow_##method##_open_mask, &frame, assets_glow_glow_alpha, sizeof assets_glow_glow_alpha); \
    puts("")

int main(void) {
    assets_compressed frame;
    HILL(rle);
    HILL(lz);
    PHOTO(rle, 169);
    PHOTO(lz, 54);
    GLOW(rle, 37);
    GLOW(lz, 31);
    return 0;
}
