#ifndef UI_H
#define UI_H

#include "lvgl.h"

enum { UI_WIDTH = 320, UI_HEIGHT = 240 };

// Fills a screen with the thermostat. Call it once.
void ui_create(lv_obj_t *screen);

#endif
