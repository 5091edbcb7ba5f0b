// Draws a scrolling map into strips of twenty rows.

#include "benchmark.h"
#include "c_map/assets.h"
#include "cameras.h"

enum { ROWS = 20 };

void draw(uint16_t *panel) {
    const gridsprite_map *map = assets_maps_maps[0];
    const uint16_t *inks = assets_maps_inks[ASSETS_DEFAULT_THEME];
    for (size_t at = 0; at < sizeof CAMERAS / sizeof *CAMERAS; ++at) {
        for (int top = 0; top < HEIGHT; top += ROWS) {
            const gridsprite_buffer strip = {panel + top * WIDTH, WIDTH, ROWS, 0, top},
                                    *to = &strip;
            // The optimiser cannot see which map it is, or where it goes.
            HIDE(to);
            HIDE(map);
            HIDE(inks);
            gridsprite_assets_maps_draw_map(to, map, GRIDSPRITE_ALL_LAYERS, inks, CAMERAS[at][0],
                                            CAMERAS[at][1], 0);
        }
    }
}
