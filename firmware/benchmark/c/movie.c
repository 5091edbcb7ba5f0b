// Plays a movie once through, into a frame buffer.

#include "benchmark.h"
#include "clip.h"

void draw(uint16_t *panel) {
    const gridsprite_buffer screen = {panel, WIDTH, HEIGHT, 0, 0};
    gridsprite_clip_player player;
    gridsprite_clip_play(&player, &clip_movie);
    do {
        gridsprite_clip_draw_next(&player, &screen, clip_inks[CLIP_DEFAULT_THEME], 0, 0, 0);
    } while (!gridsprite_clip_is_at_start(&player));
}
