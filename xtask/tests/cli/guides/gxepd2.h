// Models two panels behind GxEPD2. Each call must fill its panel, and prints the middle pixel's ink.
#include <assert.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// The 2.9-inch panel of three inks, whose memory is upright.
static void write_image(const uint8_t *black, const uint8_t *red, int x, int y, int width, int height,
                        bool invert, bool mirror, bool is_in_flash) {
    assert(x == 0 && y == 0 && width == 128 && height == 296 && !invert && !mirror && is_in_flash);
    int middle = 148 * 16 + 8;
    printf("%s", !(red[middle] & 0x80) ? "red" : !(black[middle] & 0x80) ? "black" : "white");
}

// The 7.3-inch Spectra 6. Without `invert`, its driver takes the codes for those of a seven-ink panel.
static void write_native(const uint8_t *pixels, const uint8_t *unused, int x, int y, int width, int height,
                         bool invert, bool mirror, bool is_in_flash) {
    static const char *const own[] = { "black", "white", "yellow", "red", "none", "blue", "green" };
    static const char *const seven[] = { "black", "white", "green", "blue", "red", "yellow", "none" };
    assert(!unused && x == 0 && y == 0 && width == 800 && height == 480 && !mirror && is_in_flash);
    printf("%s", (invert ? own : seven)[pixels[240 * 400 + 200] >> 4]);
}

static void refresh(void) {}

static const struct {
    __typeof__(write_image) *writeImage;
    __typeof__(write_native) *writeNative;
    __typeof__(refresh) *refresh;
} display = { write_image, write_native, refresh };
