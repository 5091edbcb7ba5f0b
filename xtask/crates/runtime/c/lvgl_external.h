// Gives LVGL 8 or 9 the glyphs of an external font. These are the callbacks of an `lv_font_t` whose
// `dsc` is a `gridsprite_font_reader`.

#ifndef GSRT_LVGL_EXTERNAL_H
#define GSRT_LVGL_EXTERNAL_H

#include "font_pixels.h"
#include "lvgl_reader.h"

// Describes a glyph. As in LVGL's own fonts, a tab is two spaces, and kerning is in the advance.
static inline bool gsrt_lv_describe(gsrt_font *font, lv_font_glyph_dsc_t *out, uint32_t letter,
                                    uint32_t next) {
    const bool is_tab = letter == '\t';
    gsrt_glyph glyph;
    if (is_tab) letter = ' ';
    if (!gsrt_font_glyph(font, letter, &glyph)) return false;
#if LVGL_VERSION_MAJOR == 8
    out->bpp = 8;
#else
    gsrt_font_bits bits;
    const bool is_plain = gsrt_glyph_start(font, &glyph, &bits) == GSRT_GLYPH_PLAIN;
    if (font->has_failed) return false;
    out->format = is_plain ? LV_FONT_GLYPH_FORMAT_A8 : LV_FONT_GLYPH_FORMAT_IMAGE;
    out->gid.index = letter;
    out->entry = NULL;
#endif
    const int32_t kerning = next ? gsrt_font_kerning(font, &glyph, next) : 0;
    const int32_t advance = glyph.advance * (is_tab ? 2 : 1) + kerning;
    out->adv_w = (uint16_t)(advance > 0 ? advance : 0);
    out->box_w = (uint16_t)glyph.width;
    out->box_h = (uint16_t)glyph.height;
    out->ofs_x = (int16_t)glyph.left;
    out->ofs_y = (int16_t)(glyph.top - (int32_t)glyph.height);
    out->is_placeholder = false;
    return true;
}

static inline bool gsrt_lv_external_glyph(const lv_font_t *font, lv_font_glyph_dsc_t *out,
                                          uint32_t letter, uint32_t next) {
    const gridsprite_font_reader *reader = (const gridsprite_font_reader *)font->dsc;
    const bool is_found = gsrt_lv_describe(gsrt_lv_lock(reader), out, letter, next);
    gsrt_lv_unlock(reader);
    return is_found;
}

#if LVGL_VERSION_MAJOR == 8

static inline const uint8_t *gsrt_lv_bitmap(const lv_font_t *lv_font, uint32_t letter,
                                            gsrt_alpha_decoder decode) {
    const gridsprite_font_reader *reader = (const gridsprite_font_reader *)lv_font->dsc;
    gsrt_font *font = &reader->state->font;
    gsrt_font_bits bits;
    gsrt_glyph glyph;
    if (!gsrt_font_glyph(font, letter == '\t' ? ' ' : letter, &glyph)) return NULL;
    gsrt_glyph_start(font, &glyph, &bits);
    decode(&bits, &glyph, reader->alphas, glyph.width);
    return font->has_failed ? NULL : reader->alphas;
}

static inline const uint8_t *gsrt_lv_external_bitmap(const lv_font_t *font, uint32_t letter) {
    return gsrt_lv_bitmap(font, letter, gsrt_glyph_alphas);
}

#else

// Decodes a plain glyph into LVGL's buffer, or a colour glyph into a new image.
static inline const void *gsrt_lv_decode(gsrt_font *font, lv_font_glyph_dsc_t *described,
                                         lv_draw_buf_t *buffer, gsrt_alpha_decoder decode) {
    gsrt_font_bits bits;
    gsrt_glyph glyph;
    if (!gsrt_font_glyph(font, described->gid.index, &glyph)) return NULL;
    const uint32_t kind = gsrt_glyph_start(font, &glyph, &bits);
    const bool is_plain = kind == GSRT_GLYPH_PLAIN;
    // LVGL has made room for the glyph as it was described, and the file may have changed since.
    if (glyph.width != described->box_w || glyph.height != described->box_h ||
        is_plain != (described->format == LV_FONT_GLYPH_FORMAT_A8)) {
        gsrt_font_fail(font, GRIDSPRITE_FONT_DAMAGED);
        return NULL;
    }
    if (!is_plain) {
        buffer = lv_draw_buf_create(glyph.width, glyph.height, LV_COLOR_FORMAT_ARGB8888, 0);
        // With an entry, LVGL calls `release_glyph` once it has drawn the glyph.
        described->entry = (lv_cache_entry_t *)(void *)buffer;
    }
    if (!buffer) return NULL;
    if (is_plain) {
        decode(&bits, &glyph, buffer->data, buffer->header.stride);
    } else {
        gsrt_glyph_colors(&bits, &glyph, kind, buffer->data, buffer->header.stride);
    }
    lv_draw_buf_flush_cache(buffer, NULL);
    return font->has_failed ? NULL : buffer;
}

static inline const void *gsrt_lv_bitmap(lv_font_glyph_dsc_t *described, lv_draw_buf_t *buffer,
                                         gsrt_alpha_decoder decode) {
    const gridsprite_font_reader *reader =
        (const gridsprite_font_reader *)described->resolved_font->dsc;
    const void *bitmap = gsrt_lv_decode(gsrt_lv_lock(reader), described, buffer, decode);
    gsrt_lv_unlock(reader);
    return bitmap;
}

static inline const void *gsrt_lv_external_bitmap(lv_font_glyph_dsc_t *described,
                                                  lv_draw_buf_t *buffer) {
    return gsrt_lv_bitmap(described, buffer, gsrt_glyph_alphas);
}

// Frees the image of a colour glyph.
static inline void gsrt_lv_external_release(const lv_font_t *font, lv_font_glyph_dsc_t *described) {
    (void)font;
    if (described->entry) lv_draw_buf_destroy((lv_draw_buf_t *)(void *)described->entry);
    described->entry = NULL;
}

#endif

#endif
