// Reads an external font's file through the program's callback, and looks up its glyphs.
//
// The file is a header, the font's data, and the data's checksum. The header ends with that
// checksum too. The rest of the header is not read, since the generated code has its own copy.
// Nothing in the data is trusted. Names that start with `gsrt_` or `GSRT_` are internal.

#ifndef GSRT_FONT_FILE_H
#define GSRT_FONT_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GSRT_FONT_SIGNATURE 0x02465347u          // "GSF", and version 2.
#define GSRT_FONT_MODELLED_SIGNATURE 0x03465347u // "GSF", and version 3.
#define GSRT_FONT_HEADER_BYTES 64u
#define GSRT_FONT_BLOCK_BYTES 64u
#define GSRT_FONT_REMEMBERED 32u

typedef enum {
    GRIDSPRITE_FONT_OK,
    GRIDSPRITE_FONT_READ_FAILED, // The file cannot be opened, or the callback returned false.
    GRIDSPRITE_FONT_NOT_OPEN,    // The font was used before it was opened.
    GRIDSPRITE_FONT_NOT_A_FONT,  // The file does not start as an external font does.
    GRIDSPRITE_FONT_STALE,       // The file is not the one that was generated with this code.
    GRIDSPRITE_FONT_TRUNCATED,   // The file's end is missing.
    GRIDSPRITE_FONT_DAMAGED      // Some of the file's bytes have changed.
} gridsprite_font_status;

// Fills `buffer` with `length` bytes of the file from `offset` on, or else returns false. Both
// numbers are multiples of 4, `length` is at most 64, and `buffer` is aligned to 4 bytes.
typedef bool (*gridsprite_font_read)(void *context, uint32_t offset, void *buffer, uint32_t length);

// Describes a number that is stored as an offset from its least value.
typedef struct {
    int16_t least;
    uint8_t bits;
} gsrt_font_field;

// Describes a font's data, as the file's header does.
typedef struct {
    uint32_t length, checksum;
    uint32_t records, kerning, pixels; // The byte at which each part starts.
    uint32_t most_pixels;              // The area of the largest glyph.
    uint32_t first_character;          // The first range is repeated here, since it is often ASCII.
    uint16_t first_count, ranges, replacement, columns;
    gsrt_font_field width, height, left, top, advance, amount;
    uint8_t character_bits, number_bits, offset_bits, row_bits, column_bits, record_bits, bpp;
    bool is_compressed, has_colors;
} gsrt_font_layout;

// Holds an open file, and what was read from it last. With all its bytes 0, it is closed.
typedef struct {
    const gsrt_font_layout *layout;
    gridsprite_font_read read;
    void *context;
    uint32_t block_end; // Where `block` ends in the data, or 0 if it holds nothing.
    uint32_t block[GSRT_FONT_BLOCK_BYTES / 4];
    // Recent characters and their glyph numbers. A character's low bits give its place.
    uint32_t characters[GSRT_FONT_REMEMBERED];
    uint16_t numbers[GSRT_FONT_REMEMBERED];
    uint8_t error;   // The first status that the program has not yet taken.
    bool has_failed; // Whether a read has failed since the latest glyph was asked for.
} gsrt_font;

// Reads numbers of up to 25 bits from the data, low bits first.
typedef struct {
    gsrt_font *font;
    uint32_t next, buffer, count;
} gsrt_font_bits;

// A glyph's record, unpacked. Its row and column of the kerning table count from 1.
typedef struct {
    uint32_t offset, width, height, row, column;
    int32_t left, top, advance;
} gsrt_glyph;

static inline void gsrt_font_fail(gsrt_font *font, gridsprite_font_status status) {
    font->has_failed = true;
    if (font->error == GRIDSPRITE_FONT_OK) font->error = (uint8_t)status;
}

// Returns `otherwise` unless the file has this number at an offset.
static inline gridsprite_font_status gsrt_font_expect(const gsrt_font *font, uint32_t offset,
                                                      uint32_t expected,
                                                      gridsprite_font_status otherwise) {
    uint32_t word = 0, found = 0;
    if (!font->read(font->context, offset, &word, 4)) return GRIDSPRITE_FONT_READ_FAILED;
    for (int at = 3; at >= 0; --at) found = found << 8 | ((const uint8_t *)&word)[at];
    // Either signature will do, since the checksum tells whether the font is this one.
    if (offset == 0 && found == GSRT_FONT_MODELLED_SIGNATURE) return GRIDSPRITE_FONT_OK;
    return found == expected ? GRIDSPRITE_FONT_OK : otherwise;
}

// Opens a file if it starts and ends as the generated one does. Otherwise the font is left closed.
static inline gridsprite_font_status gsrt_font_open(gsrt_font *font, const gsrt_font_layout *layout,
                                                    gridsprite_font_read read, void *context) {
    const uint32_t start = GSRT_FONT_HEADER_BYTES, end = start + layout->length;
    const uint32_t checksum = layout->checksum;
    font->layout = layout;
    font->read = read;
    font->context = context;
    font->block_end = 0;
    font->error = GRIDSPRITE_FONT_OK;
    for (unsigned place = 0; place < GSRT_FONT_REMEMBERED; ++place) {
        font->characters[place] = place + 1; // No character has both this code and this place.
    }
    gridsprite_font_status status =
        gsrt_font_expect(font, 0, GSRT_FONT_SIGNATURE, GRIDSPRITE_FONT_NOT_A_FONT);
    if (!status) status = gsrt_font_expect(font, start - 4, checksum, GRIDSPRITE_FONT_STALE);
    if (!status) status = gsrt_font_expect(font, end, checksum, GRIDSPRITE_FONT_TRUNCATED);
    if (status) font->read = NULL;
    return status;
}

// Starts on another glyph, whatever became of the last. Returns false if the font is closed.
static inline bool gsrt_font_begin(gsrt_font *font) {
    font->has_failed = false;
    if (!font->read) gsrt_font_fail(font, GRIDSPRITE_FONT_NOT_OPEN);
    return !font->has_failed;
}

// Returns one byte of the data, or 0 once a read has failed.
static inline uint8_t gsrt_font_byte(gsrt_font *font, uint32_t at) {
    const uint32_t start = at - at % GSRT_FONT_BLOCK_BYTES, length = font->layout->length;
    if (at >= length) gsrt_font_fail(font, GRIDSPRITE_FONT_DAMAGED);
    if (font->has_failed) return 0;
    uint32_t end = start + GSRT_FONT_BLOCK_BYTES;
    if (end > length) end = length;
    if (font->block_end != end) {
        font->block_end = 0;
        if (!font->read(font->context, GSRT_FONT_HEADER_BYTES + start, font->block, end - start)) {
            gsrt_font_fail(font, GRIDSPRITE_FONT_READ_FAILED);
            return 0;
        }
        font->block_end = end;
    }
    return ((const uint8_t *)font->block)[at - start];
}

// Reads all the data, and checks its CRC-32. That is done a bit at a time, which needs no table.
static inline gridsprite_font_status gsrt_font_verify(gsrt_font *font) {
    if (!font->read) return GRIDSPRITE_FONT_NOT_OPEN;
    uint32_t sum = UINT32_MAX;
    font->has_failed = false;
    font->block_end = 0;
    for (uint32_t at = 0; at < font->layout->length; ++at) {
        sum ^= gsrt_font_byte(font, at);
        if (font->has_failed) return GRIDSPRITE_FONT_READ_FAILED;
        for (int bit = 0; bit < 8; ++bit) sum = sum & 1 ? sum >> 1 ^ 0xEDB88320u : sum >> 1;
    }
    return ~sum == font->layout->checksum ? GRIDSPRITE_FONT_OK : GRIDSPRITE_FONT_DAMAGED;
}

static inline uint32_t gsrt_font_take(gsrt_font_bits *bits, uint32_t count) {
    for (; bits->count < count; bits->count += 8) {
        bits->buffer |= (uint32_t)gsrt_font_byte(bits->font, bits->next++) << bits->count;
    }
    const uint32_t number = bits->buffer & ~(UINT32_MAX << count);
    bits->buffer >>= count;
    bits->count -= count;
    return number;
}

static inline int32_t gsrt_font_take_field(gsrt_font_bits *bits, gsrt_font_field field) {
    return field.least + (int32_t)gsrt_font_take(bits, field.bits);
}

// Starts reading `bit` bits after the start of byte number `byte`.
static inline gsrt_font_bits gsrt_font_bits_at(gsrt_font *font, uint32_t byte, uint32_t bit) {
    gsrt_font_bits bits = {font, byte + bit / 8, 0, 0};
    gsrt_font_take(&bits, bit % 8);
    return bits;
}

// Finds the number of a character's glyph by binary search, or else gives the replacement's.
static inline uint32_t gsrt_font_search(gsrt_font *font, uint32_t character) {
    const gsrt_font_layout *layout = font->layout;
    const uint32_t range_bits = (uint32_t)layout->character_bits + layout->number_bits;
    uint32_t low = 1, high = layout->ranges;
    if (character - layout->first_character < layout->first_count) {
        return character - layout->first_character;
    }
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        gsrt_font_bits bits = gsrt_font_bits_at(font, 0, middle * range_bits);
        const uint32_t first = gsrt_font_take(&bits, layout->character_bits);
        if (character < first) {
            high = middle;
            continue;
        }
        const uint32_t number = gsrt_font_take(&bits, layout->number_bits) + (character - first);
        gsrt_font_take(&bits, layout->character_bits);
        if (number < gsrt_font_take(&bits, layout->number_bits)) return number;
        low = middle + 1;
    }
    return layout->replacement;
}

// Unpacks a character's record. Returns false if the font lacks it, or it cannot be read.
static inline bool gsrt_font_glyph(gsrt_font *font, uint32_t character, gsrt_glyph *glyph) {
    if (!gsrt_font_begin(font) || character > 0x10FFFFu) return false;
    const gsrt_font_layout *layout = font->layout;
    const uint32_t place = character % GSRT_FONT_REMEMBERED;
    if (font->characters[place] != character) {
        const uint32_t found = gsrt_font_search(font, character);
        if (found > layout->replacement) gsrt_font_fail(font, GRIDSPRITE_FONT_DAMAGED);
        if (font->has_failed) return false;
        font->characters[place] = character;
        font->numbers[place] = (uint16_t)found;
    }
    const uint32_t number = font->numbers[place];
    if (number == layout->replacement) return false;

    gsrt_font_bits bits = gsrt_font_bits_at(font, layout->records, number * layout->record_bits);
    glyph->offset = gsrt_font_take(&bits, layout->offset_bits);
    glyph->width = (uint32_t)gsrt_font_take_field(&bits, layout->width);
    glyph->height = (uint32_t)gsrt_font_take_field(&bits, layout->height);
    glyph->left = gsrt_font_take_field(&bits, layout->left);
    glyph->top = gsrt_font_take_field(&bits, layout->top);
    glyph->advance = gsrt_font_take_field(&bits, layout->advance);
    glyph->row = gsrt_font_take(&bits, layout->row_bits);
    glyph->column = gsrt_font_take(&bits, layout->column_bits);
    if (glyph->width * glyph->height > layout->most_pixels) {
        gsrt_font_fail(font, GRIDSPRITE_FONT_DAMAGED);
    }
    return !font->has_failed;
}

// Returns how much further the pen moves between a glyph and the next character.
static inline int32_t gsrt_font_kerning(gsrt_font *font, const gsrt_glyph *glyph, uint32_t next) {
    const gsrt_font_layout *layout = font->layout;
    gsrt_glyph second;
    if (glyph->row == 0 || !gsrt_font_glyph(font, next, &second) || second.column == 0) return 0;
    const uint32_t cell = (glyph->row - 1) * layout->columns + second.column - 1;
    gsrt_font_bits bits = gsrt_font_bits_at(font, layout->kerning, cell * layout->amount.bits);
    const int32_t amount = gsrt_font_take_field(&bits, layout->amount);
    return font->has_failed ? 0 : amount;
}

#endif
