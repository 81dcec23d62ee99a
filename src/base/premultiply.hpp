#pragma once

#include <cstddef>
#include <cstdint>

#include "virga/image.hpp"

namespace virga {

/// Multiplies each pixel's colour by its alpha.
inline void premultiply(Image& image) {
  for (std::size_t pixel = 0; pixel < image.rgba.size(); pixel += 4) {
    const int alpha = image.rgba[pixel + 3];
    for (std::size_t i = pixel; i < pixel + 3; ++i) {
      image.rgba[i] = static_cast<std::uint8_t>((image.rgba[i] * alpha + 127) / 255);
    }
  }
}

}  // namespace virga
