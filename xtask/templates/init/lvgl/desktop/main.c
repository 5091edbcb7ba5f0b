// The thermostat in a window. Closing that ends the program.
#include <stdio.h>

#include "lvgl.h"
#include "ui.h"

int main(void) {
    lv_init();
    lv_display_t *window = lv_sdl_window_create(UI_WIDTH, UI_HEIGHT);
    if (!window) {
        fputs("SDL could not open a window\n", stderr);
        return 1;
    }
    lv_sdl_window_set_title(window, "Thermostat");
    lv_sdl_mouse_create();
    ui_create(lv_screen_active());
    for (;;) {
        lv_delay_ms(lv_timer_handler());
    }
}
