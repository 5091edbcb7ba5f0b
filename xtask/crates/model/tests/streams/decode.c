// Decodes the cases that `c.rs` sends it, and writes out what the whole ones decode to.
//
// A case is six 32-bit numbers, and then as many bytes as the last of them says. Its bytes, its
// decoder and its output each get a heap block of exactly their size, for AddressSanitizer to
// guard.

#include "../../../runtime/tests/c/check.h"

#include "../../../runtime/c/player.h"

// The first number of a case.
enum { STREAM, DAMAGED_STREAM, MOVIE, DAMAGED_MOVIE };

#define EVERY_METHOD (GSRT_RLE | GSRT_LZ | GSRT_CONTEXT_COLORS | GSRT_CONTEXT(416))

static gsrt_stream *new_stream(void) {
    static uint8_t garbage[sizeof(GSRT_ANY_STREAM(EVERY_METHOD))];
    memset(garbage, 0xA5, sizeof garbage);
    return store(0, garbage, sizeof garbage);
}

// The numbers are its method, its width, the bits in a pixel, and how many bytes it decodes to.
static void decode(gsrt_options options, const uint32_t *numbers, const uint8_t *data,
                   uint32_t size, int is_damaged) {
    const gsrt_compressed frame = {data, NULL, (uint16_t)numbers[1], 1, 0, (uint8_t)numbers[0]};
    gsrt_stream *stream = new_stream();
    gsrt_open(options, stream, store(options, &frame, sizeof frame), 0, numbers[2]);
    // A whole stream must need no limit.
    if (is_damaged) stream->size = size;
    for (uint32_t left = numbers[3], count; left; left -= count) {
        count = 1 + (uint32_t)random_below(left < 200 ? (int)left : 200);
        uint8_t *out = malloc(count);
        gsrt_read(options, stream, out, count);
        if (!is_damaged) fwrite(out, 1, count, stdout);
        free(out);
    }
}

// The numbers are its width, its height and its frames, which are each played twice.
static void play(gsrt_options options, const uint32_t *numbers, const uint8_t *data, uint32_t size,
                 int is_damaged) {
    uint16_t inks[256];
    for (int value = 0; value < 256; ++value) inks[value] = (uint16_t)(value * INK_STEP);
    // A damaged movie may have values that its group has no inks for.
    const unsigned ink_count = is_damaged ? 3 : 256;
    const uint16_t *stored_inks = store(options, inks, 2 * ink_count);
    const gridsprite_movie movie = {data, size};
    gsrt_stream *stream = new_stream();
    gsrt_player player;
    const int can_play = gsrt_play(options, &player, store(options, &movie, sizeof movie), 1);
    if (!is_damaged) putchar(can_play);

    const size_t area = numbers[0] * numbers[1];
    const gridsprite_buffer screen = {calloc(area, 2), (int)numbers[0], (int)numbers[1], 5, -3};
    for (uint32_t frame = 0; frame < 2 * numbers[2]; ++frame) {
        const uint16_t ms = gsrt_next_frame(options, &player, stream);
        gridsprite_span span;
        while (
            gsrt_next_span(options, &player, stream, stored_inks, ink_count, BACKGROUND, &span)) {
            CHECK(can_play && span.x >= 0 && span.x + span.width <= player.movie.width);
            CHECK(span.y >= 0 && span.y < player.movie.height && span.width > 0);
            gsrt_draw_span(&screen, &span, 5, -3);
            if (is_damaged && !random_below(50)) break;
        }
        if (is_damaged || !can_play) continue;
        fwrite(&ms, 2, 1, stdout);
        fwrite(screen.pixels, 2, area, stdout);
    }
    free(screen.pixels);
}

int main(void) {
    static uint8_t bytes[1 << 20];
    uint32_t numbers[6];
    for (int index = 0; fread(numbers, sizeof numbers, 1, stdin) == 1; ++index) {
        const gsrt_options options = EVERY_METHOD | (random_below(2) ? GSRT_PROGMEM : 0);
        const uint32_t kind = numbers[0], size = numbers[5];
        CASE("case %d", index);
        CHECK(size <= sizeof bytes && fread(bytes, 1, size, stdin) == size);
        const uint8_t *data = size ? store(options, bytes, size) : NULL;
        if (kind == STREAM || kind == DAMAGED_STREAM) {
            decode(options, numbers + 1, data, size, kind == DAMAGED_STREAM);
        } else {
            play(options, numbers + 1, data, size, kind == DAMAGED_MOVIE);
        }
        free_stored();
    }
    return 0;
}
