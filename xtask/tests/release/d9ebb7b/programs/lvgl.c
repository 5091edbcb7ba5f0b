// Prints every colour and picture that the `lvgl` format gives these projects and images.
//
// link: projects/harbour/out/lvgl/assets.c
// link: projects/harbour/out/options/ui.c
// link: convert/lvgl-1/stencil.c
// link: convert/lvgl-2/flame.c
// link: convert/lvgl-4/indexed.c
// link: convert/lvgl-alpha/boat.c
// link: convert/lvgl-opaque/direct.c

#include <stdio.h>

#include "projects/harbour/out/lvgl/assets.h"
#include "projects/harbour/out/options/ui.h"

extern const lv_image_dsc_t img_stencil;
extern const lv_image_dsc_t img_flame_0;
extern const lv_image_dsc_t img_flame_1;
extern const lv_image_dsc_t img_flame_2;
extern const lv_image_dsc_t img_flame_3;
extern const void *img_flame_frames[4];
extern const uint16_t img_flame_ms[4];
extern const lv_image_dsc_t img_indexed;
extern const lv_image_dsc_t img_boat;
extern const lv_image_dsc_t img_direct;

// Gives the RGB565 colour that LVGL draws, or -1 for none, whichever format the image has.
static long pixel(const lv_image_dsc_t *image, int x, int y) {
    const uint8_t *data = image->data;
    int format = image->header.cf, stride = image->header.stride;
    if (format == LV_COLOR_FORMAT_RGB565 || format == LV_COLOR_FORMAT_RGB565A8) {
        const uint8_t *alpha = data + stride * image->header.h + stride / 2 * y + x;
        if (format == LV_COLOR_FORMAT_RGB565A8 && *alpha < 128) return -1;
        return data[y * stride + 2 * x] | data[y * stride + 2 * x + 1] << 8;
    }
    int bpp = 1 << (format - LV_COLOR_FORMAT_I1);
    int byte = data[(4 << bpp) + y * stride + x * bpp / 8];
    const uint8_t *bgra = data + 4 * (byte >> (8 - bpp - x * bpp % 8) & ((1 << bpp) - 1));
    return bgra[3] < 128 ? -1 : bgra[2] >> 3 << 11 | bgra[1] >> 2 << 5 | bgra[0] >> 3;
}

static void describe(const lv_image_dsc_t *image) {
    for (int y = 0; y < (int)image->header.h; ++y) {
        printf(" /");
        for (int x = 0; x < (int)image->header.w; ++x) {
            long color = pixel(image, x, y);
            color < 0 ? printf(" .") : printf(" %lx", color);
        }
    }
}

#define NUMBER(name) printf(#name " %lx\n", (long)(name))
#define IMAGE(name) printf(#name); describe(&name); puts("")
#define ANIMATION(name) \
    for (size_t i = 0; i < sizeof name##_frames / sizeof(void *); ++i) { \
        printf(#name " %dms", name##_ms[i]); \
        describe(name##_frames[i]); \
        puts(""); \
    }

int main(void) {
    NUMBER(ASSETS_ROLE_WATER);
    NUMBER(ASSETS_ROLE_LIGHT_SQUARE);
    NUMBER(ASSETS_ROLE_DARK_SQUARE);
    NUMBER(ASSETS_ROLE_OUTLINE);
    NUMBER(ASSETS_ROLE_WHITE);
    NUMBER(ASSETS_ROLE_ACCENT);
    NUMBER(ASSETS_ROLE_TRIM);
    IMAGE(assets_crew_2_up_plain_0);
    IMAGE(assets_crew_2_up_plain_1);
    ANIMATION(assets_crew_2_up_plain);
    NUMBER(ASSETS_CREW_2_UP_PLAIN_DURATION_MS);
    IMAGE(assets_crew_2_up_konig_0);
    IMAGE(assets_crew_2_up_konig_1);
    ANIMATION(assets_crew_2_up_konig);
    NUMBER(ASSETS_CREW_2_UP_KONIG_DURATION_MS);
    IMAGE(assets_crew_gull_plain_0);
    IMAGE(assets_crew_gull_plain_1);
    ANIMATION(assets_crew_gull_plain);
    NUMBER(ASSETS_CREW_GULL_PLAIN_DURATION_MS);
    IMAGE(assets_crew_gull_konig_0);
    IMAGE(assets_crew_gull_konig_1);
    ANIMATION(assets_crew_gull_konig);
    NUMBER(ASSETS_CREW_GULL_KONIG_DURATION_MS);
    IMAGE(assets_type_boat);
    IMAGE(assets_type_buoy);
    IMAGE(assets_flags_flag);
    IMAGE(assets_marks_mark);
    IMAGE(assets_photos_soft);
    IMAGE(assets_photos_tile);
    NUMBER(UI_ROLE_WATER_DAY);
    NUMBER(UI_ROLE_LIGHT_SQUARE_DAY);
    NUMBER(UI_ROLE_DARK_SQUARE_DAY);
    NUMBER(UI_ROLE_OUTLINE_DAY);
    NUMBER(UI_ROLE_WHITE_DAY);
    NUMBER(UI_ROLE_ACCENT_DAY);
    NUMBER(UI_ROLE_TRIM_DAY);
    NUMBER(UI_ROLE_WATER_NIGHT);
    NUMBER(UI_ROLE_LIGHT_SQUARE_NIGHT);
    NUMBER(UI_ROLE_DARK_SQUARE_NIGHT);
    NUMBER(UI_ROLE_OUTLINE_NIGHT);
    NUMBER(UI_ROLE_WHITE_NIGHT);
    NUMBER(UI_ROLE_ACCENT_NIGHT);
    NUMBER(UI_ROLE_TRIM_NIGHT);
    IMAGE(ui_crew_2_up_plain_day_0);
    IMAGE(ui_crew_2_up_plain_day_1);
    ANIMATION(ui_crew_2_up_plain_day);
    NUMBER(UI_CREW_2_UP_PLAIN_DAY_DURATION_MS);
    IMAGE(ui_crew_2_up_plain_night_0);
    IMAGE(ui_crew_2_up_plain_night_1);
    ANIMATION(ui_crew_2_up_plain_night);
    NUMBER(UI_CREW_2_UP_PLAIN_NIGHT_DURATION_MS);
    IMAGE(ui_crew_gull_plain_day_0);
    IMAGE(ui_crew_gull_plain_day_1);
    ANIMATION(ui_crew_gull_plain_day);
    NUMBER(UI_CREW_GULL_PLAIN_DAY_DURATION_MS);
    IMAGE(ui_crew_gull_plain_night_0);
    IMAGE(ui_crew_gull_plain_night_1);
    ANIMATION(ui_crew_gull_plain_night);
    NUMBER(UI_CREW_GULL_PLAIN_NIGHT_DURATION_MS);
    IMAGE(img_stencil);
    IMAGE(img_flame_0);
    IMAGE(img_flame_1);
    IMAGE(img_flame_2);
    IMAGE(img_flame_3);
    ANIMATION(img_flame);
    IMAGE(img_indexed);
    IMAGE(img_boat);
    IMAGE(img_direct);
    return 0;
}
