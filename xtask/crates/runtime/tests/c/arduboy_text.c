// Tests printing on an Arduboy's screen, with a font whose glyphs are solid boxes.

#include "check.h"

#include "../../c/arduboy_text.h"

enum { WIDTH = 128, HEIGHT = 64, LINE_HEIGHT = 12 };

// clang-format off
static const uint8_t font_bytes[] = {
    3, 0, LINE_HEIGHT,
    0x00, 0x00, 31, 0, 0, 0, 2,    // The replacement is the dot.
    0x41, 0x00, 34, 0, 0xFF, 1, 4, // A is the box, one pixel left and one down.
    0xE4, 0x00, 31, 0, 0, 5, 3,    // U+00E4 is the dot, five pixels down.
    0xAC, 0x20, 31, 0, 1, 0xFE, 5, // U+20AC is the dot, one pixel right and two up.
    1, 1, 0x01,                    // The dot.
    2, 10, 0xFF, 0xFF, 0x03, 0x03, // The box, of 2 x 10 pixels.
};
// clang-format on

// The last character has four bytes, and the font lacks it.
static const char text[] = "A\xC3\xA4\xE2\x82\xAC\nA\xF0\x9F\x98\x80";
// The x, y, width and height of each glyph of that text.
static const int boxes[][4] = {
    {-1, 1, 2, 10}, {4, 5, 1, 1}, {8, -2, 1, 1}, {-1, 13, 2, 10}, {4, 12, 1, 1}};

static int is_ink(int x, int y) {
    for (int each = 0; each < COUNT(boxes); ++each) {
        const int *box = boxes[each];
        if (x >= box[0] && x < box[0] + box[2] && y >= box[1] && y < box[1] + box[3]) return 1;
    }
    return 0;
}

static void check_at(int left, int top, uint8_t color) {
    const uint8_t *font = store(GSRT_PROGMEM, font_bytes, sizeof font_bytes);
    uint8_t blank[WIDTH * HEIGHT / 8];
    memset(blank, color ? 0 : 0xFF, sizeof blank);
    uint8_t *screen = store(0, blank, sizeof blank), *other = store(0, blank, sizeof blank);
    CASE("at (%d, %d) in colour %d", left, top, color);

    CHECK(gridsprite_arduboy_print(screen, font, left, top, store(0, text, sizeof text), color) ==
          left + 6);
    for (int at = 0; at < WIDTH * HEIGHT; ++at) {
        int x = at % WIDTH, y = at / WIDTH;
        int is_lit = screen[y / 8 * WIDTH + x] >> y % 8 & 1;
        CHECK((is_lit == color) == is_ink(x - left, y - top));
    }

    const char *in_flash = store(GSRT_PROGMEM, text, sizeof text);
    CHECK(gridsprite_arduboy_print_P(other, font, left, top, in_flash, color) == left + 6);
    CHECK(memcmp(screen, other, sizeof blank) == 0);
    CHECK(gridsprite_arduboy_print(NULL, font, left, top, "A\xE2\x82\xAC", color) == left + 9);
    // Text that ends in the middle of a character is not read past its end.
    CHECK(gridsprite_arduboy_print(NULL, font, 0, 0, store(0, "\xE2\x82", 3), color) == 2);
    free_stored();
}

int main(void) {
    static const int lefts[] = {-9, -8, 0, 1, 60, WIDTH - 9, WIDTH - 8, WIDTH, WIDTH + 1};
    for (int each = 0; each < COUNT(lefts); ++each) {
        for (int top = -24; top <= HEIGHT + 2; ++top)
            check_at(lefts[each], top, (uint8_t)(top & 1));
    }
    return 0;
}
