// The thermostat in a window. Closing that ends the program.
#include "lvgl.h"
#include "ui.h"

int main(void) {
    lv_init();
    lv_sdl_window_set_title(lv_sdl_window_create(UI_WIDTH, UI_HEIGHT), "Thermostat");
    lv_sdl_mouse_create();
    ui_create(lv_screen_active());
    for (;;) {
        lv_delay_ms(lv_timer_handler());
    }
}
