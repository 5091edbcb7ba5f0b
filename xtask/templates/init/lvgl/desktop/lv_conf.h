// What the desktop build changes of LVGL's defaults.
#ifndef LV_CONF_H
#define LV_CONF_H

#define LV_COLOR_DEPTH 16
#define LV_USE_SDL 1
#define LV_SDL_ACCELERATED 0 // so that it needs no GPU
#define LV_SDL_INCLUDE_PATH <SDL.h>

#endif
