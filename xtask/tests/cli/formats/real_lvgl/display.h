// Provides a display of WIDTH x HEIGHT in memory, and the few calls that differ between LVGL 8 and 9.
#include <stdio.h>
#include <stdlib.h>

#include "lvgl.h"
#if LVGL_VERSION_MAJOR == 8
#include "src/misc/lv_gc.h"
#else
#include "lvgl_private.h"
#endif

// LVGL 9 chooses its colour depth as it runs, and LVGL 8 as it is built.
static bool is_true_color;
// Whether LVGL draws only what has been invalidated, and how many pixels it has drawn so far.
static bool is_partial;
static long refreshed;

#if LVGL_VERSION_MAJOR == 8
#define lv_screen_active lv_scr_act
#define lv_image_create lv_img_create
#define lv_image_set_src lv_img_set_src
#define lv_image_set_pivot lv_img_set_pivot
#define lv_image_set_rotation lv_img_set_angle
#define lv_image_set_scale lv_img_set_zoom
#define lv_image_set_antialias lv_img_set_antialias
#define lv_obj_set_style_image_recolor lv_obj_set_style_img_recolor
#define lv_obj_set_style_image_recolor_opa lv_obj_set_style_img_recolor_opa
#define lv_binfont_create lv_font_load
#define lv_obj_delete lv_obj_del
#define lv_button_create lv_btn_create

static lv_color_t pixels[WIDTH * HEIGHT];

static lv_color_t strip[WIDTH * 7];

static void flush(lv_disp_drv_t *driver, const lv_area_t *area, lv_color_t *colors) {
    for (int y = area->y1; is_partial && y <= area->y2; y++) {
        for (int x = area->x1; x <= area->x2; x++, refreshed++) pixels[y * WIDTH + x] = *colors++;
    }
    lv_disp_flush_ready(driver);
}

static void open_display(void) {
    static lv_disp_draw_buf_t buffer;
    static lv_disp_drv_t driver;
    lv_disp_draw_buf_init(&buffer, is_partial ? strip : pixels, NULL, WIDTH * (is_partial ? 7 : HEIGHT));
    lv_disp_drv_init(&driver);
    driver.hor_res = WIDTH;
    driver.ver_res = HEIGHT;
    driver.draw_buf = &buffer;
    driver.flush_cb = flush;
    driver.full_refresh = !is_partial;
    lv_disp_drv_register(&driver);
}

static unsigned rgb_at(int index) { return lv_color_to32(pixels[index]) & 0xFFFFFF; }
#else
static uint32_t pixels[WIDTH * HEIGHT];
static uint32_t strip[WIDTH * 4];

static void flush(lv_display_t *display, const lv_area_t *area, uint8_t *colors) {
    const uint16_t *from = (const uint16_t *)colors;
    for (int y = area->y1; is_partial && y <= area->y2; y++) {
        for (int x = area->x1; x <= area->x2; x++, refreshed++) ((uint16_t *)pixels)[y * WIDTH + x] = *from++;
    }
    lv_display_flush_ready(display);
}

static void open_display(void) {
    lv_display_t *display = lv_display_create(WIDTH, HEIGHT);
    if (is_true_color) lv_display_set_color_format(display, LV_COLOR_FORMAT_XRGB8888);
    lv_display_set_buffers(display, pixels, NULL, sizeof pixels, LV_DISPLAY_RENDER_MODE_FULL);
    if (is_partial) lv_display_set_buffers(display, strip, NULL, sizeof strip, LV_DISPLAY_RENDER_MODE_PARTIAL);
    lv_display_set_flush_cb(display, flush);
}

static unsigned rgb_at(int index) {
    if (is_true_color) return pixels[index] & 0xFFFFFF;
    unsigned pixel = ((uint16_t *)pixels)[index];
    return ((pixel >> 11) * 255 + 15) / 31 << 16 | ((pixel >> 5 & 63) * 255 + 31) / 63 << 8 |
           ((pixel & 31) * 255 + 15) / 31;
}
#endif

// Ends the program if a condition does not hold.
#define EXPECT(condition) ((condition) ? (void)0 : (fprintf(stderr, "%s\n", #condition), exit(1)))

static void start(uint32_t background) {
    lv_init();
    open_display();
    lv_obj_remove_style_all(lv_screen_active());
    lv_obj_set_scrollbar_mode(lv_screen_active(), LV_SCROLLBAR_MODE_OFF);
    lv_obj_set_style_bg_opa(lv_screen_active(), LV_OPA_COVER, 0);
    lv_obj_set_style_bg_color(lv_screen_active(), lv_color_hex(background), 0);
}

static lv_obj_t *image(const void *source, int x, int y) {
    lv_obj_t *object = lv_image_create(lv_screen_active());
    lv_image_set_src(object, source);
    lv_obj_set_pos(object, x, y);
    return object;
}

static void tint(lv_obj_t *object, uint32_t color) {
    lv_obj_set_style_image_recolor(object, lv_color_hex(color), 0);
    lv_obj_set_style_image_recolor_opa(object, LV_OPA_COVER, 0);
}

// Turns an image clockwise about its top left pixel.
static void turn(lv_obj_t *object) {
    lv_image_set_antialias(object, false);
    lv_image_set_pivot(object, 0, 0);
    lv_image_set_rotation(object, 900);
}

// Doubles an image's size, from its top left pixel.
static void enlarge(lv_obj_t *object) {
    lv_image_set_pivot(object, 0, 0);
    lv_image_set_scale(object, 512);
}

static void label(const lv_font_t *font, const char *text, int x, int y) {
    lv_obj_t *object = lv_label_create(lv_screen_active());
    lv_obj_set_style_text_font(object, font, 0);
    lv_obj_set_style_text_color(object, lv_color_white(), 0);
    lv_label_set_text(object, text);
    lv_obj_set_pos(object, x, y);
}

// Has the drive `A:` count the bytes that are read from it.
static long bytes_read;
static lv_fs_res_t (*read_uncounted)(lv_fs_drv_t *, void *, void *, uint32_t, uint32_t *);

static lv_fs_res_t read_counted(lv_fs_drv_t *drive, void *file, void *out, uint32_t size, uint32_t *count) {
    const lv_fs_res_t result = read_uncounted(drive, file, out, size, count);
    bytes_read += *count;
    return result;
}

static void count_reads(void) {
    read_uncounted = lv_fs_get_drv('A')->read_cb;
    lv_fs_get_drv('A')->read_cb = read_counted;
}

// Removes every image decoder but the one that was added last.
static void only_newest_decoder(void) {
#if LVGL_VERSION_MAJOR == 8
    lv_ll_t *all = &LV_GC_ROOT(_lv_img_decoder_ll);
    while (_lv_ll_get_len(all) > 1) lv_img_decoder_delete(_lv_ll_get_tail(all));
#else
    lv_image_decoder_t *newest = lv_image_decoder_get_next(NULL);
    while (lv_image_decoder_get_next(newest)) lv_image_decoder_delete(lv_image_decoder_get_next(newest));
#endif
}

static void print_display(void) {
    lv_refr_now(NULL);
    for (int index = 0; index < WIDTH * HEIGHT; index++) printf("%06X\n", rgb_at(index));
}
