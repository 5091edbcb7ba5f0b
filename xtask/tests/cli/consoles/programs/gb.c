// Shows the scene of scene.rs on a Game Boy, or with COLOR on a Game Boy Color.
#include <string.h>

#include "assets.h"

#define REGISTER(address) (*(volatile uint8_t *)(address))
#define LCDC REGISTER(0xFF40)
#define LY REGISTER(0xFF44)
#define VRAM_BANK REGISTER(0xFF4F)
#define TILES ((uint8_t *)0x8000)
#define MAP ((uint8_t *)0x9800)
#define OAM ((uint8_t *)0xFE00)

// The backgrounds have the first tiles, then come the font's, and the objects have the last.
#define GLYPH_TILE ASSETS_LEVEL_TILE_COUNT
#define OBJECT_TILE 224
_Static_assert(GLYPH_TILE < OBJECT_TILE && ASSETS_CAST_TILE_COUNT <= 32, "the tiles must fit");

static void copy_map(const uint8_t *cells) {
    for (uint8_t row = 0; row < ASSETS_LEVEL_LEVEL_ROWS; row++) {
        memcpy(MAP + 32 * row, cells + ASSETS_LEVEL_LEVEL_COLUMNS * row,
               ASSETS_LEVEL_LEVEL_COLUMNS);
    }
}

#ifdef COLOR
// `index` is the register that chooses a byte of the palettes, and the next one takes the byte.
static void set_colors(uint16_t index, uint8_t first, const uint16_t *colors, uint8_t count) {
    REGISTER(index) = 0x80 | 2 * first;
    for (uint8_t at = 0; at < 2 * count; at++) REGISTER(index + 1) = ((const uint8_t *)colors)[at];
}

static void set_palettes_and_text(void) {
    static const uint16_t red_on_blue[4] = {0x7C00, 0, 0, 0x001F};
    set_colors(0xFF68, 0, assets_level_palettes[ASSETS_THEME_NIGHT],
               4 * ASSETS_LEVEL_PALETTE_COUNT);
    set_colors(0xFF6A, 0, assets_cast_palettes[ASSETS_THEME_NIGHT], 4 * ASSETS_CAST_PALETTE_COUNT);
    set_colors(0xFF68, 4 * 7, red_on_blue, 4);
    memcpy(TILES + 16 * GLYPH_TILE, assets_text_tiles + 16 * (ASSETS_TEXT_GLYPH_COUNT - 1), 16);
    MAP[0] = GLYPH_TILE;
    VRAM_BANK = 1;
    copy_map(assets_level_level_attrmap);
    MAP[0] = 7;
}
#else
static void set_palettes_and_text(void) {
    REGISTER(0xFF47) = assets_level_palettes[ASSETS_THEME_DAY][0];
    for (uint8_t at = 0; at < ASSETS_CAST_PALETTE_COUNT; at++) {
        REGISTER(0xFF48 + at) = assets_cast_palettes[ASSETS_THEME_DAY][at];
    }
}
#endif

static void show_second_steps(void) {
    for (uint8_t at = 0; at < ASSETS_LEVEL_ANIMATION_COUNT; at++) {
        const uint8_t *picture =
            assets_level_step_tiles + 16 * (assets_level_animation_start[at] + 1);
        memcpy(TILES + 16 * assets_level_animation_tile[at], picture, 16);
    }
}

// The hardware puts the screen's corner at (8, 16).
static void show_frame(const gridsprite_gb_object *object, uint8_t x, uint8_t y) {
    uint8_t *entry = OAM;
    for (uint8_t at = 0; at < 160; at++) OAM[at] = 0;
    for (; object->dy != GRIDSPRITE_GB_END; object++) {
        y += object->dy;
        x += object->dx;
        *entry++ = y + 16;
        *entry++ = x + 8;
        *entry++ = OBJECT_TILE + object->dtile;
        *entry++ = object->props;
    }
}

void main(void) {
    while (LY < 144) {
    }
    LCDC = 0;
    memcpy(TILES, assets_level_tiles, sizeof assets_level_tiles);
    memcpy(TILES + 16 * OBJECT_TILE, assets_cast_tiles, sizeof assets_cast_tiles);
    copy_map(assets_level_level_tilemap);
    show_second_steps();
    show_frame(assets_cast_hero_frames[1], 50, 60);
    set_palettes_and_text();
    REGISTER(0xFF42) = 0;
    LCDC = ASSETS_CAST_OBJECT_HEIGHT == 16 ? 0x97 : 0x93;
    for (;;) {
    }
}
