// Draws a font of u8g2's from its layout, and finds glyphs by its shortcuts.
#include "page.h"

enum { HEADER_BYTES = 23 };

static inline uint32_t word(const uint8_t *at) { return (uint32_t)at[0] << 8 | at[1]; }

static inline const uint8_t *find(const uint8_t *font, uint32_t code) {
    const uint8_t *at = font + HEADER_BYTES;
    if (code < 256) {
        at += code >= 'a' ? word(font + 19) : code >= 'A' ? word(font + 17) : 0;
        for (; at[0] != code; at += at[1]) assert(at[1] != 0);
        return at + 2;
    }
    const uint8_t *entry = at += word(font + 21);
    for (at += word(entry); word(entry + 2) < code; at += word(entry)) entry += 4;
    for (; word(at) != code; at += at[2]) assert(word(at) != 0);
    return at + 3;
}

static inline int take_signed(bits_t *bits, int count) { return take_low_first(bits, count) - (1 << (count - 1)); }

// Draws text, and returns where the pen ends.
static inline int write_u8g2(const uint8_t *font, const uint32_t *text, int pen, int baseline) {
    for (; *text; ++text) {
        bits_t bits = { find(font, *text), 0 };
        int width = take_low_first(&bits, font[4]);
        int height = take_low_first(&bits, font[5]);
        int left = pen + take_signed(&bits, font[6]);
        int top = baseline - take_signed(&bits, font[7]) - height;
        pen += take_signed(&bits, font[8]);
        for (int at = 0; at < width * height;) {
            int unset = take_low_first(&bits, font[2]);
            int set = take_low_first(&bits, font[3]);
            do {
                at += unset;
                for (int end = at + set; at < end; ++at) ink(left + at % width, top + at / width, 255);
            } while (take_low_first(&bits, 1));
        }
    }
    return pen;
}

#define write_text(font, text) write_u8g2(*(font), text, 0, ASSETS_F_FONT_ASCENT)
