// As much of PixelRoot32 as generated code names.
#pragma once

#include <cstdint>

namespace pixelroot32::graphics {
enum class Color : uint8_t {};
}
