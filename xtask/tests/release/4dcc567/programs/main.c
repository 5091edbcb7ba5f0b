// Follows the pages on C, compression, fonts, maps and LVGL.
//
// link: projects/orchard/out/lvgl/ui.c

#include <stdint.h>
#include <stdio.h>

// These are Adafruit GFX's types.
typedef struct { uint16_t bitmapOffset; uint8_t width, height, xAdvance; int8_t xOffset, yOffset; } GFXglyph;
typedef struct { uint8_t *bitmap; GFXglyph *glyph; uint16_t first, last; uint8_t yAdvance; } GFXfont;

#include "convert/arduboy/hero.h"
#include "convert/xbm/badge.h"
#include "projects/orchard/out/c/assets.h"
#include "projects/orchard/out/c/assets_fonts.h"
#include "projects/orchard/out/lvgl/ui.h"

#define BYTES(array) \
    printf(#array); \
    for (size_t i = 0; i < sizeof(array); ++i) printf(" %02x", (array)[i]); \
    puts("")

enum { WIDTH = 12, HEIGHT = 6, SKY = 0x7DBD };
static uint16_t pixels[WIDTH * HEIGHT];
static gridsprite_buffer screen = { pixels, WIDTH, HEIGHT, 0, 0 };

static void clear(void) {
    for (int at = 0; at < WIDTH * HEIGHT; ++at) pixels[at] = SKY;
}

// Prints the screen, in which what is still sky is a dot, and clears it.
static void show(const char *name) {
    printf("%s", name);
    for (int at = 0; at < WIDTH * HEIGHT; ++at) {
        printf(at % WIDTH ? " " : " / ");
        pixels[at] == SKY ? printf(".") : printf("%x", pixels[at]);
    }
    puts("");
    clear();
}

static void sprites(void) {
    const uint16_t *inks = assets_fruit_inks[ASSETS_THEME_DUSK];
    gridsprite_assets_fruit_draw(&screen, &assets_fruit_apple_frames[1], inks, -1, 3, GRIDSPRITE_FLIP_X | GRIDSPRITE_FLIP_Y);
    gridsprite_assets_fruit_draw(&screen, &assets_fruit_apple_frames[0], inks, 6, 0, 0);
    show("apples");
    printf("%d %d %d %d\n", ASSETS_FRUIT_APPLE_PIVOT_X, ASSETS_FRUIT_APPLE_PIVOT_Y, BADGE_PIVOT_X, BADGE_PIVOT_Y);
    BYTES(badge_pixels);
    BYTES(badge_mask);
    BYTES(hero_plus_mask);
}

static void compressed(void) {
    gridsprite_assets_stream stream;
    gridsprite_assets_scenes_open(&stream, &assets_scenes_hill_frames[0]);
    for (screen.top = 0; screen.top < 2 * HEIGHT; screen.top += screen.height) {
        gridsprite_assets_scenes_draw_rows(&stream, &screen, assets_scenes_inks[ASSETS_THEME_DUSK], -4, 0, 0);
        show("strip");
    }
    screen.top = 0;

    uint8_t mask[3];
    gridsprite_assets_photos_open(&stream, &assets_photos_photo_frames[0]);
    gridsprite_assets_read16(&stream, pixels, WIDTH * HEIGHT);
    show("photo");
    gridsprite_assets_photos_open_mask(&stream, &assets_photos_photo_frames[0]);
    gridsprite_assets_read(&stream, NULL, 9);
    gridsprite_assets_read(&stream, mask, sizeof mask);
    BYTES(mask);
}

static void soft_alpha(void) {
    const uint16_t red = 0xF800;
    gridsprite_assets_lights_draw(&screen, &assets_lights_glow_frames[0], NULL, 0, 0, 0);
    gridsprite_assets_icons_draw(&screen, &assets_icons_dot_4_frames[0], assets_icons_inks[ASSETS_THEME_DAY], 4, 0, 0);
    gridsprite_assets_icons_draw(&screen, &assets_icons_dot_4_frames[0], &red, 8, 2, 0);
    show("soft");
    printf("%d %d\n", ASSETS_LIGHTS_ALPHA_BPP, ASSETS_ICONS_BPP);
    BYTES(assets_lights_glow_alpha);
}

// Draws as Adafruit GFX does, with the cursor in the last row above the baseline.
static void text(void) {
    int pen = 0, cursor = ASSETS_BODY_FONT_ASCENT - 1;
    for (const char *letter = "T\xE4"; *letter; ++letter) {
        const GFXglyph *glyph = &assets_body_font.glyph[(uint8_t)*letter - assets_body_font.first];
        for (int at = 0; at < glyph->width * glyph->height; ++at) {
            int x = pen + glyph->xOffset + at % glyph->width, y = cursor + glyph->yOffset + at / glyph->width;
            if (assets_body_font.bitmap[glyph->bitmapOffset + at / 8] >> (7 - at % 8) & 1) pixels[y * WIDTH + x] = 1;
        }
        pen += glyph->xAdvance;
    }
    show("text");
    printf("%d %d\n", ASSETS_BODY_FONT_LINE_HEIGHT, assets_body_font.yAdvance);
}

static void maps(void) {
    gridsprite_assets_levels_draw_map(&screen, &assets_levels_yard, GRIDSPRITE_ALL_LAYERS, assets_levels_inks[ASSETS_THEME_DAY], 0, 0, 150);
    show("yard");
    gridsprite_assets_levels_draw_map(&screen, &assets_levels_yard, ASSETS_LEVELS_LAYER_FRONT, assets_levels_inks[ASSETS_THEME_DUSK], 1, 1, 0);
    show("front");
    gridsprite_assets_screens_draw_map(&screen, &assets_screens_title, GRIDSPRITE_ALL_LAYERS, assets_screens_inks[ASSETS_THEME_DUSK], 0, 0, 0);
    show("title");
    gridsprite_assets_rooms_draw_map(&screen, &assets_rooms_pond, GRIDSPRITE_ALL_LAYERS, assets_rooms_inks[ASSETS_THEME_DUSK], 0, 0, 100);
    show("pond");

    const assets_levels_tile *wall = gridsprite_assets_levels_tile_at(&assets_levels_yard, ASSETS_LEVELS_LAYER_GROUND, 3, 5);
    const assets_levels_tile *none = gridsprite_assets_levels_tile_at(&assets_levels_yard, ASSETS_LEVELS_LAYER_GROUND, 0, 0);
    printf("%d %d %d %d\n", (int)wall->id, wall->solid, wall->has_class, none == NULL);
    const assets_levels_class_door *door = gridsprite_assets_levels_as_door(&assets_levels_yard.objects[1]);
    printf("%d %d %d\n", (int)door->key, door->locked, gridsprite_assets_levels_as_door(&assets_levels_yard.objects[0]) == NULL);
}

static void lvgl(void) {
    for (ui_lv_theme_t theme = UI_LV_THEME_DAY; theme < UI_LV_THEMES; ++theme) {
        const lv_image_dsc_t *second = ui_lv_fruit_apple_frames[theme][1];
        printf("%lx %dx%d\n", (unsigned long)ui_lv_role_sky[theme], second->header.w, second->header.h);
    }
    printf("%d %d %d\n", UI_LV_DEFAULT_THEME, (int)ui_body_font.line_height, (int)ui_body_font.base_line);
}

int main(void) {
    clear();
    sprites();
    compressed();
    soft_alpha();
    text();
    maps();
    lvgl();
    return 0;
}
