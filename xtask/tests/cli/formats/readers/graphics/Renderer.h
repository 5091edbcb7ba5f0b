// As much of PixelRoot32 as generated code names.
#pragma once

#include "Color.h"

namespace pixelroot32::graphics {
struct Sprite { const uint16_t *data; uint8_t width, height; };
struct Sprite2bpp { const uint8_t *data; const Color *palette; uint8_t width, height, paletteSize; };
struct Sprite4bpp { const uint8_t *data; const Color *palette; uint8_t width, height, paletteSize; };
}
