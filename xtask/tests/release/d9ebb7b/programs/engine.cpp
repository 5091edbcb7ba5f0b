// Prints what PixelRoot32 would draw of the `pixelroot32` outputs, in each theme.

#include <cstdio>
#include <initializer_list>

#include "convert/engine-1/stencil.h"
#include "convert/engine-2/strip.h"
#include "convert/engine/boat.h"
#include "projects/harbour/out/engine/assets.h"
#include "projects/harbour/out/engine/one.h"
#include "projects/harbour/out/engine/two.h"

using namespace pixelroot32::graphics;

static const uint16_t *palette;

static unsigned rgb565(Color color) { return palette[static_cast<int>(color)]; }

template <typename Packed> static void describe(const Packed &sprite, int bpp) {
    int stride = (sprite.width * bpp + 7) / 8;
    for (int y = 0; y < sprite.height; ++y) {
        printf(" /");
        for (int x = 0; x < sprite.width; ++x) {
            int value = sprite.data[y * stride + x * bpp / 8] >> x * bpp % 8 & ((1 << bpp) - 1);
            value ? printf(" %x", rgb565(sprite.palette[value])) : printf(" .");
        }
    }
}

static void describe(const Sprite4bpp &sprite) { describe(sprite, 4); }
static void describe(const Sprite2bpp &sprite) { describe(sprite, 2); }
static void describe(const Sprite &sprite) {
    for (int y = 0; y < sprite.height; ++y) printf(" %x", sprite.data[y]);
}

#define SPRITE(name) printf(#name); describe(name); puts("")
#define COLOR(name) printf(#name " %x\n", rgb565(name))

int main() {
    for (assets_theme theme : {ASSETS_THEME_DAY, ASSETS_THEME_NIGHT, ASSETS_THEME_DUSK_NIGHT}) {
        auto palettes = assets_set_theme(theme);
        palette = palettes.background;
        COLOR(ASSETS_ROLE_WATER);
        palette = palettes.sprite;
        COLOR(ASSETS_ROLE_TRIM);
        SPRITE(ASSETS_CREW_GULL_PLAIN_SPRITE[1]);
        SPRITE(ASSETS_CREW_2_UP_KONIG_X2_SPRITE[0]);
        palette = ASSETS_WALLS_SKIN_PALETTES[theme];
        SPRITE(ASSETS_WALLS_TILE_SPRITE);
    }
    printf("%d %d %x\n", ASSETS_CREW_GULL_MS[0], ASSETS_CREW_GULL_MS[1], ASSETS_PALETTE_DUSK[2]);

    palette = one_set_theme(ONE_THEME_DAY).sprite;
    COLOR(ONE_MARKS_SKIN[1]);
    SPRITE(ONE_MARKS_MARK_SPRITE);
    palette = two_set_theme(TWO_THEME_NIGHT).sprite;
    SPRITE(TWO_PIECES_KNIGHT_WHITE_SPRITE);

    palette = boat_set_theme(BOAT_THEME_DEFAULT).sprite;
    SPRITE(BOAT_SPRITE);
    SPRITE(BOAT_X2_SPRITE);
    palette = strip_set_theme(STRIP_THEME_DEFAULT).sprite;
    SPRITE(STRIP_SPRITE);
    SPRITE(STENCIL_SPRITE);
}
