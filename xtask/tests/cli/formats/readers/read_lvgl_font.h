// Draws an lv_font_t from its layout.
#include "page.h"

static inline int find(const lv_font_fmt_txt_dsc_t *font, uint32_t code) {
    for (const lv_font_fmt_txt_cmap_t *map = font->cmaps; map < font->cmaps + font->cmap_num; ++map) {
        uint32_t distance = code - map->range_start;
        if (distance >= map->range_length) continue;
        if (map->type == LV_FONT_FMT_TXT_CMAP_FORMAT0_TINY) return map->glyph_id_start + (int)distance;
        for (int at = 0; at < map->list_length; ++at) {
            if (map->unicode_list[at] == distance) return map->glyph_id_start + at;
        }
        break;
    }
    return 0;
}

#ifdef __cplusplus
extern "C" {
#endif
bool lv_font_get_glyph_dsc_fmt_txt(const lv_font_t *font, lv_font_glyph_dsc_t *glyph, uint32_t code, uint32_t next) {
    (void)glyph;
    (void)next;
    return find((const lv_font_fmt_txt_dsc_t *)font->dsc, code) != 0;
}
void lv_font_get_bitmap_fmt_txt(void) {}
#ifdef __cplusplus
}
#endif

// Follows the fallbacks as LVGL does, to the font that has a character.
static inline const lv_font_t *font_with(const lv_font_t *font, uint32_t code) {
    for (int steps = 0; font && !font->get_glyph_dsc(font, NULL, code, 0); font = font->fallback) assert(++steps < 10);
    return font;
}

static inline int kerning(const lv_font_fmt_txt_dsc_t *font, int first, int second) {
    if (!font->kern_dsc) return 0;
    if (font->kern_classes) {
        const lv_font_fmt_txt_kern_classes_t *table = (const lv_font_fmt_txt_kern_classes_t *)font->kern_dsc;
        int row = table->left_class_mapping[first], column = table->right_class_mapping[second];
        return row && column ? table->class_pair_values[(row - 1) * table->right_class_cnt + column - 1] : 0;
    }
    const lv_font_fmt_txt_kern_pair_t *pairs = (const lv_font_fmt_txt_kern_pair_t *)font->kern_dsc;
    const uint8_t *narrow = (const uint8_t *)pairs->glyph_ids;
    const uint16_t *wide = (const uint16_t *)pairs->glyph_ids;
    for (int at = 0; at < 2 * pairs->pair_cnt; at += 2) {
        if (pairs->glyph_ids_size ? wide[at] == first && wide[at + 1] == second : narrow[at] == first && narrow[at + 1] == second) {
            return pairs->values[at / 2];
        }
    }
    return 0;
}

// `levels` has room for the longest run past `count`.
static inline void decode(const lv_font_fmt_txt_dsc_t *font, bits_t bits, int count, int *levels) {
    int before = -1;
    for (int at = 0; at < count;) {
        int level = levels[at++] = take_high_first(&bits, font->bpp);
        if (font->bitmap_format == LV_FONT_FMT_TXT_PLAIN || level != before) {
            before = level;
            continue;
        }
        int repeats = 0;
        while (repeats < 11 && at + repeats < count && take_high_first(&bits, 1)) ++repeats;
        if (repeats == 11) repeats += take_high_first(&bits, 6) - 1;
        while (repeats-- > 0) levels[at++] = level;
        before = -1;
    }
}

static inline void write_text(const lv_font_t *outer, const uint32_t *text) {
    const lv_font_fmt_txt_dsc_t *font = (const lv_font_fmt_txt_dsc_t *)outer->dsc;
    for (int pen = 0; *text; ++text) {
        int number = find(font, *text), levels[1024];
        assert(number != 0);
        const lv_font_fmt_txt_glyph_dsc_t *glyph = &font->glyph_dsc[number];
        bits_t bits = { font->glyph_bitmap + glyph->bitmap_index, 0 };
        int width = glyph->box_w, top = outer->line_height - outer->base_line - glyph->ofs_y - glyph->box_h;
        decode(font, bits, width * glyph->box_h, levels);
        for (int at = 0; at < width * glyph->box_h; ++at) {
            if (font->bitmap_format == LV_FONT_FMT_TXT_COMPRESSED && at >= width) levels[at] ^= levels[at - width];
            ink(pen + glyph->ofs_x + at % width, top + at / width, levels[at] * 255 / ((1 << font->bpp) - 1));
        }
        pen += (glyph->adv_w + kerning(font, number, find(font, text[1])) * font->kern_scale / 16) / 16;
    }
}
