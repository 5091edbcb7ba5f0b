// Declares the parts of PixelRoot32 that generated code uses.
#pragma once

#include "Color.h"

namespace pixelroot32::graphics {
struct Sprite { const uint16_t *data; uint8_t width, height; };
struct Sprite2bpp { const uint8_t *data; const Color *palette; uint8_t width, height, paletteSize; };
struct Sprite4bpp { const uint8_t *data; const Color *palette; uint8_t width, height, paletteSize; };
struct TileAnimation { uint8_t baseTileIndex, frameCount, frameDuration, reserved; };
struct TileAnimationManager { TileAnimationManager(const TileAnimation *, uint8_t, uint16_t) {} };
struct TileMap4bpp {
    uint8_t *indices, width, height;
    const Sprite4bpp *tiles;
    uint8_t tileWidth, tileHeight;
    uint16_t tileCount;
    uint8_t *runtimeMask;
    TileAnimationManager *animManager;
    const uint8_t *paletteIndices;
};
}
