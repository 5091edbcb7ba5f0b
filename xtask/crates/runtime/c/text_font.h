// Looks up the glyphs of a packed font that is part of the program, and the kerning between them.
//
// docs/reference/bin.md in gridsprite's repository specifies the data. Unlike an external font's
// file, it is trusted, so reading it takes no checks and no cache.

#ifndef GSRT_TEXT_FONT_H
#define GSRT_TEXT_FONT_H

#include "options.h"

// Describes a number that is stored as an offset from its least value.
typedef struct {
    int16_t least;
    uint8_t bits;
} gsrt_text_field;

// The values of a font's `compression`.
enum { GSRT_TEXT_UNCOMPRESSED, GSRT_TEXT_REPEATS, GSRT_TEXT_MODELLED };

// A font. All but its `ascent` and its `line_height` are internal.
typedef struct {
    const uint8_t *data;
    uint32_t records, kerning, pixels; // The byte at which each part of the data starts.
    uint32_t first_character;          // The first range is repeated here, since it is often ASCII.
    uint16_t first_count, ranges, replacement, columns, ascent, line_height;
    gsrt_text_field width, height, left, top, advance, amount;
    uint8_t character_bits, number_bits, offset_bits, row_bits, column_bits, record_bits, bpp;
    uint8_t compression, has_colors;
} gridsprite_font;

// Reads numbers of up to 25 bits, low bits first.
typedef struct {
    const uint8_t *next;
    uint32_t buffer;
    unsigned count;
} gsrt_text_bits;

// A glyph's record, unpacked. Its row and column of the kerning table count from 1.
typedef struct {
    uint32_t offset, row, column;
    int32_t width, height, left, top, advance;
} gsrt_text_glyph;

static inline uint32_t gsrt_text_take(gsrt_options options, gsrt_text_bits *bits, unsigned count) {
    for (; bits->count < count; bits->count += 8, ++bits->next)
        bits->buffer |= (uint32_t)gsrt_byte(options, bits->next) << bits->count;
    const uint32_t number = bits->buffer & ~(UINT32_MAX << count);
    bits->buffer >>= count;
    bits->count -= count;
    return number;
}

static inline int32_t gsrt_text_take_field(gsrt_options options, gsrt_text_bits *bits,
                                           gsrt_text_field field) {
    return field.least + (int32_t)gsrt_text_take(options, bits, field.bits);
}

// Starts reading `bit` bits after the start of byte number `byte`. `font` must be in RAM, here and
// in the functions below.
static inline gsrt_text_bits gsrt_text_bits_at(gsrt_options options, const gridsprite_font *font,
                                               uint32_t byte, uint32_t bit) {
    gsrt_text_bits bits = {font->data + byte + bit / 8, 0, 0};
    gsrt_text_take(options, &bits, bit % 8);
    return bits;
}

// Finds the number of a character's glyph by binary search, or else gives the replacement's.
static inline uint32_t gsrt_text_search(gsrt_options options, const gridsprite_font *font,
                                        uint32_t character) {
    if (character - font->first_character < font->first_count)
        return character - font->first_character;
    const uint32_t range_bits = (uint32_t)font->character_bits + font->number_bits;
    uint32_t low = 1, high = font->ranges;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        gsrt_text_bits bits = gsrt_text_bits_at(options, font, 0, middle * range_bits);
        const uint32_t first = gsrt_text_take(options, &bits, font->character_bits);
        if (character < first) {
            high = middle;
            continue;
        }
        const uint32_t number =
            gsrt_text_take(options, &bits, font->number_bits) + character - first;
        gsrt_text_take(options, &bits, font->character_bits);
        if (number < gsrt_text_take(options, &bits, font->number_bits)) return number;
        low = middle + 1;
    }
    return font->replacement;
}

static inline gsrt_text_glyph gsrt_text_glyph_of(gsrt_options options, const gridsprite_font *font,
                                                 uint32_t character) {
    const uint32_t start = gsrt_text_search(options, font, character) * font->record_bits;
    gsrt_text_bits bits = gsrt_text_bits_at(options, font, font->records, start);
    gsrt_text_glyph glyph;
    glyph.offset = gsrt_text_take(options, &bits, font->offset_bits);
    glyph.width = gsrt_text_take_field(options, &bits, font->width);
    glyph.height = gsrt_text_take_field(options, &bits, font->height);
    glyph.left = gsrt_text_take_field(options, &bits, font->left);
    glyph.top = gsrt_text_take_field(options, &bits, font->top);
    glyph.advance = gsrt_text_take_field(options, &bits, font->advance);
    glyph.row = gsrt_text_take(options, &bits, font->row_bits);
    glyph.column = gsrt_text_take(options, &bits, font->column_bits);
    return glyph;
}

// Returns the kerning between a glyph with this row of the table and the next, with this column.
static inline int32_t gsrt_text_kerning(gsrt_options options, const gridsprite_font *font,
                                        uint32_t row, uint32_t column) {
    if (!row || !column) return 0;
    const uint32_t start = ((row - 1) * font->columns + column - 1) * font->amount.bits;
    gsrt_text_bits bits = gsrt_text_bits_at(options, font, font->kerning, start);
    return gsrt_text_take_field(options, &bits, font->amount);
}

#endif
