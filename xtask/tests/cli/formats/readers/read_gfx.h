// Draws a GFXfont from its layout.
#include "page.h"

typedef struct { uint16_t offset; uint8_t width, height, advance; int8_t left, top; } GFXglyph;
typedef struct { uint8_t *bitmap; GFXglyph *glyph; uint16_t first, last; uint8_t line_height; } GFXfont;

static inline void write_gfx(const GFXfont *font, const uint32_t *text, int cursor_y) {
    for (int pen = 0; *text; ++text) {
        assert(*text >= font->first && *text <= font->last);
        const GFXglyph *glyph = &font->glyph[*text - font->first];
        bits_t bits = { font->bitmap + glyph->offset, 0 };
        for (int at = 0; at < glyph->width * glyph->height; ++at) {
            int y = cursor_y + glyph->top + at / glyph->width;
            ink(pen + glyph->left + at % glyph->width, y, 255 * take_high_first(&bits, 1));
        }
        pen += glyph->advance;
    }
}

#define write_text(font, text) write_gfx(font, text, ASSETS_F_FONT_ASCENT - 1)
