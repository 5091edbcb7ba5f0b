// Defines the functions of LVGL that a generated font points at, so that programs link without
// LVGL. No program calls them.

void lv_font_get_glyph_dsc_fmt_txt(void) {}
void lv_font_get_bitmap_fmt_txt(void) {}
