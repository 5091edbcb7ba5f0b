// Reads an external font's file from standard input, damages it in many ways, and decodes each
// glyph into a buffer of exactly its size.
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "font_modelled.h"
#include "font_pixels.h"

static const gsrt_font_layout layout =
#include "layout.inc"
    ;

// The font's model, or a single 0 if it has none.
static const uint8_t model[1 << 12] =
#include "model.inc"
    ;

static uint8_t whole[1 << 16], file[1 << 16];
static uint32_t file_length;
static int reads_until_failure = -1;

static bool read_file(void *context, uint32_t offset, void *buffer, uint32_t length) {
    assert(offset % 4 == 0 && length % 4 == 0 && length <= 64 && offset + length <= file_length);
    memcpy(buffer, (const uint8_t *)context + offset, length);
    return reads_until_failure < 0 || reads_until_failure-- > 0;
}

// Returns how many glyphs could be read.
static int decode_range(gsrt_font *font, uint32_t first, uint32_t last) {
    int count = 0;
    for (uint32_t character = first; character <= last; ++character) {
        gsrt_glyph glyph;
        gsrt_font_bits bits;
        if (!gsrt_font_glyph(font, character, &glyph)) continue;
        assert(glyph.width * glyph.height <= layout.most_pixels);
        const uint32_t kind = gsrt_glyph_start(font, &glyph, &bits);
        const uint32_t stride = glyph.width * (kind == GSRT_GLYPH_PLAIN ? 1 : 4);
        uint8_t *pixels = malloc(stride * glyph.height);
        if (kind == GSRT_GLYPH_PLAIN && whole[3] == 3) {
            gsrt_modelled_alphas(model, &bits, &glyph, pixels, stride);
        } else if (kind == GSRT_GLYPH_PLAIN) {
            gsrt_glyph_alphas(&bits, &glyph, pixels, stride);
        } else {
            gsrt_glyph_colors(&bits, &glyph, kind, pixels, stride);
        }
        free(pixels);
        count += !font->has_failed;
        gsrt_font_kerning(font, &glyph, 'A' + (uint32_t)rand() % 3);
    }
    return count;
}

static int decode_all(gsrt_font *font) {
    return decode_range(font, 0x40, 0x44) + decode_range(font, 0x4E00, 0x4EC0) +
           decode_range(font, 0x1F600, 0x1F600) + decode_range(font, 0x1F680, 0x1F680);
}

static gridsprite_font_status open_with_byte_flipped(gsrt_font *font, uint32_t at) {
    memcpy(file, whole, file_length);
    file[at] ^= 1;
    return gsrt_font_open(font, &layout, read_file, file);
}

int main(void) {
    static gsrt_font font;
    file_length = (uint32_t)fread(whole, 1, sizeof whole, stdin);
    assert(decode_all(&font) == 0 && font.error == GRIDSPRITE_FONT_NOT_OPEN);
    assert(open_with_byte_flipped(&font, 2) == GRIDSPRITE_FONT_NOT_A_FONT);
    assert(open_with_byte_flipped(&font, 60) == GRIDSPRITE_FONT_STALE);
    assert(open_with_byte_flipped(&font, file_length - 1) == GRIDSPRITE_FONT_TRUNCATED);
    assert(decode_all(&font) == 0);

    for (int good_reads = 0; good_reads < 20; ++good_reads) {
        assert(!gsrt_font_open(&font, &layout, read_file, whole));
        reads_until_failure = good_reads;
        decode_all(&font);
        assert(font.error == GRIDSPRITE_FONT_READ_FAILED);
        assert(decode_all(&font) == layout.replacement && !gsrt_font_verify(&font));
    }

    int noticed = 0;
    srand(31);
    for (int round = 0; round < 1500; ++round) {
        // Half the rounds aim at the tables, where damage does the most harm.
        const uint32_t start = (uint32_t)rand() % (round % 2 ? layout.pixels : layout.length);
        const uint32_t end = start + (1u << rand() % 11);
        memcpy(file, whole, file_length);
        for (uint32_t at = start; at < end && at < layout.length; ++at) {
            file[64 + at] = (uint8_t)(round % 3 == 0 ? 0 : round % 3 == 1 ? 0xFF : rand());
        }
        const bool is_changed = memcmp(file, whole, file_length) != 0;
        assert(!gsrt_font_open(&font, &layout, read_file, file));
        decode_all(&font);
        noticed += font.error == GRIDSPRITE_FONT_DAMAGED;
        assert((gsrt_font_verify(&font) == GRIDSPRITE_FONT_DAMAGED) == is_changed);
    }
    assert(noticed > 100);
}
