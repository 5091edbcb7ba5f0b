// Shows the scene of scene.rs on a Game Boy Advance, with tiles of BITS bits a pixel.
#include "assets.h"

#define WORDS(address) ((volatile uint16_t *)(address))
#define DISPLAY_CONTROL WORDS(0x4000000)[0]
#define BACKGROUND_CONTROL WORDS(0x4000008)
#define COLORS WORDS(0x5000000)
#define TILES WORDS(0x6000000)
#define MAP(block) WORDS(0x6000000 + 0x800 * (block))
#define OBJECT_TILES WORDS(0x6010000)
#define OAM WORDS(0x7000000)
#define WORDS_IN_A_TILE (4 * BITS)

__asm__(".pushsection .init, \"ax\"\n .global _start\n_start: b main\n .org 0xB2\n .byte 0x96\n "
        ".popsection");

// This reads whole words, as a DMA would, so it needs the data to be aligned.
static void copy(volatile uint16_t *to, const void *from, size_t bytes) {
    for (size_t at = 0; at < bytes / 4; at++) {
        ((volatile uint32_t *)to)[at] = ((const volatile uint32_t *)from)[at];
    }
}

static void show_frame(const gridsprite_gba_object *object, int x, int y) {
    volatile uint16_t *entry = OAM;
    for (int at = 0; at < 128; at++) OAM[4 * at] = 0x200;
    for (; object->dy != GRIDSPRITE_GBA_END; object++, entry += 4) {
        entry[0] = object->attr0 | ((y += object->dy) & 0xFF);
        entry[1] = object->attr1 | ((x += object->dx) & 0x1FF);
        entry[2] = object->attr2;
    }
}

int main(void) {
    copy(TILES, assets_level_tiles, sizeof assets_level_tiles);
    copy(OBJECT_TILES, assets_cast_tiles, sizeof assets_cast_tiles);
    copy(COLORS, assets_level_palettes[ASSETS_THEME_NIGHT], sizeof assets_level_palettes[0]);
    copy(COLORS + 256, assets_cast_palettes[ASSETS_THEME_NIGHT], sizeof assets_cast_palettes[0]);
    copy(MAP(30), assets_level_level_0_map, sizeof assets_level_level_0_map);
    copy(MAP(31), assets_level_level_1_map, sizeof assets_level_level_1_map);
    for (int at = 0; at < ASSETS_LEVEL_ANIMATION_COUNT; at++) {
        const uint8_t *picture =
            assets_level_step_tiles + 8 * BITS * (assets_level_animation_start[at] + 1);
        copy(TILES + WORDS_IN_A_TILE * assets_level_animation_tile[at], picture, 8 * BITS);
    }
    show_frame(assets_cast_hero_frames[1], 50, 60);

#if BITS == 4
    // The glyph's paper is transparent, so the backdrop shows there if no tile is behind it.
    copy(TILES + WORDS_IN_A_TILE * ASSETS_LEVEL_TILE_COUNT,
         assets_text_tiles + 32 * (ASSETS_TEXT_GLYPH_COUNT - 1), 32);
    MAP(30)[0] = MAP(31)[0] = 0xF000 | ASSETS_LEVEL_TILE_COUNT;
    COLORS[0] = 0x7C00;
    COLORS[0xF0 + ASSETS_TEXT_INK] = 0x001F;
#endif

    // The lower number is in front.
    BACKGROUND_CONTROL[1] = 30 << 8 | (BITS == 8) << 7;
    BACKGROUND_CONTROL[0] = 31 << 8 | (BITS == 8) << 7;
    DISPLAY_CONTROL = 0x1340;
    for (;;) {
    }
}
