// Declares the parts of PixelRoot32 that generated code uses.
#pragma once

#include <cstdint>

namespace pixelroot32::graphics {
enum class Color : uint8_t {};
}
