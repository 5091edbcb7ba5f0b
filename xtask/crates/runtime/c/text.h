// Measures UTF-8 text, and draws it by blending its glyphs into a buffer.

#ifndef GSRT_TEXT_H
#define GSRT_TEXT_H

#include "buffer.h"
#include "color.h"
#include "geometry.h"
#include "glyph_model.h"
#include "text_font.h"

// Stands for bytes that are not UTF-8. No font has it, so it shows as the replacement glyph.
#define GSRT_NO_CHARACTER UINT32_C(0x110000)

// How a glyph's pixels are stored. In a font with colours, they start with two bits that say so.
enum { GSRT_TEXT_PLAIN, GSRT_TEXT_RGB565, GSRT_TEXT_RGB888 };

// Where a glyph is drawn: its top left corner in the buffer, and how much it is enlarged.
typedef struct {
    const gridsprite_buffer *to;
    int32_t x, y, scale;
} gsrt_glyph_place;

// Decodes one character, and moves past it. It never moves past a NUL that cuts a character short.
static inline uint32_t gsrt_text_next(gsrt_options options, const uint8_t **text) {
    const uint32_t lead = gsrt_byte(options, *text);
    ++*text;
    if (lead < 0x80) return lead;
    if (lead < 0xC2 || lead > 0xF4) return GSRT_NO_CHARACTER;
    const unsigned more = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    uint32_t character = lead & (0x3Fu >> more);
    for (unsigned at = 0; at < more; ++at, ++*text) {
        const unsigned byte = gsrt_byte(options, *text);
        if ((byte & 0xC0) != 0x80) return GSRT_NO_CHARACTER;
        character = character << 6 | (byte & 0x3F);
    }
    const uint32_t least = more == 3 ? UINT32_C(0x10000) : more == 2 ? 0x800 : 0x80;
    return character < least ? GSRT_NO_CHARACTER : character;
}

// Paints one column of a glyph, for `rows` rows from `row` down.
static inline void gsrt_paint_glyph(gsrt_options options, const gsrt_glyph_place *place,
                                    int32_t column, int32_t row, int32_t rows, uint16_t color,
                                    unsigned alpha) {
    const gridsprite_buffer *to = place->to;
    const int32_t left = place->x + column * place->scale, right = left + place->scale;
    const int32_t top = place->y + row * place->scale, bottom = top + rows * place->scale;
    for (int32_t y = top < 0 ? 0 : top; y < bottom && y < to->height; ++y) {
        uint16_t *line = to->pixels + (size_t)y * (size_t)to->width;
        for (int32_t x = left < 0 ? 0 : left; x < right && x < to->width; ++x)
            gsrt_paint(options, line + x, color, alpha);
    }
}

// Draws a glyph of coverage. A compressed row starts with a 1 for each time that it repeats, and
// then a 0. If it is smooth, each pixel is a 0 for the level before, or a 1 and a new level.
static inline void gsrt_draw_plain_glyph(gsrt_options options, const gridsprite_font *font,
                                         const gsrt_text_glyph *glyph, gsrt_text_bits *bits,
                                         const gsrt_glyph_place *place, uint16_t color) {
    const unsigned gain = 255 / ((1u << font->bpp) - 1);
    const int has_runs = font->compression && font->bpp > 1;
    for (int32_t row = 0, rows; row < glyph->height; row += rows) {
        rows = 1;
        while (font->compression && gsrt_text_take(options, bits, 1)) ++rows;
        unsigned level = 0;
        for (int32_t column = 0; column < glyph->width; ++column) {
            if (!has_runs || gsrt_text_take(options, bits, 1))
                level = (unsigned)gsrt_text_take(options, bits, font->bpp);
            if (level) gsrt_paint_glyph(options, place, column, row, rows, color, level * gain);
        }
    }
}

static inline uint8_t gsrt_text_byte_in_ram(void *context) {
    return *((gsrt_text_bits *)context)->next++;
}

static inline uint8_t gsrt_text_byte_in_flash(void *context) {
    const uint8_t *at = ((gsrt_text_bits *)context)->next++;
    return gsrt_byte(GSRT_PROGMEM, at);
}

// Draws a modelled glyph of coverage. Its stream starts at the first byte that `bits` has not read.
static inline void gsrt_draw_modelled_glyph(gsrt_options options, const gridsprite_font *font,
                                            const gsrt_text_glyph *glyph, gsrt_text_bits bits,
                                            const gsrt_glyph_place *place, uint16_t color) {
    const gsrt_glyph_source source =
        options & GSRT_PROGMEM ? gsrt_text_byte_in_flash : gsrt_text_byte_in_ram;
    gsrt_glyph_decoder band;
    gsrt_glyph_open(&band, font->data + font->pixels, font->bpp, (unsigned)glyph->width,
                    (unsigned)glyph->height, source, &bits);
    const unsigned gain = 255u / band.top_level;
    while (gsrt_glyph_next_band(options, &band)) {
        // Rows below the buffer are decoded only to reach a further strip.
        const int is_below = place->y + (int32_t)band.y * place->scale >= place->to->height;
        if (is_below && band.x + band.columns == band.width) return;
        for (unsigned x = 0; x < band.columns; ++x) {
            if (!band.levels[x]) continue;
            gsrt_paint_glyph(options, place, (int32_t)(band.x + x), (int32_t)band.y,
                             (int32_t)band.rows, color, band.levels[x] * gain);
        }
    }
}

// Reads the next colour of a glyph: a 0 and a step for each channel, or a 1 and a new value for
// each. `levels` holds red, green and blue as they are stored.
static inline uint16_t gsrt_text_next_color(gsrt_options options, gsrt_text_bits *bits,
                                            uint32_t kind, unsigned *levels) {
    const uint32_t is_new = gsrt_text_take(options, bits, 1);
    for (int channel = 0; channel < 3; ++channel) {
        const unsigned width = kind != GSRT_TEXT_RGB565 ? 8 : channel == 1 ? 6 : 5;
        const unsigned read = (unsigned)gsrt_text_take(options, bits, is_new ? width : 3);
        levels[channel] = is_new ? read : (levels[channel] + read - 4) & ((1u << width) - 1);
    }
    const gsrt_rgb rgb = {levels[0], levels[1], levels[2]};
    if (kind != GSRT_TEXT_RGB565) return gsrt_narrow(options, rgb);
    return gsrt_ordered(options, (uint16_t)(rgb.red << 11 | rgb.green << 5 | rgb.blue));
}

// Draws a glyph that has colours of its own. A 0 repeats the pixel before. A 1 is followed by a 0
// for the same alpha, or by a 1 and a new alpha, and then by a colour unless that alpha is 0.
static inline void gsrt_draw_color_glyph(gsrt_options options, const gsrt_text_glyph *glyph,
                                         gsrt_text_bits *bits, uint32_t kind,
                                         const gsrt_glyph_place *place) {
    unsigned levels[3] = {0, 0, 0}, alpha = 0;
    uint16_t color = 0;
    for (int32_t row = 0; row < glyph->height; ++row) {
        for (int32_t column = 0; column < glyph->width; ++column) {
            if (gsrt_text_take(options, bits, 1)) {
                if (gsrt_text_take(options, bits, 1))
                    alpha = 17 * (unsigned)gsrt_text_take(options, bits, 4);
                if (alpha) color = gsrt_text_next_color(options, bits, kind, levels);
            }
            if (alpha) gsrt_paint_glyph(options, place, column, row, 1, color, alpha);
        }
    }
}

// Draws a glyph with the pen at a point of the screen, in the first row below the baseline.
static inline void gsrt_draw_glyph(gsrt_options options, const gridsprite_buffer *to,
                                   const gridsprite_font *font, const gsrt_text_glyph *glyph,
                                   uint16_t color, gridsprite_point pen, int32_t scale) {
    const int32_t x = pen.x + glyph->left * scale, y = pen.y - glyph->top * scale;
    if (GSRT_IS_OUTSIDE(to, x, y, glyph->width * scale, glyph->height * scale)) return;
    if (!glyph->width || !glyph->height) return;
    const gsrt_glyph_place place = {to, x - to->left, y - to->top, scale};
    gsrt_text_bits bits = gsrt_text_bits_at(options, font, font->pixels + glyph->offset, 0);
    const uint32_t kind = gsrt_text_take(options, &bits, font->has_colors ? 2 : 0);
    if (options & GSRT_MODELLED_TEXT && font->compression == GSRT_TEXT_MODELLED &&
        kind == GSRT_TEXT_PLAIN) {
        gsrt_draw_modelled_glyph(options, font, glyph, bits, &place, color);
    } else if (kind == GSRT_TEXT_PLAIN) {
        gsrt_draw_plain_glyph(options, font, glyph, &bits, &place, color);
    } else {
        gsrt_draw_color_glyph(options, glyph, &bits, kind, &place);
    }
}

// Lays out text from its top left corner, and draws it unless `to` is NULL. `text_options` says
// where the text is. Returns the box of its lines.
static inline gridsprite_rect gsrt_write(gsrt_options options, const gridsprite_buffer *to,
                                         const gridsprite_font *stored, const char *text,
                                         gsrt_options text_options, uint16_t color, int32_t x,
                                         int32_t y, int32_t scale) {
    gridsprite_font font;
    GSRT_LOAD(options, font, *stored);
    if (scale < 1) scale = 1;
    const int32_t line_height = font.line_height * scale;
    gridsprite_rect box = {x, y, 0, line_height};
    gridsprite_point pen = {x, y + font.ascent * scale};
    const uint8_t *rest = (const uint8_t *)text;
    uint32_t kerning_row = 0;
    for (;;) {
        const uint32_t character = gsrt_text_next(text_options, &rest);
        if (character == '\r' && gsrt_byte(text_options, rest) == '\n') continue;
        if (character && character != '\n') {
            const gsrt_text_glyph glyph = gsrt_text_glyph_of(options, &font, character);
            pen.x += gsrt_text_kerning(options, &font, kerning_row, glyph.column) * scale;
            if (to) gsrt_draw_glyph(options, to, &font, &glyph, color, pen, scale);
            pen.x += glyph.advance * scale;
            kerning_row = glyph.row;
            continue;
        }
        if (pen.x - x > box.width) box.width = pen.x - x;
        if (!character) return box;
        pen.x = x;
        pen.y += line_height;
        box.height += line_height;
        kerning_row = 0;
    }
}

#endif
