#include "virga/bleed.hpp"

#include <algorithm>
#include <array>

namespace virga {
namespace {

std::size_t byte_at(const Image& image, int x, int y) {
  return 4 * (static_cast<std::size_t>(y) * static_cast<std::size_t>(image.width) +
              static_cast<std::size_t>(x));
}

/// Each pixel has the colour of the four that it stands for and of their neighbours, by alpha.
Image halved(const Image& image) {
  Image half{(image.width + 1) / 2, (image.height + 1) / 2};
  half.rgba.resize(byte_at(half, 0, half.height));
  for (int y = 0; y < half.height; ++y) {
    for (int x = 0; x < half.width; ++x) {
      std::array<int, 4> sum{};
      for (int v = std::max(2 * y - 1, 0); v < std::min(2 * y + 3, image.height); ++v) {
        for (int u = std::max(2 * x - 1, 0); u < std::min(2 * x + 3, image.width); ++u) {
          const std::uint8_t* from = &image.rgba[byte_at(image, u, v)];
          for (std::size_t c = 0; c < 4; ++c) sum[c] += from[3] * (c < 3 ? from[c] : 1);
        }
      }
      std::uint8_t* to = &half.rgba[byte_at(half, x, y)];
      for (std::size_t c = 0; c < 3 && sum[3] > 0; ++c) {
        to[c] = static_cast<std::uint8_t>((sum[c] + sum[3] / 2) / sum[3]);
      }
      to[3] = static_cast<std::uint8_t>((sum[3] + 15) / 16);
    }
  }
  return half;
}

}  // namespace

void bleed(Image& image) {
  Image half;
  for (int y = 0; y < image.height && image.rgba.size() > 4; ++y) {
    for (int x = 0; x < image.width; ++x) {
      std::uint8_t* pixel = &image.rgba[byte_at(image, x, y)];
      if (pixel[3] != 0) continue;
      if (half.rgba.empty()) bleed(half = halved(image));
      std::copy_n(&half.rgba[byte_at(half, x / 2, y / 2)], 3, pixel);
    }
  }
}

}  // namespace virga
